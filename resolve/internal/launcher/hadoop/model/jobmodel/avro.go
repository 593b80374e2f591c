package jobmodel

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

const (
	avro        = "org/apache/avro/"
	schemaClass = avro + "Schema"

	arrayFormat = `{"type":"array","items":%s}`
	mapFormat   = `{"type":"map","values":%s}`
	pairFormat  = `{"type":"record","name":"Pair","namespace":"org.apache.avro.mapred","fields":[` +
		`{"name":"key","type":%s,"doc":""},{"name":"value","type":%s,"doc":"","order":"ignore"}]}`
)

// schema is the Native of an Avro Schema: JSON from which a task parses an equal one.
type schema string

// schemas follows Avro's schemas from a constant to the text that AvroJob stores, where Avro is the platform's.
type schemas struct {
	// usedParsers have seen a schema, whose names the next one may use without defining them.
	usedParsers map[*object]bool
	// edited says that some schema has been changed. It may be a part of any other.
	edited bool
}

func (j *jobs) addSchemas(m interp.Models) {
	s := &schemas{usedParsers: map[*object]bool{}}
	m.Add(schemaClass, "parse", s.making(func(c *call) (schema, bool) { return j.parseSchema(c, 0) }))
	m.Add(schemaClass+"$Parser", "parse addTypes", s.making(func(c *call) (schema, bool) {
		parser := c.Arg(0).Object()
		if parser == nil || s.usedParsers[parser] {
			return "", false
		}
		s.usedParsers[parser] = true
		return j.parseSchema(c, 1)
	}))
	m.Add(schemaClass, "create", s.making(func(c *call) (schema, bool) {
		name, known := c.CallMethod(c.Arg(0), "name", "()Ljava/lang/String;").Text()
		return schema(`"` + strings.ToLower(name) + `"`), known
	}))
	m.Add(schemaClass, "createArray", s.composing(arrayFormat))
	m.Add(schemaClass, "createMap", s.composing(mapFormat))
	m.Add(avro+"mapred/Pair", "getPairSchema", s.composing(pairFormat))
	m.Add(schemaClass+" "+avro+"JsonProperties "+schemaClass+"$Field "+avro+"generic/GenericData "+avro+"LogicalType",
		"addProp addAlias setStringType addToSchema", func(c *call) value {
			s.edited = s.edited || !c.IsSpeculative()
			return c.Proceed()
		})
	m.Add(schemaClass, "toString", func(c *call) value {
		if text, known := interp.NativeOf[schema](c.Arg(0)); known && !s.edited && len(c.Args) == 1 {
			return c.String(string(text))
		}
		return c.Proceed()
	})
}

// making models a method that gives a schema, whose text may be known.
func (s *schemas) making(text func(*call) (schema, bool)) interp.Model {
	return func(c *call) value {
		class := modelkit.Load(c, schemaClass)
		if class == nil || !c.IsOpaque(class) {
			return c.Proceed()
		}
		made, known := text(c)
		if result := c.Proceed(); !known {
			return result
		}
		return c.NewObject(class, made).Value()
	}
}

// composing models a method that makes a schema of those that are its arguments.
func (s *schemas) composing(format string) interp.Model {
	return s.making(func(c *call) (schema, bool) {
		parts := make([]schema, len(c.Args))
		for i, arg := range c.Args {
			parts[i], _ = interp.NativeOf[schema](arg) // no text is no JSON
		}
		if len(parts) != strings.Count(format, "%s") {
			return "", false
		}
		return compose(format, parts)
	})
}

// parseSchema reads the text that starts at argument i: a file, or a string and perhaps more.
func (j *jobs) parseSchema(c *call, i int) (schema, bool) {
	var text []byte
	file, isFile := interp.NativeOf[jdkmodel.File](c.Arg(i))
	if c.ArgType(i) == "L"+names.File+";" {
		file, isFile = j.configs.LocalFile(j.texts.Arg(c, i))
	}
	if isFile {
		text, _ = file.Read() // no text is no JSON
	} else {
		parts := []value{c.Arg(i)}
		if strings.HasPrefix(c.ArgType(i+1), "[") {
			more, known := c.Elements(c.Arg(i + 1))
			if !known {
				return "", false
			}
			parts = append(parts, more...)
		}
		for _, part := range parts {
			piece, known := part.Text()
			if !known {
				return "", false
			}
			text = append(text, piece...)
		}
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, text)
	return schema(compact.String()), err == nil
}

// compose puts schemas into another. It gives up where that would define a name twice, or lend one a namespace.
func compose(format string, parts []schema) (schema, bool) {
	var texts []any
	var defined []string
	for _, text := range parts {
		var tree any
		if json.Unmarshal([]byte(text), &tree) != nil {
			return "", false
		}
		texts = append(texts, text)
		defined = appendNames(defined, tree, "")
	}
	slices.Sort(defined)
	lacksNamespace := slices.ContainsFunc(defined, func(name string) bool { return name[0] == '.' })
	if lacksNamespace && format == pairFormat || len(slices.Compact(slices.Clone(defined))) < len(defined) {
		return "", false
	}
	return schema(fmt.Sprintf(format, texts...)), true
}

// appendNames lists the full names that a schema defines. One without a namespace starts with a dot.
func appendNames(defined []string, tree any, namespace string) []string {
	switch node := tree.(type) {
	case []any:
		for _, item := range node {
			defined = appendNames(defined, item, namespace)
		}
	case map[string]any:
		name, _ := node["name"].(string)
		if kind, _ := node["type"].(string); slices.Contains([]string{"record", "error", "enum", "fixed"}, kind) {
			if own, given := node["namespace"].(string); given {
				namespace = own
			}
			if dot := strings.LastIndex(name, "."); dot >= 0 {
				namespace, name = name[:dot], name[dot+1:]
			}
			defined = append(defined, namespace+"."+name)
		}
		for _, key := range []string{"type", "fields", "items", "values"} {
			defined = appendNames(defined, node[key], namespace)
		}
	}
	return defined
}
