package link

import (
	"cmp"
	"errors"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// packaging is what a jar's directory, manifest and signature files ask of the loader.
type packaging struct {
	manifest  *jarscan.Manifest
	signature signature
	// badJar is set if the JVM cannot open the jar, and so looks further along the path.
	badJar error
	// badManifest is set if the JVM finds the jar's classes, and cannot define their packages.
	badManifest error
}

func (vm *VM) packagingOf(at Location) *packaging {
	if known, found := at.Loader.packagings.Load(at.Entry); found {
		return known.(*packaging)
	}
	p := &packaging{manifest: &jarscan.Manifest{}}
	// HotSpot reads the boot class path itself, and heeds none of this.
	if !at.Source.IsFolder() && !at.Loader.Bootstrap {
		p.badJar = at.Source.RefusedBy(vm.Java.Release)
		manifest, err := at.Source.ManifestOn(vm.Java.Release)
		if err == nil {
			p.manifest = manifest
			p.signature = readSignature(at.Source, manifest)
		} else if errors.Is(err, jarscan.ErrBadManifest) {
			p.badManifest = err
		}
	}
	at.Loader.packagings.Store(at.Entry, p)
	return p
}

// skipRefused drops the leading copies whose jars the JVM cannot open, and says why it dropped the last.
func (vm *VM) skipRefused(copies []Location) (rest []Location, refusal error) {
	for i, at := range copies {
		if refusal = vm.packagingOf(at).badJar; refusal == nil {
			return copies[i:], nil
		}
	}
	return nil, refusal
}

func (p *packaging) seals(pkg string) bool {
	sealed := cmp.Or(p.manifest.Sections[pkg+"/"].Get("Sealed"), p.manifest.Get("Sealed"))
	return pkg != "" && strings.EqualFold(sealed, "true")
}

// tampered reports whether a signed file differs from the digest in the manifest.
func (p *packaging) tampered(source *jarscan.Source, file string) bool {
	content, err := source.Read(file)
	_, matches := checkDigest(p.manifest.Sections[file], "-Digest", content)
	return err == nil && !matches
}

// A packageSource is what the classes of one package must agree on.
type packageSource struct {
	*packaging
	source  *jarscan.Source
	signers string
}

// checkPackaging makes the checks of URLClassLoader and ClassLoader on a class that they are about
// to define: its jar's signature holds, and its package keeps to one sealed jar and to one signer.
func (vm *VM) checkPackaging(at Location, name string) *Failure {
	own := packageSource{packaging: vm.packagingOf(at), source: at.Source}
	file := ""
	if own.signature.signers != nil {
		file = at.Source.ClassFile(name, vm.Java.Release)
		own.signers = own.signature.signersOf(file)
	}
	switch {
	case own.badManifest != nil:
		return namedFailure(DamagedClass, NoClassDefFoundError, at.Loader, name, own.badManifest.Error())
	case own.signature.stale != "":
		failure := namedFailure(BrokenSignature, SecurityException, at.Loader, name, at.Source.Path+
			" has a signature that does not match its manifest; leave META-INF/*.SF, *.RSA, *.DSA and *.EC out when merging jars")
		failure.Subject = own.signature.stale
		return failure
	case own.signers != "" && own.tampered(at.Source, file):
		return namedFailure(BrokenSignature, SecurityException, at.Loader, name, "it was changed after "+at.Source.Path+" was signed")
	}
	key := loadKey{at.Loader, classfile.PackageOf(name)}
	first, found := vm.packages[key]
	if !found {
		vm.packages[key] = own
	} else if clash := first.clash(own, key.name); clash != "" {
		return namedFailure(SplitPackage, SecurityException, at.Loader, name, clash)
	}
	return nil
}

// clash says why a package cannot have classes of both sources. It is empty if it can.
func (o packageSource) clash(other packageSource, pkg string) string {
	if o == other {
		return ""
	}
	spread := "its package is in both " + o.source.Path + " and " + other.source.Path
	switch {
	case o.source != other.source && (o.seals(pkg) || other.seals(pkg)):
		return spread + ", and a manifest seals it"
	case o.signers == other.signers || o.signature.unknown || other.signature.unknown:
		return ""
	case o.source == other.source:
		return "classes were added to its package after " + o.source.Path + " was signed"
	}
	return spread + ", which are not signed alike"
}
