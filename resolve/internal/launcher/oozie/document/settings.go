package document

import "errors"

// CheckSettings finds what Hadoop allows in a file of settings, and Oozie does not: a DOCTYPE, or
// a stray element, even an XInclude. An error is a [*SyntaxError]. Other flaws are left to [conf.Parse].
func CheckSettings(file string, data []byte) error {
	text, _ := Decode(data)
	root, err := ParseXML(file, text)
	if syntax, found := errors.AsType[*SyntaxError](err); found && syntax.Complaint == noDoctype {
		return err
	}
	if root == nil {
		return nil
	}
	return checkElements(&Node{Children: []*Node{root}})
}

func checkElements(parent *Node) error {
	for _, n := range parent.Children {
		if n.Name == "configuration" {
			if err := checkElements(n); err != nil {
				return err
			}
		} else if n.Name != "property" {
			return &SyntaxError{n.Origin, "Oozie takes only <configuration> and <property> here, not <" + n.Name + ">"}
		}
	}
	return nil
}
