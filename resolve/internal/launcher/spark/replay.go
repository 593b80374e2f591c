package spark

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/python/pyspark"
)

// A replay plays what a Python script asks of Spark to a session.
type replay struct {
	*session
	job *pyspark.Job
	// hasStartedJVM says that the script's first settings were spark-submit's.
	hasStartedJVM bool
	// read has the lineage of each step that reads, and returned the result of each call through py4j.
	read     map[*pyspark.Step]lineage
	returned map[*pyspark.Step]value
}

func (b *builder) runScript(c *call, s *session, job *pyspark.Job) {
	r := &replay{s, job, b.submission.interpreter != nil, map[*pyspark.Step]lineage{}, map[*pyspark.Step]value{}}
	s.queries.isStrict = true
	starts := job.Starts()
	if len(starts) == 0 && len(job.Steps) > 0 {
		s.markUnsure("") // code that was not read makes the session
	}
	for _, step := range job.Steps {
		if start, isStart := step.Request.(pyspark.Start); isStart {
			// All that follows hangs on the only start there is, so its settings are sure there.
			r.applySettings(c, step, start, len(starts) == 1 && starts[0] == step)
		}
		// A handler does not keep a setting from being made.
		_, isSetting := step.Request.(pyspark.Setting)
		on := step.Condition()
		if isSetting && on != nil && on.Kind == python.Guard {
			on = nil
		}
		atFrames(c, step.Stack, func() {
			if on != nil && step.NeedsSource {
				under(c, nil, func() { r.findDataSource(c, step.Request.(pyspark.Access).Format) })
			}
			under(c, on, func() { r.play(c, step) })
		})
	}
}

func (r *replay) applySettings(c *call, step *pyspark.Step, start pyspark.Start, isSure bool) {
	on := step.Condition()
	if isSure {
		on = nil
	}
	for _, given := range start.Settings {
		if !r.hasStartedJVM || startupOptions[given.Key] == "" {
			engine.AtLine(c, stepAt(given.Frame), func() { under(c, on, func() { r.setKey(c, given) }) })
		}
	}
}

func (r *replay) setKey(c *call, given pyspark.Setting) {
	if known, _, isComputed := strings.Cut(given.Key, unresolved); !isComputed {
		r.set(c, given.Key, given.Value)
	} else if prefix := known[:strings.LastIndexByte(known, '.')+1]; prefix != "" || !r.started {
		r.markUnsure(prefix)
	} else {
		r.markUnsure(hadoopPrefix) // the others are fixed by now
		r.markUnsure(sqlPrefix)
	}
}

// atFrames runs body at the innermost line of a stack.
func atFrames(c *call, stack []python.Frame, body func()) {
	if len(stack) == 0 {
		body()
		return
	}
	line := stepAt(stack[0])
	if len(stack) > 1 {
		line.Action = "runs " + stack[1].Function
	}
	engine.AtLine(c, line, func() { atFrames(c, stack[1:], body) })
}

// scriptConditions has, for each kind of condition, what is at its line, and the clause that ends a prediction.
var scriptConditions = map[python.ConditionKind]struct{ action, clause string }{
	python.Branch:   {"tests what is not known", "the test at %s leads there"},
	python.Loop:     {"loops on what is not known", "the loop at %s leads there"},
	python.Handler:  {"handles an exception", "the handler at %s leads there, by running or not"},
	python.Guard:    {"catches the failure", "the script needs what the handler at %s goes on without"},
	python.Callback: {"hands over to code that is not followed", "the code that is called at %s leads there"},
	python.Receiver: {"uses an object that is not known", "the object that is used at %s is Spark's session"},
}

// under runs body as something that hangs on a condition, if there is one. The script goes on whatever body does.
func under(c *call, on *python.Condition, body func()) {
	if on == nil {
		c.Maybe(1, body)
		return
	}
	words := scriptConditions[on.Kind]
	place := &engine.Condition{Step: stepAt(on.Frame), Clause: fmt.Sprintf(words.clause, lineOf(on.Frame))}
	place.Action = words.action
	engine.OnCondition(c, place, body)
}

func (r *replay) play(c *call, step *pyspark.Step) {
	switch request := step.Request.(type) {
	case pyspark.Start:
		if r.startContext(c); request.IsSession {
			r.startSession(c)
		}
	case pyspark.Setting:
		r.setKey(c, request)
	case pyspark.Access:
		r.startSession(c)
		r.read[step] = r.access(c, step, request)
	case pyspark.SQL:
		r.startSession(c)
		r.read[step] = r.runSQL(c, request.Text)
	case pyspark.View:
		r.defineView(request.Name, r.lineageOf(request.Data, step))
	case pyspark.Action:
		r.act(c, r.lineageOf(request.Data, step))
	case pyspark.Path:
		if r.startContext(c); request.Writes {
			r.usePath(c, request.Text, access{mode: writeBatch})
		} else {
			r.usePath(c, request.Text, access{})
		}
	case pyspark.AddJar:
		r.addJar(request.Path)
	case pyspark.JavaFunction:
		c.Step("registers a Java function", func() { r.registerFunction(c, request) })
	case pyspark.Source:
		r.queries.pythonSources = append(r.queries.pythonSources, request.Name)
	case pyspark.Class:
		c.Step("uses "+request.Method, func() { engine.Require(c, c.StartLoader(), request.Name) })
	case pyspark.JavaCall:
		r.returned[step] = r.callJava(c, request)
	}
}

// lineageOf joins what some steps have read. One that hangs on another condition than the step that uses it is left out.
func (r *replay) lineageOf(data pyspark.Data, user *pyspark.Step) (joined lineage) {
	for _, step := range data {
		if step.Condition() == nil || user.Condition() != nil {
			joined = joined.joined(r.read[step])
		}
	}
	return joined
}

func (r *replay) access(c *call, step *pyspark.Step, given pyspark.Access) lineage {
	a := access{format: given.Format, options: options{}, paths: given.Paths, saveMode: given.SaveMode, hasSchema: given.HasSchema}
	for _, key := range slices.Sorted(maps.Keys(given.Options)) {
		a.options.set(key, given.Options[key])
	}
	a.data = r.lineageOf(given.Data, step)
	use := tableUse{name: splitName(given.Table), action: readTable}
	switch {
	case given.Writes && given.Streams:
		a.mode, use.action = writeStream, writeTable
	case given.Writes:
		a.mode, use.action = writeBatch, writeTable
	case given.Streams:
		a.mode = readStream
	}
	if given.Creates {
		use.action = createTable
	}
	if given.Creates && !given.IsV2 {
		a.format = r.formatOf(a)
	}
	use.access = a
	if r.hasComputedCatalog(use) {
		r.builder.reportGap(python.Gap{Frame: step.Frame(), Cause: "the name of a catalog is computed"})
	}
	if use = r.settle(c, use); len(use.name) == 0 {
		return r.open(c, use.access)
	}
	return r.useTable(c, use)
}

// registerFunction makes a function of SQL from the name of its class. The executors run it once a query calls it.
func (r *replay) registerFunction(c *call, request pyspark.JavaFunction) {
	class := r.loadSQLClass(c, request.Class)
	if class == nil || c.IsOpaque(class) {
		return
	}
	defined := &udf{name: strings.ToLower(request.Name)}
	function := construct(c, class).Object()
	for _, supertype := range class.Lineage() {
		if function != nil && isFunctionType(supertype.Name) {
			defined.functions = append(defined.functions, &waitingFunction{function: function, as: supertype.Name})
		}
	}
	r.udfs = append(r.udfs, defined)
}
