package pig

import (
	"slices"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/internal/piglatin"
)

// A function of these types has other ways to be run than exec. Pig's optimiser picks one.
const (
	algebraicClass   = pigPackage + "Algebraic"
	accumulatorClass = pigPackage + "Accumulator"
)

// startStages does as EvalFunc's constructor, which makes each stage of an algebraic function.
func (s *session) startStages(function interp.Value) (stages []piglatin.Call) {
	for _, method := range []string{"getInitial", "getIntermed", "getFinal"} {
		if text, isKnown := script.Caller.Call(s.Call, function, algebraicClass, method).Text(); isKnown {
			stage := piglatin.ParseStage(text)
			stage.Name = s.start(stage)
			stages = append(stages, stage)
		}
	}
	return stages
}

func (s *session) mayCombine() bool { return !s.Settings.Bool("pig.exec.nocombiner", false) }

// isCombined reports whether Pig surely runs a relation's functions in stages, around a combiner.
func (s *session) isCombined(r *relation) bool {
	isPlain := func(call piglatin.Call) bool { return s.started[call] == nil || !s.started[call].isAlgebraic }
	return s.mayCombine() && r.aggregates && len(r.inputs) > 0 && r.inputs[0].groups && r.inputs[0].readers == 1 && !slices.ContainsFunc(r.calls, isPlain)
}

// evaluate runs a function in each way that Pig may pick. A failure is certain only if it comes in all of them.
func evaluate(in *script.Session, call use, stages []piglatin.Call, mayCombine bool) {
	c, kind := in.Call, roles[call.Role]
	function := construct(in, in.Load(call.Name), call.Arguments)
	has := func(supertype, method string) bool {
		return !call.isCombined && function.Object() != nil && plugincall.Overrides(c, function.Object(), supertype, method)
	}
	var ways []func()
	if has(accumulatorClass, "getValue") {
		ways = append(ways, func() { role{class: accumulatorClass}.call(c, function, "accumulate getValue cleanup") })
	}
	if has(kind.class, "exec") || ways == nil && stages == nil && !call.isCombined {
		ways = append(ways, func() { kind.call(c, function, kind.run) })
	}
	if stages != nil && mayCombine || ways == nil {
		ways = append(ways, func() {
			for _, stage := range stages {
				roles[stage.Role].call(c, construct(in, in.Load(stage.Name), stage.Arguments), "exec")
			}
		})
	}
	c.Either(ways)
}
