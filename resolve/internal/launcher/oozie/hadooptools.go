package oozie

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	hadooptool "jarscan/resolve/internal/launcher/hadoop/tool"
)

// The kinds of action that run one of Hadoop's tools.
const (
	distCpJob    = "distcp"
	streamingJob = "streaming"
)

// withTool presumes the tool's jar, unless both the sharelib and Hadoop are at hand.
func (s *shippedAction) withTool(by hadoop.Submitter, t *hadooptool.Tool) hadoop.Submitter {
	by.HasUnseenJars = !s.sharelib.isKnown()
	return s.cluster.WithTool(by, t, by.HasUnseenJars || !s.cluster.Platform.Installed)
}

// checkDistCp is DistcpMain, which runs DistCp on the action's configuration.
func (s *shippedAction) checkDistCp(a *engine.Analysis) {
	args := slices.Concat([]job.Text{"-conf", actionPath}, s.arguments())
	s.checkDriver(a, s.withTool(s.submitter(a, s.at()), hadooptool.DistCp), hadooptool.DistCp.Main, args)
}

// streamingSettings are what StreamingMain sets before it copies the action's configuration.
func (s *shippedAction) streamingSettings() (all []conf.Property) {
	streaming := s.Body.Child(streamingJob)
	if streaming == nil {
		return nil
	}
	for _, pair := range [][2]string{
		{job.Old.Mapper, hadooptool.StreamingPackage + "PipeMapper"}, {job.Old.Reducer, hadooptool.StreamingPackage + "PipeReducer"},
		{job.MapRunner, hadooptool.StreamingPackage + "PipeMapRunner"},
		{job.Old.InputFormat, job.Old.Format("input", "TextInputFormat")}, {job.Old.OutputFormat, job.Old.Format("output", "TextOutputFormat")},
		{job.OutputKey, names.TextWritable}, {job.OutputValue, names.TextWritable},
	} {
		all = append(all, conf.Property{Key: pair[0], Value: string(names.Binary(pair[1])), Origin: streaming.Origin})
	}
	if reader := streaming.Child("record-reader"); reader != nil {
		value := withHoles(strings.TrimSpace(reader.Text), reader.Name)
		all = append(all, conf.Property{Key: hadooptool.RecordReaderKey, Value: string(value), Origin: reader.Origin})
	}
	return all
}
