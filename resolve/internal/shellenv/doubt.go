package shellenv

import "strings"

// Doubt says why a variable's value could not be worked out. The zero Doubt is none.
type Doubt struct {
	Reason string
	// Exhausted says that the script passed a limit, so the doubt is not due to what it does.
	Exhausted bool
}

// storedLimit ends the Reason of an exhausted doubt in a snapshot. It is part of the file format.
const storedLimit = ", which is past jarscan's limit"

// StoredDoubt restores a doubt from its Reason, which is all that a snapshot keeps.
func StoredDoubt(reason string) Doubt {
	return Doubt{Reason: reason, Exhausted: strings.HasSuffix(reason, storedLimit)}
}
