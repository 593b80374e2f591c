package interp

import "jarscan/resolve/link"

// runAlternative runs body as a side of a fork that a share of the runs take, and reports whether it returned.
func (c *Call) runAlternative(condition *Condition, share, likelihood float32, body func()) (returned bool) {
	m := c.m
	outerCondition := c.condition
	c.condition = condition
	outerRegion := m.region
	outerLikelihood := c.likelihood
	outerRarely := c.rarely
	first := len(c.thrown)
	m.region = m.newRegion(outerRegion, share == 0 && likelihood == 0)
	c.likelihood = likelihood
	frequency := c.frequency
	c.frequency *= max(share, guessFrequency)
	body()
	c.frequency = frequency
	for i := range c.thrown[first:] {
		c.thrown[first+i].share *= share
	}
	returned = !c.dead
	m.region = outerRegion
	c.condition = outerCondition
	c.likelihood = outerLikelihood
	c.rarely = outerRarely
	c.dead = false
	return returned
}

// Maybe runs body as something that happens in a share of the runs. The call goes on in any case.
func (c *Call) Maybe(share float32, body func()) { c.maybeOn(originOf(c.Args...), share, body) }

// maybeOn is [Call.Maybe] for a call whose arguments have this origin.
func (c *Call) maybeOn(marks origin, share float32, body func()) {
	kind := Callback
	switch {
	case share >= Likely:
		kind = Started
	case share == 0 || !c.own:
	case marks&fromRecord != 0:
		kind = OnRecord
	case marks&fromFile != 0:
		kind = NotEmpty
	}
	condition := c.condition
	if share < Sure {
		condition = c.conditionHere(kind)
	}
	if !c.dead {
		c.runAlternative(condition, share, c.likelihood*share, body)
	}
}

// OnSomeRecord runs body as something that only some records of the input lead to.
func (c *Call) OnSomeRecord(body func()) {
	if !c.dead {
		c.runAlternative(c.conditionHere(OnRecord), Likely, c.likelihood*Likely, body)
	}
}

// Under runs body as something that hangs on a condition of another machine, as a task does on its driver's.
func (c *Call) Under(condition *Condition, body func()) {
	outer := c.condition
	c.condition = condition.within(outer)
	body()
	c.condition = outer
}

// Guess runs body as something that nothing shows to happen: its failures are speculative.
func (c *Call) Guess(body func()) { c.Suppose(0, body) }

// Suppose is [Call.Maybe] with speculative failures.
func (c *Call) Suppose(share float32, body func()) {
	outer := c.speculative
	c.speculative = true
	c.Maybe(share, body)
	c.speculative = outer
}

// either runs n alternatives of what a value may be, and joins their results.
func (c *Call) either(n int, of Value, alternative func(i int) Value) Value {
	if n == 1 || c.dead {
		return alternative(0)
	}
	share := 1 / float32(n)
	likelihood := c.likelihood * share
	kind := Receiver
	if c.own && originOf(of)&fromRecord != 0 {
		kind = OnRecord
	}
	if !of.IsOpen() && c.own && c.m.ownMethodsRun < maxFavoured { // they are exactly what the user's code may do, so each is worth following
		likelihood = max(likelihood, min(c.likelihood, Likely))
	}
	result := Unknown
	returns := false
	choice := &test{sides: n}
	for i := range n {
		var v Value
		switch returned := c.runAlternative(c.conditionHere(kind).as(choice, i), share, likelihood, func() { v = alternative(i) }); {
		case returned && returns:
			result = c.m.join(result, v)
		case returned:
			result = v
			returns = true
		}
	}
	c.dead = !returns
	return result
}

// Either runs some functions as the sides of one undecided test.
func (c *Call) Either(ways []func()) {
	c.either(len(ways), Null, func(i int) Value {
		ways[i]()
		return Unknown
	})
}

// Each runs body for each object that a value may be, as alternatives, and joins the results.
// It passes nil for the objects that are not known, and leaves null out.
func (c *Call) Each(v Value, body func(*Object) Value) Value {
	objects := v.Objects()
	n := len(objects)
	if v.IsOpen() || n == 0 {
		n++
	}
	return c.either(n, v, func(i int) Value {
		if i == len(objects) {
			return body(nil)
		}
		return body(objects[i])
	}).UncertainLike(v)
}

// through runs body with one more step on the stack.
func (c *Call) through(step *Trace, body func()) {
	code, site, outer := c.body, c.site, c.context
	c.context = c.queuedContext()
	step.Caller = c.trace
	c.trace = step
	c.guarded = c.guarded && !step.detached
	c.body = nil
	c.site = step
	body()
	c.body = code
	c.site = site
	c.context = outer
}

// Step runs body under a step that a chain shows as action: "instantiates the mapper".
func (c *Call) Step(action string, body func()) { c.through(&Trace{Action: action}, body) }

// TaggedStep is [Call.Step] with a value by which [Trace.HasTag] recognises the step.
func (c *Call) TaggedStep(tag any, action string, body func()) {
	c.through(&Trace{Action: action, Origin: tag}, body)
}

// Wrapping runs body, and wraps whatever it throws in one of the JDK's exceptions.
func (c *Call) Wrapping(wrapper string, body func()) {
	c.Translating(func(*link.Class) *link.Class { return c.m.VM.JDK(wrapper) }, body)
}

// Catching runs body, and recovers from whatever it throws.
func (c *Call) Catching(body func()) {
	if !c.dead {
		c.Translating(func(*link.Class) *link.Class { return nil }, body)
		c.dead, c.rarely = false, false
	}
}

// Translating runs body, and wraps each exception in the class that translate gives for it.
// The exception's own class lets it pass, and nil drops it.
func (c *Call) Translating(translate func(*link.Class) *link.Class, body func()) {
	first := len(c.thrown)
	c.through(&Trace{wraps: translate}, body)
	kept := c.thrown[:first]
	for _, t := range c.thrown[first:] {
		class := translate(t.exception.Class)
		if class == nil {
			continue
		}
		if cause := t.exception; class != cause.Class {
			t.exception = c.NewObject(class, cause.Native)
			c.Store(t.exception, CauseSlot, cause.Value())
		}
		kept = append(kept, t)
	}
	c.thrown = kept
}

// Concurrently runs body as another thread, in a share of the runs. No handler of the caller
// guards it, and the caller goes on whether or not it ends.
func (c *Call) Concurrently(share float32, body func()) {
	thrown, risks, exitsWithError := c.thrown, c.risks, c.exitsWithError
	c.thrown = nil
	c.through(&Trace{Action: "starts a thread", detached: true}, func() {
		c.Maybe(share, body)
		c.finish()
	})
	c.thrown = thrown
	c.risks = risks
	c.exitsWithError = exitsWithError
}

// Construct initialises a constructor's class and makes an instance with it.
func (c *Call) Construct(constructor *link.Method, args ...Value) Value {
	c.Initialize(constructor.Class)
	instance := c.NewObject(constructor.Class, nil).Value()
	c.Invoke(constructor, append([]Value{instance}, args...)...)
	return instance
}
