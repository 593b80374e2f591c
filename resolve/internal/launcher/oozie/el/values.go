package el

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A value is nil, a bool, an int64, a float64 or a string. One that is not known is a string that
// holds [Unknown].
type value any

func isKnown(v value) bool {
	text, isText := v.(string)
	return !isText || Known(text)
}

func toText(v value) string {
	switch v := v.(type) {
	case nil:
		return ""
	case float64:
		return Unknown // Java has its own ways to spell a fraction
	default:
		return fmt.Sprint(v)
	}
}

func toBool(v value) bool { return strings.EqualFold(toText(v), "true") }

// toNumber gives an int64, a float64 or Unknown.
func toNumber(v value) value {
	if _, isFloat := v.(float64); isFloat {
		return v
	}
	text := cmp.Or(toText(v), "0")
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return whole
	}
	if fraction, err := strconv.ParseFloat(text, 64); err == nil {
		return fraction
	}
	return Unknown
}

func toFloat(number value) float64 {
	if whole, isWhole := number.(int64); isWhole {
		return float64(whole)
	}
	fraction, _ := number.(float64)
	return fraction
}

func operate(operator string, left, right value) value {
	switch {
	case operator == "+=":
		return toText(left) + toText(right)
	case !isKnown(left) || !isKnown(right):
		return Unknown
	case len(operator) == 1 && strings.ContainsAny(operator, "+-*/%"):
		return calculate(operator, toNumber(left), toNumber(right))
	case left == nil || right == nil:
		return operator == "!=" && left != right || left == right && operator != "!=" && strings.HasSuffix(operator, "=")
	}
	order, known := compare(left, right)
	switch {
	case !known:
		return Unknown
	case operator == "!=":
		return order != 0
	case order == 0:
		return strings.HasSuffix(operator, "=")
	case order < 0:
		return operator[0] == '<'
	}
	return operator[0] == '>'
}

// compare brings two values to one type first: a number if either is one, else a boolean, else text.
func compare(left, right value) (order int, known bool) {
	for _, v := range []value{left, right} {
		switch v.(type) {
		case int64, float64:
			x, y := toNumber(left), toNumber(right)
			return cmp.Compare(toFloat(x), toFloat(y)), isKnown(x) && isKnown(y)
		case bool:
			left, right = toBool(left), toBool(right)
		}
	}
	return strings.Compare(toText(left), toText(right)), true
}

func calculate(operator string, left, right value) value {
	x, wholeLeft := left.(int64)
	y, wholeRight := right.(int64)
	switch {
	case !wholeLeft || !wholeRight || y == 0 && strings.ContainsAny(operator, "/%"):
		return Unknown
	case operator == "+":
		return x + y
	case operator == "-":
		return x - y
	case operator == "*":
		return x * y
	case operator == "%":
		return x % y
	}
	return float64(x) / float64(y)
}
