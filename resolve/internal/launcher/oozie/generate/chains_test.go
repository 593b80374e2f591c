package generate

import (
	"encoding/base64"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

func TestALinkHidesNoSecretAndNoGuess(t *testing.T) {
	g := &generator{cluster: &hadoop.Cluster{Site: conf.New()}, parameters: &parameters{}, result: &finding.Application{}}
	link := &job.Job{Base: conf.New(), Settings: []job.Setting{
		{Key: "db.password", Value: "hunter2"}, {Key: "limit", Value: job.Argument(0)}, {Key: "mark", Value: "!"},
	}}
	var a action
	g.carryLink(&a, &job.Job{Base: conf.New()}, job.Setting{Key: "link", Link: link})
	data, _ := base64.StdEncoding.DecodeString(a.Properties[0].Value)
	if want := "\x01\x04mark\x01!\x00\x00\x00\x00"; string(data) != want {
		t.Errorf("got %q, want %q", data, want)
	}
	if caveats := g.result.Caveats; len(caveats) != 2 || !g.result.Incomplete || strings.Contains(caveats[0].Text, "hunter2") {
		t.Errorf("got %+v", caveats)
	}
}
