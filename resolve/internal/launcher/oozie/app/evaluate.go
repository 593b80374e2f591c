package app

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/texts"
)

// An evaluator evaluates the texts of one part of a definition, and reports what fails.
type evaluator struct {
	*reader
	properties *conf.Configuration
	facts      map[string]string
	scheduling bool
	where      string
	certainty  engine.Certainty
	// naming says that the text names a file or a class, and keys are those of the configuration that it is in.
	naming bool
	keys   []string
	// failures, if set, counts the expressions that Oozie cannot evaluate.
	failures *int
}

// in returns an evaluator for a part of the same definition.
func (e evaluator) in(where string, certainty engine.Certainty) evaluator {
	e.where = where
	e.certainty = certainty
	return e
}

// text evaluates one text. Oozie sees it as XML, with <, > and & escaped unless they are in CDATA.
func (e evaluator) text(text string, origin conf.Origin, cdata bool) string {
	at := step(e.where, "", origin)
	if !e.spend(len(text), at) {
		return el.Unknown
	}
	if !strings.Contains(text, "${") {
		return text
	}
	var holders []string
	result := el.Evaluate(text, &el.Scope{Facts: e.facts, Scheduling: e.scheduling, Property: func(name string) (string, bool) {
		value, found := e.properties.Get(name)
		if strings.Contains(value, "${") {
			holders = texts.AppendNew(holders, name)
		}
		if value == Placeholder {
			p, _ := e.properties.Property(name)
			if !slices.ContainsFunc(e.unfilled, func(other conf.Property) bool { return other.Key == p.Key }) {
				e.unfilled = append(e.unfilled, p)
			}
			value = el.Unknown
		}
		if found || !e.partial {
			return value, found
		}
		e.presumed[name] = cmp.Or(e.presumed[name], at)
		return el.Unknown, true
	}})
	e.spend(result.Cost, at)
	for _, problem := range result.Problems {
		e.explain(problem, at)
		if e.failures != nil {
			*e.failures++
		}
	}
	if result.Signs && !cdata && !e.scheduling {
		e.invalid(e.certainty, e.where, at, "it has an operator with <, > or &, which Oozie evaluates in its escaped form",
			"write lt, gt, le, ge or and in its place")
	}
	if !cdata && !e.scheduling && strings.ContainsAny(result.Text, "&<") {
		e.checkPasted(text, at)
	}
	return e.checkLeftovers(texts.Trim(result.Text), holders, at)
}

var plainConfCall = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{\s*wf:conf\(['"]([^'"]+)['"]\)\s*}`) })

// checkPasted reports the values that break an action's XML. Oozie escapes those of variables, but
// not what wf:conf returns.
func (e evaluator) checkPasted(text string, at finding.Step) {
	for _, call := range plainConfCall().FindAllStringSubmatch(text, -1) {
		value, _ := e.properties.Get(call[1])
		if !el.Known(value) || strings.Contains(text, `\${`) {
			continue
		}
		if _, err := document.ParseXML("", "<value>"+value+"</value>"); err != nil {
			e.predict(invalidExpression, e.certainty, call[1], at, "not be able to read "+e.where,
				"the value of "+call[1]+" has an & or a <, and wf:conf puts it into the XML as it is", "write &amp; or &lt; in the property")
		}
	}
}

func (e evaluator) explain(problem el.Problem, at finding.Step) {
	switch name := problem.Name; problem.Kind {
	case el.UndefinedVariable, el.DottedName:
		e.undefined(name, e.properties, e.certainty, at)
	case el.UndefinedFunction:
		certainty := engine.Possible // a server may have been given more functions
		if strings.HasPrefix(name, "wf:") {
			certainty = e.certainty
		}
		e.invalid(certainty, name, at, "Oozie has no function "+name, Suggestion(name, el.Functions(), "take it out"))
	case el.WrongArguments:
		e.invalid(e.certainty, name, at, name+" takes another number of arguments", "")
	case el.TooLarge:
		e.giveUp(at, "an expression is too long, or builds too long a text")
	case el.Malformed:
		e.invalid(e.certainty, e.where, at, "what follows ${ is not an expression that ends with }", `write \${ for the characters themselves`)
	}
}

func (e evaluator) invalid(certainty engine.Certainty, subject string, at finding.Step, cause, fix string) {
	e.report(invalidExpression, certainty, subject, at, "Oozie cannot evaluate an expression in "+e.where+" (EL_ERROR)", cause, fix)
}

func (r *reader) undefined(name string, properties *conf.Configuration, certainty engine.Certainty, at finding.Step) {
	cause := r.whyUndefined(name)
	fix := r.suggestProperty(name, properties)
	if _, found := properties.Property(name); found && !el.IsIdentifier(name) {
		cause = "a variable's name can hold only letters, digits and _"
		fix = "write ${wf:conf('" + name + "')}"
		if name == "user.name" {
			fix = "write ${wf:user()}"
		}
	}
	r.report(undefinedVariable, certainty, name, at, "Oozie cannot resolve the variable "+name, cause, fix)
}

func (r *reader) whyUndefined(name string) string {
	if p, isHidden := r.given["\uFEFF"+name]; isHidden {
		return "a byte-order mark hides it in " + p.Origin.File
	}
	switch p, found := r.given[name]; {
	case !found:
		return "no job property, default or parameter gives it a value"
	case texts.Trim(p.Value) == "":
		return "it is empty in " + p.Origin.String() + ", and Oozie drops a property that is empty"
	default:
		return "it is set in " + p.Origin.String() + ", but a sub-workflow gets it only with <propagate-configuration/>"
	}
}

// tree returns a copy of an element with its texts evaluated, and without the children of these names.
func (e evaluator) tree(n *document.Node, without ...string) *document.Node {
	evaluated := *n
	e.naming = slices.Contains(namingElements, n.Name)
	evaluated.Text = e.text(n.Text, n.Origin, n.CDATA)
	evaluated.Attrs = slices.Clone(n.Attrs)
	evaluated.Children = nil
	for i, attr := range n.Attrs {
		evaluated.Attrs[i].Value = e.text(attr.Value, n.Origin, false)
	}
	for _, child := range n.Children {
		if !slices.Contains(without, child.Name) {
			evaluated.Children = append(evaluated.Children, e.tree(child, without...))
		}
	}
	return &evaluated
}

// settings evaluates the names and values of properties.
func (e evaluator) settings(properties []conf.Property) []conf.Property {
	evaluated := slices.Clone(properties)
	for _, p := range properties {
		e.keys = append(e.keys, p.Key)
	}
	for i, p := range properties {
		evaluated[i].Key = e.text(p.Key, p.Origin, false)
		evaluated[i].Value = e.text(p.Value, p.Origin, false)
	}
	return evaluated
}

// overlay merges lists of properties, the last winning. One that has no value overrides nothing.
func overlay(layers ...[]conf.Property) []conf.Property {
	var merged []conf.Property
	places := map[string]int{}
	for _, p := range slices.Concat(layers...) {
		key := conf.Canonical(p.Key)
		switch at, found := places[key]; {
		case p.Value == "" || key == "":
		case found:
			merged[at] = p
		default:
			places[key] = len(merged)
			merged = append(merged, p)
		}
	}
	return merged
}
