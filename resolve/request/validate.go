package request

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Validate refuses what an unset variable leaves behind: a blank value, or an empty one in a list.
// Either could stand for the working folder, and let a launch pass on jars that it does not have.
func (o Options) Validate() error {
	for _, option := range []struct {
		name  string
		blank bool
	}{
		{"the target", isSetToBlank(o.Target)},
		{"platform", isSetToBlank(o.Platform)},
		{"platform-cp", isSetToBlank(strings.ReplaceAll(o.PlatformClassPath, string(filepath.ListSeparator), " "))},
		{"main", isSetToBlank(o.Main)},
		{"sharelib", isSetToBlank(o.Sharelib)},
		{"lib", slices.ContainsFunc(o.Libs, isBlank)},
		{"own", slices.ContainsFunc(o.Own, isBlank)},
	} {
		if option.blank {
			return fmt.Errorf("%s has an empty value", option.name)
		}
	}
	if o.Fetch && o.Offline {
		return errors.New("fetch does not go with offline, which contacts nothing")
	}
	for _, mapping := range o.Map {
		if at := strings.LastIndex(mapping, "="); at < 0 || isBlank(mapping[:at]) || isBlank(mapping[at+1:]) {
			return errors.New("map takes REMOTE=LOCAL, and neither may be empty")
		}
	}
	return nil
}

func isBlank(value string) bool { return strings.TrimSpace(value) == "" }

func isSetToBlank(value string) bool { return value != "" && isBlank(value) }
