package link

import (
	"errors"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// packaging is what a jar's manifest and signature files ask of the loader.
type packaging struct {
	manifest  *jarscan.Manifest
	signature signature
	// refusal is set if the JVM cannot read the manifest, and so loads nothing from the jar.
	refusal error
}

func (at Location) packaging() *packaging {
	if known, found := at.Loader.packagings.Load(at.Entry); found {
		return known.(*packaging)
	}
	p := &packaging{manifest: &jarscan.Manifest{}}
	if !at.Source.IsFolder() {
		manifest, err := at.Source.Manifest()
		if err == nil {
			p.manifest, p.signature = manifest, readSignature(at.Source, manifest)
		} else if errors.Is(err, jarscan.ErrBadManifest) {
			p.refusal = err
		}
	}
	at.Loader.packagings.Store(at.Entry, p)
	return p
}

func (p *packaging) seals(pkg string) bool {
	sealed := p.manifest.Sections[pkg+"/"].Get("Sealed")
	if sealed == "" {
		sealed = p.manifest.Get("Sealed")
	}
	return pkg != "" && strings.EqualFold(sealed, "true")
}

// checkPackaging makes the checks of URLClassLoader and ClassLoader on a class that they are about
// to define: its jar's signature holds, and its package keeps to one sealed jar and to one signer.
func (vm *VM) checkPackaging(at Location, name string) *Failure {
	own := at.packaging()
	switch {
	case own.refusal != nil:
		return namedFailure(DamagedClass, NoClassDefFoundError, at.Loader, name, own.refusal.Error())
	case own.signature.stale != "":
		failure := namedFailure(BrokenSignature, SecurityException, at.Loader, name, at.Source.Path+
			" has a signature that does not match its manifest; leave META-INF/*.SF, *.RSA, *.DSA and *.EC out when merging jars")
		failure.Subject = own.signature.stale
		return failure
	case own.tampered(at.Source, at.Source.ClassFile(name, vm.Java.Release)):
		return namedFailure(BrokenSignature, SecurityException, at.Loader, name, "it was changed after "+at.Source.Path+" was signed")
	}
	pkg := classfile.PackageOf(name)
	first, found := vm.packages[loadKey{at.Loader, pkg}]
	if !found {
		vm.packages[loadKey{at.Loader, pkg}] = at
	}
	if !found || first.Source == at.Source {
		return nil
	}
	other, spread := first.packaging(), "its package is in both "+first.Source.Path+" and "+at.Source.Path
	switch {
	case own.seals(pkg) || other.seals(pkg):
		return namedFailure(SplitPackage, SecurityException, at.Loader, name, spread+", and a manifest seals it")
	case own.signature.conflicts(other.signature):
		return namedFailure(SplitPackage, SecurityException, at.Loader, name, spread+", which are not signed alike")
	}
	return nil
}
