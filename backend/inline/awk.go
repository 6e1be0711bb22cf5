package inline

import "sayso/backend/action"

// AwkOnlyPrints reports whether an awk program certainly neither writes, reads other files nor starts a command.
func AwkOnlyPrints(code string) bool {
	if !action.Known(code) {
		return false
	}
	inPrint, depth := false, 0
	for _, t := range Awk.tokens(blankRegularExpressions(code)) {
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

// blankRegularExpressions empties each /…/, whose quotes and bars are no code.
func blankRegularExpressions(code string) string {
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
		case char == '"', char == '/' && !isNameByte(previous) && previous != ')' && previous != ']' && previous != '"' && previous != '+' && previous != '-' && previous != '.':
			closer = char
		default:
			previous = char
		}
	}
	return string(blanked)
}
