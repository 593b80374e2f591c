package platform

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/request"
)

// resources are the files that a job's Configuration loads from the class path, in order.
var resources = []string{
	"core-default.xml", "core-site.xml", "mapred-default.xml", "mapred-site.xml",
	"yarn-default.xml", "yarn-site.xml", "hdfs-default.xml", "hdfs-site.xml",
}

// loadConf arranges for the configuration to be read when it is first wanted.
// The assumed properties replace those of the default files.
func (p *Platform) loadConf(r *request.Request, assumed []conf.Property) {
	p.conf = sync.OnceValues(func() (*conf.Configuration, error) {
		files, err := readResources(hadoopsOwn(p.Client))
		mapredSite := slices.Index(resources, "mapred-site.xml")
		files[mapredSite] = slices.Concat(assumed, files[mapredSite])
		return p.newConf(r, slices.Concat(files...)), err
	})
}

func (p *Platform) newConf(r *request.Request, properties []conf.Property) *conf.Configuration {
	c := conf.New()
	c.Add(properties)
	if p.AtLeast(3, 0) {
		c.Getenv = r.Getenv
	}
	return c
}

// readResources gives the properties of each resource, from the first source that has it.
func readResources(sources []*jarscan.Source) ([][]conf.Property, error) {
	files, errs := make([][]conf.Property, len(resources)), make([]error, len(resources))
	parallel.For(len(resources), func(i int) {
		if at := slices.IndexFunc(sources, func(s *jarscan.Source) bool { return s.Has(resources[i]) }); at >= 0 {
			files[i], errs[i] = readResource(sources[at], resources[i])
		}
	})
	return files, errors.Join(errs...)
}

func readResource(source *jarscan.Source, name string) ([]conf.Property, error) {
	if source.IsFolder() {
		return conf.ParseFile(source.PathOf(name))
	}
	data, err := source.Read(name)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(name, "-default.xml") {
		return conf.Parse(source.PathOf(name), data)
	}
	properties, err := conf.Parse(source.PathOf(name), withoutDescriptions(data))
	for i := range properties {
		properties[i].Origin = conf.Origin{File: name}
	}
	return properties, err
}

// withoutDescriptions cuts out most of a default file far faster than the XML decoder skips it.
func withoutDescriptions(data []byte) []byte {
	var kept []byte
	for {
		before, rest, _ := bytes.Cut(data, []byte("<description>"))
		_, after, closed := bytes.Cut(rest, []byte("</description>"))
		if !closed {
			return append(kept, data...)
		}
		kept, data = append(kept, before...), after
	}
}
