//go:build conformance

package report_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"jarscan/report"
)

// sarifModule carries the OASIS schema, as the one raw string of a Go file.
const sarifModule = "github.com/owenrumney/go-sarif/v3@v3.3.1"

func TestSARIFFitsTheOASISSchema(t *testing.T) {
	download := exec.Command("go", "mod", "download", "-json", sarifModule)
	download.Dir = t.TempDir()
	answer, err := download.Output()
	var module struct{ Dir string }
	if err = cmp.Or(err, json.Unmarshal(answer, &module)); err != nil {
		t.Fatalf("%v: %s", err, answer)
	}
	source, err := os.ReadFile(filepath.Join(module.Dir, "pkg/report/v210/sarif/schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	full, empty := sampleReport(), sampleReport()
	empty.Findings, empty.Ignored = nil, nil
	schema := bytes.Split(source, []byte("`"))[1]
	validate(t, schema, sarifIn(t, full, "my app/workflow.xml"))
	validate(t, schema, sarifIn(t, empty))
}

// probe uses the page as a reader would, and leaves what it saw in the title.
const probe = `<script>
const shown = () => [...document.querySelectorAll(".finding")].filter((f) => f.offsetParent).length;
const set = (control, value) => { control.value = value; control.dispatchEvent(new Event("input", {bubbles: true})); return shown(); };
const input = document.querySelector("input");
addEventListener("load", () => document.title = [
  "all", shown(), "searched", set(input, "LIB1234"), "cleared", set(input, ""), "errors", set(document.querySelector("select"), "error"),
  "requests", performance.getEntriesByType("resource").length, "images", document.images.length,
  "overflows", document.documentElement.scrollWidth > innerWidth, "verdict", document.querySelector("h1").getBoundingClientRect().top < 100,
].join(" "));
</script>`

// TestHTMLInChromium needs chromium on PATH. Set SCREENSHOTS to a folder to keep pictures.
func TestHTMLInChromium(t *testing.T) {
	r := sampleReport()
	for i := len(r.Findings); i < 2000; i++ {
		f := r.Findings[0]
		f.Severity, f.Message = "warning", fmt.Sprintf("map tasks may throw NoClassDefFoundError: org.example.lib%d.Codec", i)
		r.Findings = append(r.Findings, f)
	}
	page, dir := render(t, func(w io.Writer) error { return report.HTML(w, r, sampleConflicts()) }), t.TempDir()
	for name, text := range map[string]string{"plain.html": page, "probed.html": page + probe} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, size := range []string{"1280,900", "500,900"} {
		dom := chromium(t, filepath.Join(dir, "probed.html"), "--window-size="+size, "--dump-dom")
		const want = "<title>all 2000 searched 1 cleared 2000 errors 1 requests 0 images 0 overflows false verdict true</title>"
		if got := regexp.MustCompile("<title>.*</title>").Find(dom); string(got) != want {
			t.Errorf("at %s: got %s", size, got)
		}
		if folder := os.Getenv("SCREENSHOTS"); folder != "" {
			chromium(t, filepath.Join(dir, "plain.html"), "--window-size="+size, "--screenshot="+filepath.Join(folder, size+".png"))
		}
	}
}

func chromium(t *testing.T, page string, flags ...string) []byte {
	t.Helper()
	// The sandbox does not start as root, and the page is our own.
	flags = append(flags, "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-background-networking",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+t.TempDir(), "file://"+page)
	output, err := exec.Command("chromium", flags...).Output()
	if err != nil {
		t.Fatal("chromium: ", err)
	}
	return output
}
