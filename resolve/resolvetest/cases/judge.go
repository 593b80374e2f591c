package cases

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// A Runner says what a launch does, or will do. An error means that it could not be asked.
type Runner func(Launch) (Result, error)

// Agreement is how a runner's answer stands to the record.
type Agreement string

// A runner that only warns of a recorded failure is neither right nor wholly wrong.
const (
	Agrees    Agreement = "agrees"
	OnlyWarns Agreement = "only warns"
	Disagrees Agreement = "disagrees"
)

// A Result is a runner's answer about one launch.
type Result struct {
	Launch    Launch
	Agreement Agreement
	Detail    string // what the runner said
}

// Acceptable reports whether the answer agrees, or only warns where the case says that will do.
func (r Result) Acceptable() bool {
	return r.Agreement == Agrees || r.Agreement == OnlyWarns && r.Launch.KnownMiss
}

func (r Result) String() string {
	return fmt.Sprintf("%s: %.300s\n    %s: %s", r.Launch.Case, r.Launch.Label, r.Agreement, r.Detail)
}

// Prepare builds the cases and lists their launches.
func Prepare(all []*Case) ([]Launch, error) {
	dirs, err := inParallel(all, (*Case).Build)
	if err != nil {
		return nil, err
	}
	var launches []Launch
	for i, c := range all {
		own, err := c.Launches(dirs[i])
		if err != nil {
			return nil, err
		}
		launches = append(launches, own...)
	}
	return launches, nil
}

// Judge asks the runner about every launch, and returns the results in the same order.
func Judge(launches []Launch, runner Runner) ([]Result, error) {
	return inParallel(launches, runner)
}

func inParallel[In, Out any](items []In, do func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() (err error) {
			results[i], err = do(item)
			return err
		})
	}
	return results, group.Wait()
}
