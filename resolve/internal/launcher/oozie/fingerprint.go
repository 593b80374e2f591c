package oozie

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// fingerprint is the same for actions that load the same classes, such as those that differ only in
// the data that they work on.
func (s *shippedAction) fingerprint() string {
	var key strings.Builder
	fmt.Fprintln(&key, s.Body.Name, s.Workflow.Folder, s.Fallback, s.Partial)
	for _, jar := range slices.Concat(s.jars, s.launcherShared, s.childShared) {
		key.WriteString(jar.Source.Path + "\n")
	}
	for _, p := range slices.Concat(s.streamingSettings(), s.Conf) {
		key.WriteString(p.Key + "=" + settingFingerprint(p) + "\n")
	}
	for _, n := range s.Body.Children {
		if n.Name != "prepare" && n.Name != "name" {
			key.WriteString(n.Name + "=" + valueFingerprint(n.Text) + "\n")
		}
	}
	return key.String()
}

// launcherFingerprint is the same for actions whose launchers start one tool on one class path.
func (s *shippedAction) launcherFingerprint() string {
	var key strings.Builder
	fmt.Fprintln(&key, s.kind(), s.Fallback, s.Partial, s.shippedComeFirst(), s.Setting(launcherMainKey).Value)
	for _, jar := range s.launcherJars {
		key.WriteString(jar.Source.Path + "\n")
	}
	return key.String()
}

// settingFingerprint is as much of a value as can decide which classes are loaded.
func settingFingerprint(p conf.Property) string {
	key := conf.Canonical(p.Key)
	part, isReduced := job.Fingerprint(key, job.Text(p.Value))
	if isReduced || slices.Contains([]string{job.CacheFiles, job.CacheArchives, job.ClassPathFiles, job.ClassPathArchives}, key) {
		return string(part)
	}
	value := valueFingerprint(p.Value)
	if _, err := strconv.Atoi(value); err != nil && !strings.Contains(value, ".") && !strings.Contains(p.Key, "class") {
		return strings.TrimRight(value, "0123456789") // such as step-1 and step-2
	}
	return value
}

// valueFingerprint leaves of a path to data only its scheme, and of a number whether it is 0, 1 or more.
func valueFingerprint(value string) string {
	if n, err := strconv.Atoi(value); err == nil {
		return strconv.Itoa(min(n, 2))
	}
	isPath := strings.HasPrefix(value, "/") || strings.Contains(value, ":/")
	if isPath && !strings.ContainsAny(value, ",; ") && !strings.Contains(value, ".jar") {
		return job.Text(value).Scheme() + "/"
	}
	return value
}
