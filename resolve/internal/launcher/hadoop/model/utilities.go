package model

import (
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
)

// addUtilities models StringUtils, through which drivers pass the values that decide a job.
func (j *JVM) addUtilities(m interp.Models) {
	const texts = names.Hadoop + "util/StringUtils"
	m.Add(texts, "toLowerCase toUpperCase", func(c *call) value { return c.CallMethod(c.Arg(0), c.Method.Name, "()"+names.StringType) })
	m.Add(texts, "split getStrings getTrimmedStrings", func(c *call) value {
		// They differ only over spaces, escapes and empty items.
		list, known := c.Arg(0).Text()
		if items := job.Text(list).Split(","); known && len(c.Args) == 1 && list != "" && string(textmodel.Join(items, ",")) == list && !strings.ContainsAny(list, "\\\n") {
			return textmodel.Strings(c, items)
		}
		return interp.Unknown
	})
	m.Add(texts, "join", func(c *call) value {
		array := c.Arg(1)
		if !strings.HasPrefix(c.ArgType(1), "[") {
			array = c.CallMethod(array, "toArray", "()[Ljava/lang/Object;")
		}
		if items, known := j.texts.Words(c, array); known {
			return textmodel.String(c, textmodel.Join(items, string(j.texts.Arg(c, 0))))
		}
		return interp.NonNull
	})
}
