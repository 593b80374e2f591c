package java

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
		"--add-opens=java.base/java.nio=ALL-UNNAMED": 11,
		"-XX:+ZGenerational":                         21,
		"-XX:UseG1GC":                                0,
		"-Xmx1gb":                                    0,
	} {
		if got := runtime.Later(ReadOptions(runtime.API, []string{option}).Findings); got != want {
			t.Errorf("%s: got %d, want %d", option, got, want)
		}
	}
}
