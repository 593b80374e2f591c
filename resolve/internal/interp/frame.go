package interp

import (
	"math"
)

// frame is one run of a method. It holds the paths that have yet to run, and always takes the
// one that is furthest behind, so that paths meet, and merge, where the code does.
type frame struct {
	Call              // the instruction that is running
	entry     context // as the caller gave it
	region    *region // the caller's
	pending   []*path // the next one last
	nextOrder int     // the order of the next pending path
	live      float32 // the weight of the paths that have not come to a dead end
	whole     fork    // the outermost one, which all paths come from
	favoured  bool    // see Machine.favours
	loops     []loopRun
	entered   []uint8 // by handler: how often
	result    outcome
}

// outcome is how a call ends.
type outcome struct {
	value   Value
	returns bool
	// reported is the failure that the user's method has caught, and answers with a status or a flag.
	reported       *ReachedFailure
	usually        bool // some path that returns is not rare
	guessed        bool // and none is more than a guess
	exits          bool // some path that is not rare ends the JVM
	exitsWithError bool // all do, with a status that is not zero
	thrown         []thrown
	risks          risk
}

func (m *Machine) execute(ctx context, method *methodInfo, args []Value) outcome {
	f := m.frames.take()
	defer m.frames.put(f)
	*f = frame{
		Call:  Call{m: m, context: ctx, Method: method.Method, body: method.body, thrown: f.thrown[:0]},
		entry: ctx, region: m.region, live: 1, nextOrder: math.MaxInt, pending: f.pending[:0],
	}
	f.own = method.class.own
	f.models = 0
	if f.own && !method.hasRun {
		m.ownMethodsRun++
	}
	method.hasRun = true
	f.favoured = m.favours(method.class)
	caller := m.running
	m.running = &f.Call
	p := m.newPath(method.body.MaxLocals + method.body.MaxStack)
	p.top = method.body.MaxLocals
	p.weight = 1
	p.region = m.region
	f.whole = fork{part: 1, before: ctx.condition}
	p.fork = &f.whole
	p.part = 1
	p.condition = ctx.condition
	slot := 0
	for i, arg := range args {
		p.slots[slot] = arg
		slot++
		if method.isWide(i) {
			p.slots[slot] = Unknown
			slot++
		}
	}
	for ; slot < p.top; slot++ {
		p.slots[slot] = unset
	}
	for ; p != nil; p = f.next() {
		m.region = p.region
		f.follow(p)
	}
	m.region = f.region
	m.running = caller
	return f.result
}

func (f *frame) returnValue(p *path, v Value) {
	usual := p.weight > 0
	result := &f.result
	if usual {
		f.report(p, v)
	}
	switch {
	case !result.returns:
		result.value = v
	case usual == result.usually:
		result.value = f.m.join(result.value, v).withOrigin(p.condition.origin())
	case usual:
		result.value = f.m.joinRare(v, result.value)
	default:
		result.value = f.m.joinRare(result.value, v)
	}
	result.guessed = p.speculative && !usual && (result.guessed || !result.returns)
	result.returns = true
	result.usually = result.usually || usual
	for r := p.region; r != f.region && (usual || r.rareSince > f.region.rareSince); r = r.parent {
		r.hasReturned = true
	}
	f.m.paths.put(p)
}

// begin prepares the frame's Call for an instruction that may call, fail or throw.
func (f *frame) begin(p *path) {
	f.pc = p.pc
	f.site = nil
	f.speculative = f.entry.speculative || p.speculative
	f.condition = p.condition
	share := min(p.weight/max(f.live, math.SmallestNonzeroFloat32), 1)
	f.likelihood = f.entry.likelihood * share
	switch {
	case f.favoured:
		f.frequency = 1
	case share > 0:
		f.frequency = f.entry.frequency * share
	case p.speculative:
		f.frequency = f.entry.frequency * guessFrequency
	default:
		f.frequency = f.entry.frequency * rareFrequency
	}
	// Each branch of the user's own code is worth following, and so is all that an ordinary run does.
	if f.IsExpected() {
		f.likelihood = max(f.likelihood, Likely)
	} else if f.favoured && share > 0 {
		f.likelihood = max(f.likelihood, min(f.entry.likelihood, Likely))
	}
}
