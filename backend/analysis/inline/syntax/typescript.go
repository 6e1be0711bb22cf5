package syntax

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// TypeScript is read as Node runs it: its types are erased, which leaves JavaScript.

type tsToken struct {
	kind       js.TokenType
	text       string
	startsLine bool
	// closer is the position of the bracket that closes an opening one.
	closer int
}

func (t tsToken) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func (t tsToken) isName() bool { return js.IsIdentifier(t.kind) }

// endsValue tells a division from a regular expression after the token, and a postfix "!" from a negation.
func (t tsToken) endsValue() bool {
	return t.isName() && !t.is("of") || js.IsNumeric(t.kind) || t.is(")", "]", "}", "this", "null", "true", "false") ||
		slices.Contains([]js.TokenType{js.StringToken, js.TemplateToken, js.TemplateEndToken, js.RegExpToken}, t.kind)
}

type tsTokens []tsToken

func (tokens tsTokens) at(i int) tsToken {
	if i < 0 || i >= len(tokens) {
		return tsToken{}
	}
	return tokens[i]
}

// tokenizeTypeScript reports false for code that it cannot read to its end.
func tokenizeTypeScript(source string) (tokens tsTokens, complete bool) {
	if strings.HasPrefix(source, "#!") {
		source = "//" + source
	}
	input := parse.NewInputString(source)
	lexer := js.NewLexer(input)
	var open []int
	for startsLine := true; ; {
		kind, data := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !tokens.at(len(tokens)-1).endsValue() {
			kind, data = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			return tokens, len(data) == 0 && input.Offset() >= len(source) && len(open) == 0
		case js.WhitespaceToken, js.CommentToken:
			continue
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			startsLine = true
			continue
		case js.OpenParenToken, js.OpenBracketToken, js.OpenBraceToken:
			open = append(open, len(tokens))
		case js.CloseParenToken, js.CloseBracketToken, js.CloseBraceToken:
			if len(open) == 0 {
				return nil, false
			}
			tokens[open[len(open)-1]].closer, open = len(tokens), open[:len(open)-1]
		default:
		}
		tokens, startsLine = append(tokens, tsToken{kind: kind, text: string(data), startsLine: startsLine}), false
	}
}

// tsScope is what is known within one pair of brackets about the meaning of a colon or an "as".
type tsScope struct {
	// annotates is set in parentheses and in a class, where a colon starts a type.
	annotates bool
	// renames is set in the braces of an import or an export.
	renames bool
	// openColons counts the conditionals and cases that still wait for their colon.
	openColons int
	// declaring is set between const and its "=", and inClassHeader between class and its "{".
	declaring, inClassHeader bool
}

// eraseTypes returns code without TypeScript's additions. It returns code that it cannot read as it is.
func eraseTypes(source string) string {
	tokens, complete := tokenizeTypeScript(source)
	if !complete {
		return source
	}
	var erased strings.Builder
	scopes := []tsScope{{}}
	for i := 0; i < len(tokens); {
		t, scope := tokens[i], &scopes[len(scopes)-1]
		if t.startsLine {
			erased.WriteByte('\n')
		}
		if after := max(tokens.afterDeclaration(i), tokens.afterAnnotation(i, scope)); after > i {
			i = after
			continue
		}
		erased.WriteString(t.text + " ")
		switch previous := tokens.at(i - 1); {
		case t.is("(", "[", "{"):
			isClassBody := t.is("{") && scope.inClassHeader
			scope.inClassHeader = scope.inClassHeader && !isClassBody
			renames := previous.is("import", "export") || tokens.at(i-3).is("import")
			scopes = append(scopes, tsScope{annotates: t.is("(") || isClassBody, renames: renames})
		case t.is(")", "]", "}"):
			scopes = scopes[:max(1, len(scopes)-1)]
		case previous.is(".", "?."), !t.is("?", ":") && tokens.at(i+1).is(":"): // a keyword as a property's name
		case t.is("?", "case"):
			scope.openColons++
		case t.is(":"):
			scope.openColons = max(0, scope.openColons-1)
		case t.is("class"):
			scope.inClassHeader = true
		case t.is("const", "let", "var", "=", ";"):
			scope.declaring = !t.is("=", ";")
		}
		i++
	}
	return erased.String()
}

// afterDeclaration returns the position after an interface, enum, type alias or import of types that starts at i, or 0.
func (tokens tsTokens) afterDeclaration(i int) int {
	if !tokens[i].startsLine && !tokens.at(i-1).is(";", "{", "}") {
		return 0
	}
	if tokens[i].is("import") && tokens.at(i+1).is("type") {
		for i < len(tokens) && tokens[i].kind != js.StringToken {
			i++
		}
		return i + 1
	}
	if tokens[i].is("export") && tokens.at(i+1).is("type") && tokens.at(i+2).is("{") {
		after := tokens[i+2].closer + 1
		if tokens.at(after).is("from") {
			return after + 2
		}
		return after
	}
	if tokens[i].is("declare") && tokens.at(i+1).is("global") {
		return tokens.afterType(i+2, 0)
	}
	for range 2 {
		if tokens.at(i).is("export", "declare", "const") {
			i++
		}
	}
	if !tokens.at(i + 1).isName() {
		return 0
	}
	afterName := max(i+2, tokens.afterTypeArguments(i+2))
	switch keyword := tokens[i]; {
	case keyword.is("type") && tokens.at(afterName).is("="):
		return tokens.afterType(afterName+1, 0)
	case keyword.is("interface", "enum"):
		for tokens.at(afterName).is("extends", ",") {
			afterName = tokens.afterType(afterName+1, 0)
		}
		return tokens.afterType(afterName, 0)
	default:
		return 0
	}
}

// afterAnnotation returns the position after a type, a cast or a modifier that starts at i, or 0.
func (tokens tsTokens) afterAnnotation(i int, scope *tsScope) int {
	switch t, previous, next := tokens[i], tokens.at(i-1), tokens.at(i+1); {
	case t.is(":") && scope.openColons == 0 && (scope.annotates || scope.declaring || previous.is(")")),
		t.is("as", "satisfies") && (previous.endsValue() || previous.is("!")) && !scope.renames,
		t.is("implements", ",") && scope.inClassHeader:
		return tokens.afterType(i+1, 0)
	case t.is("?") && next.is(":", ",", ")"),
		t.is("!") && previous.endsValue() && !t.startsLine,
		t.is("type") && scope.renames && next.isName(),
		t.is("public", "private", "protected", "readonly", "override", "abstract") && js.IsIdentifierName(next.kind) && !previous.is("."):
		return i + 1
	case t.is("<"):
		if after := tokens.afterTypeArguments(i); after > 0 && (scope.inClassHeader || tokens.at(after).is("(")) {
			return after
		}
	}
	return 0
}

// afterType returns the position after the type that starts at i.
func (tokens tsTokens) afterType(i, depth int) int {
	for tokens.at(i).is("|", "&", "keyof", "typeof", "readonly", "new", "asserts", "infer", "-") {
		i++
	}
	if i >= len(tokens) || depth > MaxDepth {
		return len(tokens)
	}
	isParameters := tokens[i].is("(")
	i = max(i, tokens[i].closer) + 1
	for {
		switch t := tokens.at(i); {
		case t.is("."):
			i += 2
		case t.is("[") && !t.startsLine:
			i = t.closer + 1
		case t.is("<") && tokens.afterTypeArguments(i) > 0:
			i = tokens.afterTypeArguments(i)
		case t.is("|", "&", "is"), t.is("=>") && isParameters:
			return tokens.afterType(i+1, depth+1)
		case t.is("extends"): // A extends B ? C : D
			for i = tokens.afterType(i+1, depth+1); tokens.at(i).is("?"); {
				i = tokens.afterType(tokens.afterType(i+1, depth+1)+1, depth+1)
			}
		default:
			return i
		}
	}
}

// afterTypeArguments returns the position after <A, B> at i, or 0 where the "<" is a comparison.
func (tokens tsTokens) afterTypeArguments(i int) int {
	const longest = 64 // tokens outside brackets
	if !tokens.at(i).is("<") {
		return 0
	}
	for depth, count := 0, 0; i < len(tokens) && count < longest; i, count = i+1, count+1 {
		switch t := tokens[i]; {
		case t.is("<"):
			depth++
		case t.is(">", ">>", ">>>"):
			if depth -= len(t.text); depth <= 0 {
				return i + 1
			}
		case t.is(";", ")", "]", "}", "&&", "||"), t.is("(") && tokens[i-1].endsValue():
			return 0
		default:
			i = max(i, t.closer)
		}
	}
	return 0
}
