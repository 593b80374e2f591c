package artifacts

// OozieVersion is the release of Oozie that the tests run, and that the embedded facts come from.
const OozieVersion = "5.2.1"

// OozieJar returns the jar of one of Oozie's modules, such as "client".
func OozieJar(module string) (string, error) {
	return Jar("org.apache.oozie:oozie-" + module + ":" + OozieVersion)
}
