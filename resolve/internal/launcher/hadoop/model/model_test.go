package model

import (
	"testing"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// The models as a whole are held to real runs, by the hadoop-* and yarn-* cases. These are their pure parts.

func TestChooseAPI(t *testing.T) {
	for name, tt := range map[string]struct {
		submitter       *job.API
		settings        []job.Setting
		mapper, reducer *job.API
	}{
		"Job":                    {job.New, nil, job.New, job.New},
		"JobClient":              {job.Old, nil, job.Old, job.Old},
		"Job with an old mapper": {job.New, []job.Setting{{Key: job.Old.Mapper, Value: "a.B"}}, job.Old, job.New},
		"JobClient, switched":    {job.Old, []job.Setting{{Key: job.NewMapper, Value: "true"}}, job.New, job.Old},
	} {
		submitted := &job.Job{Base: conf.New(), Settings: tt.settings}
		if chooseAPI(submitted, tt.submitter); submitted.MapAPI() != tt.mapper || submitted.ReduceAPI() != tt.reducer {
			t.Errorf("%s: maps in the %s API and reduces in the %s", name, submitted.MapAPI().Name, submitted.ReduceAPI().Name)
		}
	}
}
