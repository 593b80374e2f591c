package cases

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

func TestExcerpt(t *testing.T) {
	output := "INFO starting\n\tat a.Noise.run\n" +
		"java.io.IOException: /home/me/.cache/jarscan-cases/hadoop-dist-3.3.6/a.jar\n\tat a\n\tat b\n\tat c\n\tat d\n\tat e\n" +
		"Error: twice\nError: twice\n\tat f\n"
	want := "java.io.IOException: /opt/hadoop-3.3.6/a.jar\n\tat a\n\tat b\n\tat c\n\tat d\nError: twice\n"
	if diff := cmp.Diff(want, excerpt(output)); diff != "" {
		t.Error(diff)
	}
}

func TestRecordedOutputIsReadBack(t *testing.T) {
	const line, output = "fail 8 Error a.B :: hadoop jar a.jar", "Error: new\n\tat a.B\n"
	text := withOutput("on 2.7.3 yarn\n"+line+"\n> old\npass 8 :: hadoop jar b.jar\n", line, output)
	c, err := parse("sample", txtar.Parse([]byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	launches, err := c.Launches(".")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, l := range launches {
		got = append(got, l.Hadoop+" "+l.Output)
	}
	if diff := cmp.Diff([]string{"2.7.3 " + output, "yarn " + output, "2.7.3 ", "yarn "}, got); diff != "" {
		t.Error(diff)
	}
}
