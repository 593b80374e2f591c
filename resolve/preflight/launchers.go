package preflight

import (
	"fmt"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/java"
	"jarscan/resolve/oozie"
	"jarscan/resolve/request"
	"jarscan/resolve/spark"
)

// A launcher turns the requests that it claims into launches.
type launcher struct {
	claims func(*request.Request) bool
	open   func(*request.Request) (resolve.Launch, error)
}

// The first launcher that claims a request gets it.
var launchers = []launcher{
	{java.Claims, java.New},
	{oozie.Claims, oozie.New},
	{spark.Claims, spark.New},
	{hadoop.ClaimsCommand, hadoop.NewCommand},
	{hadoop.ClaimsTarget, hadoop.NewTarget},
}

func newLaunch(r *request.Request) (resolve.Launch, error) {
	for _, l := range launchers {
		if l.claims(r) {
			return l.open(r)
		}
	}
	if r.Target != "" {
		return nil, fmt.Errorf("%s is not a job jar, a folder or an Oozie application", request.Redact(r.Target))
	}
	// A whole command in one word may hold a password.
	name, _, joined := strings.Cut(r.Words[0], " ")
	if joined {
		return nil, fmt.Errorf("the command that starts with %s is one word: give it without quotes around it", name)
	}
	return nil, fmt.Errorf("%s is not a launcher that jarscan knows: give java, hadoop jar, yarn jar, spark-submit or oozie job", name)
}
