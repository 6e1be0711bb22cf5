package deps

import "strings"

// enclosure is one kind of comment or string.
type enclosure struct {
	open, close string
	// isString is set where a backslash escapes, and the quotes stay.
	isString bool
	// oneLine is set for a string that ends on its line. A quote that does not is taken for
	// code, so that one in a regular expression or in markup cannot hide the lines after it.
	oneLine bool
}

var (
	slashComments = []enclosure{{open: "//", close: "\n"}, {open: "/*", close: "*/"}}
	quotes        = []enclosure{{`"`, `"`, true, true}, {"'", "'", true, true}}

	pythonSyntax     = append([]enclosure{{open: "#", close: "\n"}, {`"""`, `"""`, true, false}, {"'''", "'''", true, false}}, quotes...)
	javaScriptSyntax = append(append([]enclosure{{"`", "`", true, true}}, quotes...), slashComments...)
	rustSyntax       = append([]enclosure{{open: `r#"`, close: `"#`}, {open: `'"`, close: "'"}, {open: `'\"`, close: "'"}, {`"`, `"`, true, false}}, slashComments...)
)

// blank replaces comments and the content of strings with spaces. Offsets and line breaks stay.
func blank(text string, syntax []enclosure) string {
	var opens [256]bool
	for _, e := range syntax {
		opens[e.open[0]] = true
	}
	code := []byte(text)
	for i := 0; i < len(text); i++ {
		if !opens[text[i]] {
			continue
		}
		for _, e := range syntax {
			if size := e.measure(text[i:]); size > 0 {
				e.erase(code[i : i+size])
				i += size - 1
				break
			}
		}
	}
	return string(code)
}

// measure returns the length of the enclosure with which text starts, or 0.
func (e enclosure) measure(text string) int {
	if !strings.HasPrefix(text, e.open) {
		return 0
	}
	for i := len(e.open); i < len(text); i++ {
		switch {
		case text[i] == e.close[0] && strings.HasPrefix(text[i:], e.close):
			return i + len(e.close)
		case text[i] == '\\' && e.isString:
			i++
		case text[i] == '\n' && e.oneLine:
			return 0
		}
	}
	if e.close == "\n" {
		return len(text)
	}
	return 0
}

func (e enclosure) erase(span []byte) {
	if e.isString {
		span = span[1 : len(span)-1]
	}
	for i, c := range span {
		if c != '\n' {
			span[i] = ' '
		}
	}
}
