// Package optionmodel models the libraries with which programs read their own options: Commons CLI,
// JOpt Simple, and args4j, JCommander and picocli, which fill annotated fields.
//
// Each model describes the program's options as a [grammar], and one reader splits the command line by it.
// The reader knows only the forms on which all releases of a library agree. For any other line, such as one
// with an abbreviation or one that the library would refuse, the values are unknown.
package optionmodel

import (
	"sync"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
)

type (
	call  = interp.Call
	value = interp.Value
)

const (
	objectType = "Ljava/lang/Object;"
	stringType = "Ljava/lang/String;"
	wordsType  = "[" + stringType
)

// Models serve any copy of their libraries, since code that works by reflection cannot be followed.
var Models = sync.OnceValue(func() interp.Models {
	m := interp.Models{}
	addArgs4j(m)
	addJCommander(m)
	addPicocli(m)
	addJOpt(m)
	m.Add(knownlibs.BeanUtils, "populate setProperty copyProperty copyProperties", func(c *call) value {
		c.InvalidateFields(c.Arg(0))
		return c.Proceed()
	})
	return m
})

// OpaqueModels serve only a copy whose code is not followed.
var OpaqueModels = sync.OnceValue(func() interp.Models {
	m := interp.Models{}
	addCLI(m)
	return m
})
