package confmodel

import (
	"fmt"
	"strconv"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// convert gives a setting's text as the running getter returns it.
func convert(c *call, text job.Text, fallback value) value {
	_, result := classfile.SplitMethod(c.Method.Descriptor, nil)
	trimmed := strings.TrimSpace(string(text))
	switch {
	case result == names.PathType:
		return textmodel.NewPath(c, text)
	case result == names.StringType && c.Method.Name != "getTrimmed":
		return textmodel.String(c, text)
	case !text.Known():
		return interp.NonNull
	}
	switch result {
	case names.StringType:
		return c.String(trimmed)
	case "I", "J":
		return integerOf(c, trimmed)
	case "F", "D":
		if x, err := strconv.ParseFloat(strings.TrimRight(trimmed, "fFdD"), 64); err == nil {
			return interp.Convert(interp.Float(x), result[0])
		}
	case "Z":
		if isTrue := strings.EqualFold(trimmed, "true"); isTrue || strings.EqualFold(trimmed, "false") {
			return interp.Bool(isTrue)
		}
		return fallback
	case "Ljava/lang/Enum;":
		return constantOf(c, fallback, trimmed)
	case "[" + names.PathType:
		return textmodel.PathsOf(c, text)
	case "[I", names.ArgumentsType, "Ljava/util/Collection;":
		return listFrom(c, text, result, fallback)
	}
	return interp.NonNull
}

// integerOf reads a whole number as the running getter does.
func integerOf(c *call, text string) value {
	n, err := parseInteger(text, c.Method.Name == "getLongBytes")
	if isConverted := c.Method.Name == "getTimeDuration" && len(c.Args) > 4; err != nil || isConverted {
		return interp.Unknown
	}
	return interp.Number(n)
}

// failIfNoNumber catches a library that reads one of Hadoop's defaults as a plain number, though this release gives it a unit.
func failIfNoNumber(c *call, setting job.Setting) {
	isPlain := c.Method.Name == "getInt" || c.Method.Name == "getLong"
	if !isPlain || !strings.HasSuffix(setting.Origin.File, "-default.xml") || hasVariable(setting.Value) {
		return
	}
	if _, err := parseInteger(strings.TrimSpace(string(setting.Value)), false); err != nil {
		c.Fail(&link.Failure{
			Kind: failurekind.MismatchedVersion, Throws: "java/lang/NumberFormatException", Subject: setting.Key,
			Class: names.Configuration, Loader: c.Method.Class.Loader,
			Detail: fmt.Sprintf("the code reads it as a plain number, and this Hadoop's default is %q", setting.Value),
		})
	}
}

// parseInteger reads a decimal or 0x number; or a size, which may end in k, m, g and so on.
func parseInteger(text string, isSize bool) (int64, error) {
	text = strings.ToLower(text)
	base := 10
	shift := 0
	if digits := strings.TrimRight(text, "kmgtpe"); isSize && len(digits) == len(text)-1 {
		text, shift = digits, 10*(1+strings.Index("kmgtpe", text[len(digits):]))
	} else if !isSize && strings.HasPrefix(strings.TrimPrefix(text, "-"), "0x") {
		base = 0
	}
	n, err := strconv.ParseInt(text, base, 64)
	return n << shift, err
}

// constantOf finds a constant by name, in the enum that sibling belongs to.
func constantOf(c *call, sibling value, name string) value {
	if o := sibling.Object(); o != nil {
		if constant := o.Class.FindField(name, "L"+o.Class.Name+";"); constant != nil {
			return c.Static(constant)
		}
	}
	return interp.NonNull
}

// listFrom splits a value at its commas into an array or a collection, as the descriptor result asks.
func listFrom(c *call, text job.Text, result string, fallback value) value {
	words := strings.FieldsFunc(string(text), func(r rune) bool { return r == ',' })
	if result == "[I" || strings.Contains(c.Method.Name, "Trimmed") {
		words = conf.Split(string(text))
	} else if len(words) == 0 && c.Method.Name == "getStrings" && len(c.Args) == 2 {
		return fallback
	}
	items := make([]value, len(words))
	for i, word := range words {
		items[i] = c.String(word)
		if result == "[I" {
			items[i] = integerOf(c, word)
		}
	}
	if result[0] == '[' {
		return c.Array(c.VM().JDK(result), items...)
	}
	return jdkmodel.NewList(c, items...)
}
