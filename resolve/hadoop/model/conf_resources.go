package model

import (
	"errors"
	"path"
	"slices"
	"strings"

	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// ErrUnknownResource is for a file of settings that cannot be named or read before the driver runs.
var ErrUnknownResource = errors.New("the resource is not known")

// addResources models the ways in which a driver takes settings from a file.
func (j *JVM) addResources(m interp.Models) {
	m.Add(configurationClass, "addResource", modelkit.Void(func(c *call) { onConfs(c, c.Arg(0), func(o *object) { j.addResource(c, o) }) }))
	m.Add(configurationClass, "addDefaultResource", modelkit.Void(func(c *call) {
		if name, _ := c.Arg(0).Text(); !isSiteResource(name) {
			properties, err := namedResource(c, c.ContextLoader(), c.Arg(0))
			j.failIfMalformed(c, j.textOf(c, 0), err)
			j.Site.Add(properties)
		}
	}))
	m.Add("java/io/FileInputStream java/io/FileReader", "<init>", modelkit.Void(func(c *call) {
		// Other files hold data, which need not be the same when the job runs.
		name := j.textOf(c, 1)
		if kind := path.Ext(string(name)); j.running == nil && name.Known() && (kind == ".properties" || kind == ".xml") {
			modelkit.SetNative(c, jdkmodel.File{Path: string(name), Read: func() ([]byte, error) { return j.Host.ReadFile(string(name)) }})
		}
	}))
}

// isSiteResource tells the default resources that Hadoop has added already, and does not add again.
func isSiteResource(name string) bool {
	project, rest, _ := strings.Cut(name, "-")
	return slices.Contains([]string{"core", "hdfs", "mapred", "yarn"}, project) && (rest == "default.xml" || rest == "site.xml")
}

func (j *JVM) addResource(c *call, o *object) {
	var properties []conf.Property
	var err error
	name := j.textOf(c, 1)
	switch file, isFile := interp.NativeOf[jdkmodel.File](c.Arg(1)); {
	case c.ArgType(1) == pathType:
		j.failIfMalformed(c, name, j.addFile(o, name))
		return
	case c.ArgType(1) == configurationType:
		properties, err = j.propertiesOf(c, c.Arg(1))
	case isFile:
		name = job.Text(file.Path)
		properties, err = parseResource(file)
	default:
		properties, err = namedResource(c, c.Peek(o, loaderSlot), c.Arg(1))
	}
	stateOf(o).extend(properties, err)
	j.failIfMalformed(c, name, err)
}

// failIfMalformed throws at once what Hadoop throws at the next use of the configuration.
func (j *JVM) failIfMalformed(c *call, name job.Text, err error) {
	if errors.Is(err, conf.ErrMalformed) {
		j.fail(c, link.Failure{Kind: malformedResource, Throws: runtimeException, Subject: string(name), Detail: err.Error()}, advise("correct the file"))
	}
}

// propertiesOf lists what a configuration holds, if all of that is certain.
func (j *JVM) propertiesOf(c *call, source value) ([]conf.Property, error) {
	if _, followed := interp.NativeOf[*configuration](source); !followed {
		return nil, ErrUnknownResource
	}
	held := j.snapshot(c, source.Object())
	if held.Partial || slices.ContainsFunc(held.Settings, func(s job.Setting) bool { return s.Unsure || !s.Value.Known() }) {
		return nil, ErrUnknownResource
	}
	return held.Conf().Properties(), nil
}

// namedResource reads a resource from the class path. One that is not there is ignored.
func namedResource(c *call, loaderValue, nameValue value) ([]conf.Property, error) {
	name, named := nameValue.Text()
	loader, certain := interp.NativeOf[*link.Loader](loaderValue)
	if !named || !certain {
		return nil, ErrUnknownResource
	}
	if found := loader.Resources(name, c.VM().Java.Release); len(found) > 0 {
		return parseResource(jdkmodel.FileIn(found[0].Source, name))
	}
	return nil, nil
}

func parseResource(file jdkmodel.File) ([]conf.Property, error) {
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	return conf.Parse(file.Path, data)
}

func (j *JVM) addFile(o *object, path job.Text) error {
	state := stateOf(o)
	state.resources = append(slices.Clip(state.resources), path)
	properties, err := j.Host.Resource(path)
	state.extend(properties, err)
	return err
}

// extend adds a resource. After an error, any setting may be missing.
func (state *configuration) extend(properties []conf.Property, err error) {
	state.base, state.partial = state.base.Clone(), state.partial || err != nil
	state.base.Add(properties)
}
