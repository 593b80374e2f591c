package interp

import (
	"slices"
)

// routeExceptions deals with what an instruction threw. It reports whether the path goes on.
func (f *frame) routeExceptions(p *path) bool {
	if f.risks != 0 {
		f.result.risks |= f.risks
		f.takeRisks(p)
		f.risks = 0
	}
	if f.reported != nil {
		p.handling = &handling{reached: f.reported, region: p.region}
		f.reported = nil
	}
	if len(f.thrown) == 0 && !f.dead && !f.rarely && !f.exits {
		return true
	}
	weight := p.weight
	stops := f.dead || f.rarely
	var total float32
	for _, t := range f.thrown {
		total += t.share
	}
	if !stops || total == 0 {
		total = max(total, 1)
	}
	diverted := false
	part := p.part
	for _, t := range f.thrown {
		t.reached = f.blame(p, t, stops)
		// An exception that the call throws only at times is taken for a check that passes, unless it answers a probe.
		t.part = 0
		if stops || t.answersProbe() {
			t.part = part * float64(t.share/total)
		}
		if t.share *= weight / total; f.catch(p, t, stops && len(f.thrown) == 1) && t.share > 0 {
			p.weight = max(p.weight-t.share, 0)
			diverted = true
		}
	}
	f.result.exits = f.result.exits || f.exits && weight > 0
	f.result.exitsWithError = f.result.exitsWithError || f.exitsWithError && stops && p.region == f.region
	p.speculative = p.speculative || f.guessed && stops
	if f.exitsWithError && stops && p.handling != nil && p.handling.region == p.region {
		f.record(p.handling.reached)
	}
	if stops && f.exits && !f.exitsWithError {
		p.part = 0 // its runs have ended well, and stay in the account
		f.hang(p, Handler)
	}
	dead := f.dead
	f.thrown = f.thrown[:0]
	f.dead = false
	f.rarely = false
	f.guessed = false
	f.exits = false
	f.exitsWithError = false
	if dead {
		f.end(p)
		return false
	}
	if stops {
		f.live -= p.weight
		p.weight = 0
		p.drop()
		p.part = 0
		f.hang(p, Handler)
	}
	if stops && weight > 0 || diverted {
		p.region = f.m.newRegion(p.region, p.weight == 0)
		f.m.region = p.region
	}
	return true
}

// catch sends an exception to its handler, or out of the method. It reports whether the handler
// took the exception's weight: one that only cleans up leaves it with the path that goes on.
func (f *frame) catch(p *path, t thrown, only bool) bool {
	for i, h := range f.body.Handlers {
		if !f.body.covers(i, p.pc) || !f.m.catches(f.body, i, t.exception.Class) {
			continue
		}
		if f.body.handlerEnding(h) == throws && h.Catches == "" {
			continue // its code is a copy of what runs anyway
		}
		if t.part == 0 && !f.dead && f.takesAsBranch(p, i) {
			f.branchToHandler(p, i, t.exception.Value())
			return false
		}
		q := f.enterHandler(p, i, t.share, t.part, t.exception.Value())
		if q == nil {
			return false
		}
		if only && (t.share > 0 || p.weight == 0) {
			q.region = p.region
		}
		q.handling = nil
		if t.reached != nil {
			q.handling = &handling{
				reached: t.reached, region: q.region,
				catchesAll: h.Catches == "java/lang/Throwable", cannotReturn: f.body.handlerEnding(h) != returnsNormally,
			}
		}
		f.sendToHandler(q, i)
		return true
	}
	f.result.thrown = addThrown(f.result.thrown, t)
	return false
}

func addThrown(list []thrown, t thrown) []thrown {
	i := slices.IndexFunc(list, func(other thrown) bool {
		return other.exception.Class == t.exception.Class && (other.reached == nil) == (t.reached == nil)
	})
	switch {
	case i >= 0:
		if t.share > list[i].share {
			list[i].exception, list[i].reached = t.exception, t.reached
		}
		list[i].share += t.share
	case len(list) < maxThrown || t.reached != nil || t.share > 0:
		list = append(list, t)
	}
	return list
}

func (f *frame) enterHandler(p *path, handler int, weight float32, part float64, exception Value) *path {
	entered := at(&f.entered, handler)
	if *entered >= maxEntries && int(f.body.Handlers[handler].Target) <= p.pc || f.body.MaxStack == 0 {
		return nil
	}
	*entered = min(*entered+1, maxEntries)
	q := f.split(p, weight)
	if part == 0 {
		f.makeRare(q, Handler)
	} else if part < p.part*Sure {
		p.newFork(2)
		q.fork = p.fork
		f.takeSide(p, 0, Handler)
		f.takeSide(q, 1, Handler)
	}
	q.part = min(part, p.part)
	p.part -= q.part
	q.top = f.body.MaxLocals
	q.push(exception)
	return q
}

func (f *frame) sendToHandler(q *path, handler int) {
	q.pc = int(f.body.Handlers[handler].Target)
	f.enqueue(q, 2*q.pc)
}
