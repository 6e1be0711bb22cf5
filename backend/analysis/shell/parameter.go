package shell

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// maxTrimmed is the longest value in which a pattern is looked for, which takes quadratic time.
const maxTrimmed = 1 << 10

// parameter follows $x and ${x…}.
func (e *expander) parameter(param *syntax.ParamExp, quoted bool) []piece {
	pieces := valuePieces(unknownValue, quoted)
	e.sh.Nest(e.sh.host, e.frame.Scope, func() {
		if e.state.isZsh() || needsZsh(param) {
			pieces = e.zshParameter(param, quoted)
		} else {
			pieces = e.operate(param, quoted)
		}
	})
	return pieces
}

func (e *expander) operate(param *syntax.ParamExp, quoted bool) []piece {
	values, index := e.selected(param)
	spread := index == "@" || index == "*"
	if param.Exp != nil && param.Exp.Op <= syntax.AssignUnsetOrNull {
		if pieces, replaced := e.fallback(param, values, quoted); replaced {
			return pieces
		}
		values = withDefault(values, param.Exp)
	} else {
		values = e.transform(param, values, spread)
	}
	if !spread || param.Length || index == "*" && quoted {
		separators := word.Concat(e.state.lookup("IFS")...).Text()
		values = []word.Word{word.Join(values, separators[:min(1, len(separators))])}
	}
	return valuePieces(values, quoted)
}

// selected returns the values that a parameter's name and index pick, and that index.
func (e *expander) selected(param *syntax.ParamExp) (values []word.Word, index string) {
	name := param.Param.Value
	values = e.state.lookup(name)
	if param.Excl && param.Index == nil && param.Names == 0 && len(values) == 1 {
		// ${!name} is followed where it leads to a secret, as in a loop over the names of credentials.
		if named := values[0].Text(); syntax.ValidName(named) && !e.state.Getenv(named).Taint().IsEmpty() {
			return []word.Word{e.state.Getenv(named)}, ""
		}
	}
	index = "0"
	if name == "@" || name == "*" {
		index = name
	}
	if node, ok := param.Index.(*syntax.Word); ok {
		index = e.literal(node).Text()
	} else if param.Index != nil {
		e.arithmetic(param.Index)
		index = action.Hole
	}
	position, err := strconv.Atoi(index)
	switch {
	case param.Excl:
		return unknownValue, ""
	case index != "@" && index != "*" && word.Concat(values...).HasContent():
		return []word.Word{word.Either(values...)}, ""
	case index == "@" || index == "*":
		return values, index
	case err != nil, position < 0, position > 0 && !word.Concat(values...).IsKnown():
		return unknownValue, ""
	case position < len(values):
		return values[position : position+1], ""
	default:
		return nil, ""
	}
}

// fallback follows the operators that depend on whether a parameter is set, such as ${x:-word}.
func (e *expander) fallback(param *syntax.ParamExp, values []word.Word, quoted bool) ([]piece, bool) {
	op := param.Exp.Op
	value := word.Join(values, " ")
	isSet := action.Is(len(values) > 0)
	if strings.HasPrefix(op.String(), ":") {
		isSet = action.Is(!value.IsEmpty())
	}
	if value.IsUnknown() {
		isSet = action.Maybe
	}
	usesWord := isSet.Not()
	if op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull {
		usesWord = isSet
	}
	if usesWord == action.No {
		return nil, false
	}
	var pieces []piece
	if param.Exp.Word != nil {
		pieces = e.pieces(param.Exp.Word.Parts)
	}
	if usesWord == action.Maybe && (op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull) {
		return valuePieces(unknownValue, quoted), true
	}
	if usesWord == action.Maybe || op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull {
		return nil, false
	}
	for i := range pieces {
		pieces[i].quoted = pieces[i].quoted || quoted
		pieces[i].splits = !pieces[i].quoted && (!e.state.isZsh() || pieces[i].splits || e.state.options&splitWords != 0)
	}
	if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
		e.state = e.state.set(param.Param.Value, e.join(pieces, piece.literal))
	}
	return append(pieces, piece{quoted: quoted}), true
}

// withDefault notes the known fallback of an inherited variable, as in ${PORT:-8080}.
func withDefault(values []word.Word, exp *syntax.Expansion) []word.Word {
	usesDefault := exp.Op != syntax.ErrorUnset && exp.Op != syntax.ErrorUnsetOrNull && exp.Word != nil
	if len(values) != 1 || !values[0].IsUnknown() || !usesDefault {
		return values
	}
	if found := word.Find[word.Variable](values[0]); len(found) == 1 {
		return []word.Word{word.From(word.Variable{Name: found[0].Name, Default: exp.Word.Lit()})}
	}
	return values
}

// transform follows the operators that change a value, such as ${x%.txt}.
func (e *expander) transform(param *syntax.ParamExp, values []word.Word, spread bool) []word.Word {
	var change func(string) string
	pattern := "*"
	switch {
	case param.Length && spread:
		return []word.Word{e.whenKnown(word.Concat(values...), func(string) string { return strconv.Itoa(len(values)) })}
	case param.Length:
		change = func(value string) string { return strconv.Itoa(utf8.RuneCountInString(value)) }
	case param.Slice != nil && e.isModifier(param.Slice.Offset) && param.Slice.Length == nil:
		return values
	case param.Slice != nil && e.isModifier(param.Slice.Offset) && e.isModifier(param.Slice.Length):
		return word.List("")
	case param.Slice != nil:
		e.arithmetic(param.Slice.Offset)
		if param.Slice.Length != nil {
			e.arithmetic(param.Slice.Length)
		}
		if all := word.Concat(values...); keepsMost(param.Slice) || all.HasContent() {
			return []word.Word{word.Either(all)}
		}
		return unknownValue
	case param.Repl != nil:
		pattern = e.pattern(param.Repl.Orig)
		change = replacer(pattern, e.literal(param.Repl.With).Text(), param.Repl.All)
	case param.Exp != nil:
		pattern = e.pattern(param.Exp.Word)
		change = trimmer(param.Exp.Op, pattern)
	default:
		return values
	}
	if len(values) == 0 && !spread {
		values = word.List("")
	}
	changed := make([]word.Word, len(values))
	for i, value := range values {
		changed[i] = e.whenKnown(value, change)
		changed[i] = word.Concat(changed[i], secretsLeft(value, param, pattern))
		// Cutting off an ending leaves a listed file where it was.
		if value.IsListed() && param.Exp != nil && param.Exp.Op == syntax.RemSmallSuffix {
			changed[i] = word.Concat(value, word.Unknown)
		}
	}
	return changed
}

// isModifier reports whether the bound of a slice is meant for zsh, as in ${file:r}. To bash it is an unset variable, and so 0.
func (e *expander) isModifier(bound syntax.ArithmExpr) bool {
	name := subscriptText(bound)
	return e.sh.dialect == BashOrZsh && word.Fits(name, "h|t|r|e|a|A|l|u") && !e.state.isAssigned(name)
}

// secretsLeft returns the secrets that a value still holds once a pattern has been removed from it or replaced.
func secretsLeft(value word.Word, param *syntax.ParamExp, pattern string) word.Word {
	switch {
	case param.Length:
		return word.Word{}
	case param.Exp != nil && (param.Exp.Op == syntax.RemSmallPrefix || param.Exp.Op == syntax.RemLargePrefix):
		return value.CutValues()
	case value.HasContent() && (pattern != "=*" || param.Exp != nil && param.Exp.Op != syntax.RemLargeSuffix):
		return value.Taint()
	case strings.ContainsAny(pattern, "*?["+action.Hole):
		return word.Word{} // Only a wildcard can mask a secret.
	default:
		return value.Taint()
	}
}

// keepsMost reports whether a slice is certainly more than an excerpt.
func keepsMost(slice *syntax.Slice) bool {
	number := func(expr syntax.ArithmExpr) (int, bool) {
		node, isWord := expr.(*syntax.Word)
		if !isWord {
			return 0, false
		}
		n, err := strconv.Atoi(node.Lit())
		return n, err == nil
	}
	_, fromStart := number(slice.Offset)
	length, _ := number(slice.Length)
	return fromStart && (slice.Length == nil || length > word.HarmlessExcerpt)
}

func (e *expander) whenKnown(value word.Word, change func(string) string) word.Word {
	if !value.IsKnown() || value.Len() > maxTrimmed || !e.sh.Spend(value.Len()/4) {
		return word.Unknown
	}
	return value.Map(change)
}

func unknownChange(string) string { return action.Hole }

func trimmer(op syntax.ParExpOperator, pattern string) func(string) string {
	matches := command.CompileGlob(pattern)
	switch {
	case matches == nil:
		return unknownChange
	case op == syntax.UpperAll && pattern == "":
		return strings.ToUpper
	case op == syntax.LowerAll && pattern == "":
		return strings.ToLower
	case op < syntax.RemSmallSuffix || op > syntax.RemLargePrefix:
		return unknownChange
	}
	return func(value string) string {
		for i := range len(value) + 1 {
			length := i
			if op == syntax.RemLargePrefix || op == syntax.RemLargeSuffix {
				length = len(value) - i
			}
			cut, kept := value[:length], value[length:]
			if op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix {
				kept, cut = value[:len(value)-length], value[len(value)-length:]
			}
			if matches(cut) {
				return kept
			}
		}
		return value
	}
}

// replacer follows ${x/old/new} where old is plain text.
func replacer(pattern, with string, all bool) func(string) string {
	if pattern == "" || strings.ContainsAny(pattern, `*?[\#%`+action.Hole) || strings.Contains(with, "&") {
		return unknownChange
	}
	count := 1
	if all {
		count = -1
	}
	return func(value string) string { return strings.Replace(value, pattern, with, count) }
}
