package inline

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"sayso/backend/action"
)

// holeName carries a Hole through the JavaScript lexer, for which NUL ends the input.
const holeName = "__sayso_unknown__"

func javascriptTokens(code string) []token {
	if strings.HasPrefix(code, "#!") {
		code = "//" + code
	}
	lexer := js.NewLexer(parse.NewInputString(strings.ReplaceAll(code, action.Hole, holeName)))
	var tokens []token
	// templates holds the template strings that are open, which keep their expressions as code.
	var templates []token
	for {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && expectsValue(tokens) {
			kind, data = lexer.RegExp()
		}
		if kind == js.ErrorToken {
			return tokens
		}
		word := strings.ReplaceAll(string(data), holeName, action.Hole)
		switch {
		case kind == js.TemplateStartToken:
			templates = append(templates, token{kind: text, parts: []string{unescape(word[1 : len(word)-2]), ""}})
		case kind == js.TemplateMiddleToken && len(templates) > 0:
			open := &templates[len(templates)-1]
			open.parts = append(open.parts, unescape(word[1:len(word)-2]), "")
		case kind == js.TemplateEndToken && len(templates) > 0:
			done := templates[len(templates)-1]
			done.parts = append(done.parts, unescape(strings.TrimSuffix(word[1:], "`")))
			if templates = templates[:len(templates)-1]; len(templates) == 0 {
				tokens = append(tokens, done)
			}
		case len(templates) > 0:
			parts := templates[len(templates)-1].parts
			parts[len(parts)-1] += word
		case kind == js.WhitespaceToken, kind == js.CommentToken, kind == js.CommentLineTerminatorToken:
		case (kind == js.StringToken || kind == js.TemplateToken) && len(word) > 1:
			tokens = append(tokens, token{kind: text, text: unescape(word[1 : len(word)-1])})
		case js.IsIdentifierName(kind), js.IsNumeric(kind), kind == js.RegExpToken:
			tokens = append(tokens, token{kind: name, text: word})
		default:
			tokens = append(tokens, token{kind: symbol, text: word})
		}
	}
}

// expectsValue tells a regular expression's slash from a division.
func expectsValue(before []token) bool {
	if len(before) == 0 {
		return true
	}
	last := before[len(before)-1]
	return last.kind == symbol && !last.is(")", "]", "}") || last.isName("return", "if", "unless", "and", "or", "not", "split", "grep")
}
