package connector

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
)

const (
	// ExtensionsClass is what an extension injects its parts into.
	ExtensionsClass = sql + "SparkSessionExtensions"
	// Injectors are its methods that take a function, which makes a part that every query uses.
	Injectors = `injectParser injectResolutionRule injectPostHocResolutionRule injectHintResolutionRule injectCheckRule
		injectOptimizerRule injectPreCBORule injectPlanNormalizationRule injectPlannerStrategy`

	logicalPlan = sql + "catalyst/plans/logical/LogicalPlan"
)

// plainPlan is the Native of a query's plan that is of no interest to any rule.
type plainPlan struct{}

// Extend applies an extension to a new session.
func (u Use) Extend(c *call, extension value) {
	u.Call(c, extension, "scala/Function1", "apply", modelkit.Instance(c, ExtensionsClass, nil).Value())
}

// UseInjected makes a parser, a rule or a strategy with the function that was injected, and applies it to
// a plain plan. So it does only what it does for every query: it tests the plan against its patterns.
func (u Use) UseInjected(c *call, maker value) {
	if is(maker, "scala/Function2") {
		u.Call(c, maker, "scala/Function2", "apply", interp.NonNull, interp.NonNull)
		return
	}
	part := u.Call(c, maker, "scala/Function1", "apply", interp.NonNull)
	plan := modelkit.Instance(c, sql+"catalyst/plans/logical/OneRowRelation", plainPlan{}).Value()
	for _, supertype := range []string{sql + "catalyst/rules/Rule", sql + "catalyst/planning/GenericStrategy", "scala/Function1"} {
		if is(part, supertype) {
			u.Call(c, part, supertype, "apply", plan)
			return
		}
	}
}

func addPlanModels(m interp.Models) {
	m.Add(logicalPlan, "resolved childrenResolved", func(c *call) value {
		if _, isPlain := interp.NativeOf[plainPlan](c.Arg(0)); isPlain {
			return interp.Bool(true)
		}
		return interp.Unknown
	})
}

// CallPlan answers a call on the plain plan. A walk of its tree meets just that node, and no expression.
func CallPlan(c *call) (answer interp.Value, known bool) {
	plan := c.Arg(0)
	if _, isPlain := interp.NativeOf[plainPlan](plan); !isPlain {
		return interp.Unknown, false
	}
	const anyType = "Ljava/lang/Object;"
	name, function := c.Method.Name, modelkit.LastArg(c)
	switch {
	case texts.HasAnyPrefix(name, "transformExpr", "transformAllExpr", "resolveExpr"):
		return plan, true
	case texts.HasAnyPrefix(name, "transform", "resolveOperators") && is(function, "scala/PartialFunction"):
		c.CallMethod(function, "applyOrElse", "("+anyType+"Lscala/Function1;)"+anyType, plan, interp.NonNull)
		return plan, true
	case texts.HasAnyPrefix(name, "foreach", "exists", "find") && is(function, "scala/Function1"):
		c.CallMethod(function, "apply", "("+anyType+")"+anyType, plan)
	}
	return interp.Unknown, true
}
