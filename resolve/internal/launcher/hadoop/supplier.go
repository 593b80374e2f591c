package hadoop

import (
	"jarscan/jarscan"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// supplyClasses gives the client's class path, for a check of every class.
func supplyClasses(r *request.Request, job *jarscan.Source) (*launch.Supplied, error) {
	p, err := platform.Resolve(r, platform.Options{Job: job})
	if err != nil {
		return nil, err
	}
	supplied := &launch.Supplied{}
	usual := launch.UsualRelease
	if !p.None {
		supplied.Name = p.String()
		usual = p.UsualJava()
	}
	supplied.SelectJava = func(r *request.Request) (launch.Runtime, error) { return p.SelectJava(r, usual) }
	for _, e := range p.Client {
		if e.Source != nil {
			supplied.Entries = append(supplied.Entries, link.Entry{Source: e.Source, Origin: link.Origin{Why: e.Why}, Platform: true})
		} else if e.Err != nil {
			supplied.Findings = append(supplied.Findings, launch.Unreadable(e.Path, "part of the platform", e.Err))
		}
	}
	return supplied, nil
}
