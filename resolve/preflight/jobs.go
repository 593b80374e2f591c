package preflight

import (
	"cmp"
	"context"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/jar"
	"jarscan/resolve/request"
)

// Jobs reads the MapReduce drivers of the jar that options.Target names: all, or the one with a name
// or class. Nil args are unknown, and a value that comes from one is then a placeholder.
// It fails with the error of ctx once that is done.
func Jobs(ctx context.Context, options request.Options, program string, args []string) (*finding.Listing, error) {
	listing, err := jar.ReadJobs(ctx, options, program, args)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return listing.Result(options.ShowSecrets), nil
}
