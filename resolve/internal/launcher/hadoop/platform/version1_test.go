package platform_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

// Users keep their snapshots, so testdata/version1.snapshot must open for good. Never regenerate it.
func TestVersion1StillOpens(t *testing.T) {
	p := must(resolve(request.Options{Platform: "testdata/version1.snapshot"}))
	c := must(p.Conf())
	framework, _ := c.Property("mapreduce.framework.name")

	expect(t, []any{p.Version, p.Java, p.Env}, []any{"3.3.6", 11, map[string]string{"HADOOP_USER_CLASSPATH_FIRST": "true"}})
	expect(t, framework, conf.Property{
		Key: "mapreduce.framework.name", Value: "yarn", Final: true,
		Origin: conf.Origin{File: "/opt/hadoop/etc/hadoop/mapred-site.xml", Line: 2},
	})
	expect(t, names(p.Client), "hadoop bad.jar? guava.jar hadoop-common-3.3.6.jar hadoop-mapreduce.jar sample.jar hadoop-yarn.jar")
	expect(t, names(p.Container(c)), "hadoop hadoop-common-3.3.6.jar bad.jar? guava.jar hadoop-yarn.jar hadoop-mapreduce.jar sample.jar")
	expect(t, names(p.UserClassPath([]platform.Entry{{Path: "mine.jar"}})), "mine.jar tez.jar")
	expect(t, p.UserClassPath(nil)[0].Kind, platform.OnHadoopClassPath)
	expect(t, must(p.UserClassPath(nil)[0].Source.Providers("a.Service")), []string{"a.Provider"})

	classes := sha256.New()
	for _, source := range slices.Concat(p.Sources(), []*jarscan.Source{p.Sharelib["oozie"][0].Source}) {
		for _, name := range source.ClassNames(25) {
			expect(t, must(source.Class(name, 25)).Name, name)
			classes.Write(must(source.Read(name + ".class")))
		}
	}
	expect(t, fmt.Sprintf("%.8x", classes.Sum(nil)), "c2960401b48beb57")
}
