package inline

import (
	"strings"

	"sayso/backend/action"
)

// AwkOnlyPrints reports whether an awk program certainly neither writes, reads other files nor starts a command.
func AwkOnlyPrints(code string) bool {
	blanked, certain := blankRegularExpressions(code)
	if !certain || !action.Known(code) {
		return false
	}
	inPrint, depth := false, 0
	for _, t := range Awk.tokens(blanked) {
		switch {
		case t.kind == name && (t.text == "system" || t.text == "getline" || t.text == "ARGV"), t.is("|", "@"), inPrint && depth == 0 && t.is(">", ">>"):
			return false
		case t.kind == name && (t.text == "print" || t.text == "printf"):
			inPrint, depth = true, 0
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is(";", "}"):
			inPrint = false
		}
	}
	return true
}

// AwkShowsInput reports whether an awk program prints a line or a field as it is. Where
// the lines are split at a separator, the first field is taken for a name and not a value.
func AwkShowsInput(code string, splits bool) bool {
	blanked, _ := blankRegularExpressions(code)
	r := reader{tokens: Awk.tokens(blanked)}
	shows, inPrint := !strings.Contains(blanked, "print"), false
	for len(r.tokens) > 0 {
		switch t, next := r.next(), r.peek(0); {
		case t.kind != name:
			inPrint = inPrint && !t.is(";", "}")
		case t.isName("sub", "gsub"), t.text[0] == '$' && next.is("="):
			return false
		case t.isName("length", "substr") && next.is("("):
			r.drop(2)
		case t.isName("print", "printf"):
			inPrint, shows = true, shows || next.is(";", "}")
		case inPrint && t.text[0] == '$' && !next.is("?", "==", "!=", "~"):
			shows = shows || t.text != "$1" || !splits
		}
	}
	return shows
}

// getline reads awk's "getline line < file", after its first word.
func (r *reader) getline() {
	if r.peek(0).kind == name {
		r.next()
	}
	if r.skip("<") {
		r.note(Reads, r.primary().text)
	}
}

// blankRegularExpressions empties each /…/, whose quotes and bars are no code.
// It is not certain where what it takes for two divisions could be one that hides the rest of the line.
func blankRegularExpressions(code string) (result string, certain bool) {
	blanked := []byte(code)
	var closer, previous byte
	for i := 0; i < len(code); i++ {
		switch char := code[i]; {
		case closer != 0 && char == '\\' && i+1 < len(code):
			if i++; closer == '/' {
				blanked[i-1], blanked[i] = ' ', ' '
			}
		case closer != 0 && (char == closer || char == '\n'):
			closer, previous = 0, '"'
		case closer == '/':
			blanked[i] = ' '
		case closer != 0, char == ' ':
		case char == '"', char == '/' && !isNameByte(previous) && strings.IndexByte(`)]"+-.`, previous) < 0:
			closer = char
		case char == '/' && couldHide(code[i+1:]):
			return code, false
		default:
			previous = char
		}
	}
	return string(blanked), true
}

func couldHide(afterSlash string) bool {
	between, _, closed := strings.Cut(afterSlash, "/")
	return closed && (strings.Count(between, `"`)%2 == 1 || strings.ContainsAny(between, "#'\\"))
}
