package platform

import (
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/request"
)

// SelectJava picks the release that the platform runs on. Usual serves where nothing tells.
func (p *Platform) SelectJava(r *request.Request, usual int) (launch.Runtime, error) {
	if p.BuiltIn && p.Java == 0 {
		return launch.Assume(r, p.UsualJava())
	}
	return launch.Select(r, launch.Choice{Release: p.Java, From: p.javaFrom}, usual)
}
