package interp

import (
	"slices"

	"jarscan/resolve/link"
)

// summarise stands in for a call that is not followed. The method runs again only if this call
// differs from all that were summarised before.
func (c *Call) summarise(info *methodInfo, args []Value) {
	m := c.m
	for _, arg := range args {
		m.expose(arg)
	}
	if info.Name == "<init>" && len(args) > 0 {
		for _, o := range args[0].Objects() {
			o.fieldsUnknown = true
		}
	}
	c.risks = anyRisk
	if ctx, isNew := c.widenSummary(info, args); isNew && c.depth >= maxDepth {
		m.worklist.add(pendingCall{context: ctx, method: info})
	} else if isNew {
		c.Maybe(0, func() { c.applyOutcome(m.runSummary(ctx, info)) })
	}
	m.invalidateEscaped()
}

func (c *Call) widenSummary(info *methodInfo, args []Value) (ctx context, isNew bool) {
	if c.m.LikelyOnly && !info.class.own {
		return ctx, false
	}
	first := info.summary == nil
	if first {
		info.summary = make([]Value, len(args))
	}
	for i, arg := range args {
		if _, isNumber := arg.Number(); first && (isNumber || arg.IsNull() || isConstant(arg)) {
			info.summary[i] = arg
		} else if info.summary[i] != arg && info.summary[i] != Unknown {
			info.summary[i] = Unknown
			info.summarised = 0
		}
	}
	guess := c.context
	guess.guarded = c.isGuarded()
	if c.frequency > reanalysisFactor*info.frequency {
		info.summarised = 0
	}
	if !info.summarised.add(guess.priority()) {
		return ctx, false
	}
	info.frequency = max(info.frequency, c.frequency)
	ctx = c.queuedContext()
	ctx.summarising = true
	if c.depth < maxDepth {
		ctx.likelihood = min(ctx.likelihood, worthFollowing) / 2
	}
	return ctx, true
}

// isConstant reports whether a value is a string or class, which no code can change.
func isConstant(v Value) bool {
	_, isClass := NativeOf[*link.Class](v)
	_, isText := v.Text()
	return isText || isClass
}

func (m *Machine) runSummary(ctx context, info *methodInfo) outcome {
	if m.favours(info.class) && !ctx.speculative {
		ctx.likelihood = max(ctx.likelihood, Likely)
	}
	return m.execute(ctx, info, slices.Clone(info.summary))
}
