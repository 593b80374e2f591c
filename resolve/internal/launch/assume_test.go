package launch

import (
	"testing"

	"jarscan/resolve/request"
)

func TestOptionsMoveAnAssumedRelease(t *testing.T) {
	runtime, err := Assume(&request.Request{}, 8)
	if err != nil {
		t.Fatal(err)
	}
	for option, want := range map[string]int{
		"--add-opens=java.base/java.nio=ALL-UNNAMED":   11,
		"-XX:+ZGenerational":                           21,
		"-XX:UseG1GC":                                  0,
		"-XX:+UseZGC":                                  17,
		"-XX:+UnlockExperimentalVMOptions -XX:+UseZGC": 11,
		"-XX:MaxRAMPercentage=75":                      11,
		"-XX:MaxRAMPercentage=75 -Xmx1gb":              11,
		"-XX:MaxRAMPercentage=175":                     0,
		"-XX:+UseG1GC -XX:+UseConcMarkSweepGC":         0,
		"-Xmx1gb":                                      0,
	} {
		if got := runtime.Later(ReadOptions(runtime.API, SplitOptions(option)).Drafts); got != want {
			t.Errorf("%s: got %d, want %d", option, got, want)
		}
	}
}
