package preflight

import (
	"cmp"
	"context"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/capture"
	"jarscan/resolve/internal/launcher/oozie/generate"
	"jarscan/resolve/request"
)

// Pending is files that have been made in memory. Making them is slow and writing them is quick, so
// a program needs to hold off signals only during [Pending.Save].
type Pending[T any] struct {
	// Result describes the files.
	Result *T
	save   func(context.Context) error
}

// Save writes the files. If it fails, or ctx ends first, the disk is left as it was.
func (p *Pending[T]) Save(ctx context.Context) error { return p.save(ctx) }

// PrepareSnapshot captures the Hadoop and Spark that options name, or that the environment points to,
// for the file at path. The options need no Target or Command.
// It fails with the error of ctx once that is done.
func PrepareSnapshot(ctx context.Context, path string, options request.Options) (*Pending[finding.Snapshot], error) {
	captured, err := capture.Prepare(ctx, path, options, launchers)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return &Pending[finding.Snapshot]{Result: request.Hide(options.FindSecrets(), &captured.Snapshot), save: captured.Save}, nil
}

// PrepareApplication generates an Oozie application for a MapReduce program. Once it is saved,
// [Check] takes its folder as a target. It fails with the error of ctx once that is done.
func PrepareApplication(ctx context.Context, options request.Application) (*Pending[finding.Application], error) {
	output, err := generate.Prepare(ctx, options)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return &Pending[finding.Application]{Result: output.Description, save: output.Save}, nil
}
