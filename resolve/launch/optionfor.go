package launch

import (
	"jarscan/classfile"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// OptionFor is the --add-opens, --add-exports or --add-modules that may cure a finding, or empty.
func OptionFor(api *jdk.API, f *engine.Draft) string {
	if f.Need == nil || !api.HasClass(f.Need.Class) {
		return ""
	}
	pkg := classfile.PackageOf(f.Need.Class)
	switch module := api.Module(pkg); {
	case module == nil:
	case f.Throws == classfile.BinaryName(link.InaccessibleObjectException):
		return "--add-opens=" + module.Name + "/" + classfile.BinaryName(pkg) + "=ALL-UNNAMED"
	case f.Rule == string(link.IllegalAccess) && !module.Exports(pkg):
		return "--add-exports=" + module.Name + "/" + classfile.BinaryName(pkg) + "=ALL-UNNAMED"
	case f.Rule == string(link.MissingClass) && !module.Default:
		return "--add-modules=" + module.Name
	}
	return ""
}
