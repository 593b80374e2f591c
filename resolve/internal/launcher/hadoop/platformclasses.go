package hadoop

import (
	"jarscan/jarscan"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// provideClasses gives the client's class path, for a check of every class.
func provideClasses(r *request.Request, job *jarscan.Source) (*launch.ProvidedClasses, error) {
	p, err := platform.Resolve(r, platform.Options{Job: job})
	if err != nil {
		return nil, err
	}
	provided := &launch.ProvidedClasses{}
	usual := launch.UsualRelease
	if !p.None {
		provided.Name = p.String()
		usual = p.UsualJava()
	}
	provided.SelectJava = func(r *request.Request) (launch.Runtime, error) { return p.SelectJava(r, usual) }
	for _, e := range p.Client {
		if e.Source != nil {
			provided.Entries = append(provided.Entries, link.Entry{Source: e.Source, Origin: link.Origin{Why: e.Why}, Platform: true})
		} else if e.Err != nil {
			provided.Drafts = append(provided.Drafts, launch.Unreadable(e.Path, link.Origin{Why: "part of the platform"}, e.Err))
		}
	}
	return provided, nil
}
