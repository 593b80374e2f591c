package shellenv

import "jarscan/resolve/rules"

var misreadScript = rules.Define("misread-script", rules.Rule{
	Summary: "A script such as hadoop-env.sh or spark-env.sh was saved for Windows.",
	Detail: "bash takes a carriage return or a byte order mark for a part of a word. A value at the end of a line then names " +
		"no file, and an if or a loop is a syntax error that ends the script. The launch is checked with what bash makes of it.",
	Advice: "save it with Unix line ends and no byte order mark, as dos2unix does",
	Gap:    rules.Unusable,
})
