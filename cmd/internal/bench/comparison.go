//go:build unix

package main

import (
	"fmt"
	"strings"
)

// A target bounds jarscan's figures. A zero sets no bound.
type target struct {
	timeRatio, memoryRatio float64 // to the fastest peer's
	seconds, mebibytes     float64
}

func (t target) String() string {
	var bounds []string
	add := func(format string, bound float64) {
		if bound > 0 {
			bounds = append(bounds, fmt.Sprintf(format, bound))
		}
	}
	add("time %.2g", t.timeRatio)
	add("memory %.2g", t.memoryRatio)
	add("%.2g s", t.seconds)
	add("%.0f MiB", t.mebibytes)
	return strings.Join(bounds, ", ")
}

func (t target) allows(own, peer usage) bool {
	within := func(figure, bound float64) bool { return bound == 0 || figure <= bound }
	return within(own.seconds/peer.seconds, t.timeRatio) && within(own.mebibytes/peer.mebibytes, t.memoryRatio) &&
		within(own.seconds, t.seconds) && within(own.mebibytes, t.mebibytes)
}

// A comparison is a benchmark that has been run.
type comparison struct {
	benchmark
	own   entrant
	peers []entrant
}

// rivals returns jarscan's usage and the fastest peer's, unless either has none to compare.
func (c comparison) rivals() (own, fastest usage, ok bool) {
	if c.own.failure != nil || c.own.usage().stopped {
		return own, fastest, false
	}
	for _, peer := range c.peers {
		if peer.failure == nil && (!ok || peer.usage().seconds < fastest.seconds) {
			fastest, ok = peer.usage(), true
		}
	}
	return c.own.usage(), fastest, ok
}

func (c comparison) met() bool {
	own, fastest, ok := c.rivals()
	return ok && c.target.allows(own, fastest)
}

func (c comparison) cells() []string {
	var peers []string
	for _, peer := range c.peers {
		peers = append(peers, peer.name+": "+peer.figures())
	}
	var timeRatio, memoryRatio string
	if own, fastest, ok := c.rivals(); ok {
		format := "%.3g"
		if fastest.stopped {
			format = "< " + format
		}
		timeRatio, memoryRatio = fmt.Sprintf(format, own.seconds/fastest.seconds), fmt.Sprintf(format, own.mebibytes/fastest.mebibytes)
	}
	met := "**No**"
	if c.met() {
		met = "Yes"
	}
	return []string{"`" + c.name + "`", c.own.figures(), strings.Join(peers, "<br>"), timeRatio, memoryRatio, c.target.String(), met}
}

func (e entrant) figures() string {
	if e.failure != nil {
		return "failed"
	}
	u := e.usage()
	if u.stopped {
		return fmt.Sprintf("> %.0f s, > %.0f MiB", u.seconds, u.mebibytes)
	}
	return fmt.Sprintf("%.3g s, %.0f MiB", u.seconds, u.mebibytes)
}
