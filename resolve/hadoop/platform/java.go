package platform

import (
	"jarscan/resolve/java"
	"jarscan/resolve/request"
)

// SelectJava picks the release that the platform runs on. Usual serves where nothing tells.
func (p *Platform) SelectJava(r *request.Request, usual int) (java.Runtime, error) {
	if p.BuiltIn && p.Java == 0 {
		return java.Assume(r, p.UsualJava())
	}
	return java.Select(r, java.Choice{Release: p.Java, From: p.javaFrom}, usual)
}
