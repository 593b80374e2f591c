package interp

import "jarscan/classfile"

// How often a loop goes round on known values before the machine generalises it.
const (
	maxRounds         = 100
	maxUnlikelyRounds = 12
)

// loopRun is the progress of one loop in one frame.
type loopRun struct {
	rounds  int
	stage   loopStage
	decided bool // this round, a test for the loop's end was decided
	forked  bool // this round, some branch in it was not
}

type loopStage uint8

const (
	unrolling   loopStage = iota
	loosening             // after a loop was cut short, one round whose writes to the heap may or may not happen
	generalised           // one round on values that stand for all later rounds
	forced                // one more, leaving by every exit: the loop waits for another thread
)

func (f *frame) loopRuns() []loopRun {
	if f.loops == nil {
		f.loops = make([]loopRun, len(f.body.loops))
	}
	return f.loops
}

// repeatsLoop decides whether a path that has jumped back to a loop's head runs it again.
func (f *frame) repeatsLoop(p *path) bool {
	i := f.body.loopAt(p.pc)
	runs := f.loopRuns()
	l := f.body.loops[i]
	run := &runs[i]
	limit := maxRounds
	// The user's own loop over known values may branch on the way, as one over arguments does.
	if run.forked && (!f.favoured || !run.decided) || f.entry.likelihood*p.weight < worthFollowing {
		limit = maxUnlikelyRounds
	}
	known := run.decided || !run.forked
	run.rounds++
	run.decided, run.forked = false, false
	switch {
	case f.m.Exhausted:
		return false
	case run.stage == unrolling && known && run.rounds <= limit:
	case run.stage == unrolling && known:
		run.stage = loosening
		f.generalise(p, l, true)
	case run.stage < generalised:
		run.stage = generalised
		f.generalise(p, l, false)
	case run.stage == generalised && len(f.pending) == 0 && !f.result.returns:
		run.stage = forced
	default:
		return false
	}
	for j := i + 1; j < len(runs) && l.holds(f.body.loops[j].head); j++ {
		runs[j].stage = unrolling
	}
	return true
}

// generalise forgets what a loop's own assignments put in local variables. cutShort says that the
// loop had known rounds left, so that references, too, would have moved on.
func (f *frame) generalise(p *path, l loop, cutShort bool) {
	for _, in := range f.body.Instructions[l.head : l.end+1] {
		if in.Op != classfile.Iinc && (in.Op < classfile.Istore || in.Op > classfile.Astore) {
			continue
		}
		v := &p.slots[in.A]
		if _, isText := v.Text(); cutShort || isText || len(v.Objects()) == 0 {
			*v = f.m.join(*v, Unknown)
		}
	}
	// A fresh region hides what earlier rounds wrote to the heap behind all that they may have written.
	p.region = f.m.newRegion(f.region, p.weight == 0)
}

// noteBranch tells the loops around a conditional branch how it went. It reports whether
// the branch must be left undecided, to let a path out of a loop that would not end.
func (f *frame) noteBranch(pc, target int, decided bool) (reopen bool) {
	for i, l := range f.body.loops {
		if !l.holds(pc) {
			continue
		}
		run := &f.loopRuns()[i]
		if !decided {
			run.forked = true
		} else if (!run.decided || run.stage == forced) && (f.body.leaves(l, target) || f.body.leaves(l, pc+1)) {
			run.decided = true
			reopen = reopen || run.stage == forced
		}
	}
	return reopen
}
