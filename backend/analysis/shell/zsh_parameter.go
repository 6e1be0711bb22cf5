package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// value is a zsh parameter on its way through the steps of an expansion.
type value struct {
	words   []word.Word
	isArray bool
}

func scalar(text word.Word) value { return value{words: []word.Word{text}} }

// blur returns what is left of words after a step that is not followed: their secrets, or nothing known.
func blur(words []word.Word) []word.Word {
	return []word.Word{word.Concat(words...).Taint().Or(word.Unknown)}
}

func (v value) blurred() value { return value{words: blur(v.words)} }

// needsZsh reports whether an expansion has a part that only zsh has.
func needsZsh(param *syntax.ParamExp) bool {
	return param.Param == nil || param.Flags != nil || param.IsSet || len(param.Modifiers) > 0 ||
		param.Split != syntax.OptUnset || param.GlobSubst != syntax.OptUnset || param.RcExpand != syntax.OptUnset
}

// zshParameter follows $x and ${x…} as zsh does: an array gives all its elements,
// and the result is neither split nor a glob unless the text asks for that.
func (e *expander) zshParameter(param *syntax.ParamExp, quoted bool) []piece {
	v, pieces := e.zshValue(param, quoted)
	if pieces != nil {
		return pieces
	}
	splits := param.Split == syntax.OptOn || param.Split == syntax.OptUnset && !quoted && e.state.options&splitWords != 0
	isGlob := param.GlobSubst == syntax.OptOn && !quoted
	startsFolder := func(w word.Word) bool { return w.Fits("~*|=*") }
	if param.RcExpand == syntax.OptOn && v.isArray || splits && param.Flags != nil || isGlob && slices.ContainsFunc(v.words, startsFolder) {
		v = v.blurred()
	}
	pieces = valuePieces(v.words, quoted)
	for i := range pieces {
		pieces[i].splits, pieces[i].inert = splits, !isGlob
	}
	return pieces
}

// zshValue takes the steps in zsh's order. It returns pieces instead where a word stands in for the parameter.
func (e *expander) zshValue(param *syntax.ParamExp, quoted bool) (value, []piece) {
	flags := e.readFlags(param.Flags)
	v := e.zshSubject(param, quoted)
	if flags.isIndirect {
		v = e.indirect(v)
	}
	index := subscriptText(param.Index)
	spreads := flags.spreads || index == "@" || param.Param != nil && param.Param.Value == "@"
	if param.Index != nil && index != "@" && index != "*" {
		v = e.subscript(v, param.Index)
	}
	if quoted && v.isArray && !spreads && !param.Length {
		v = e.joined(v, flags.joiner)
	}
	switch {
	case param.IsSet:
		return scalar(word.Unknown), nil
	case param.Exp != nil && param.Exp.Op <= syntax.AssignUnsetOrNull:
		// Whether a parameter without words counts as set depends on how it came to have none.
		isClear := !word.Concat(v.words...).IsEmpty() || strings.HasPrefix(param.Exp.Op.String(), ":") && len(v.words) < 2
		if param.Param == nil || param.Flags != nil || param.Split == syntax.OptOn || param.GlobSubst == syntax.OptOn || !isClear {
			return e.eitherOrFallback(param, v), nil
		}
		if pieces, replaced := e.fallback(param, v.words, quoted); replaced {
			return v, pieces
		}
		v.words = withDefault(v.words, param.Exp)
	case param.Exp != nil && param.Exp.Op >= syntax.MatchEmpty && param.Exp.Op <= syntax.ArrayIntersect:
		e.literal(param.Exp.Word)
		v = v.blurred()
	case param.Length && param.Flags != nil:
		return scalar(word.Unknown), nil
	default:
		v.words = e.transform(param, v.words, v.isArray)
		v.isArray = v.isArray && !param.Length
	}
	if !v.isArray && len(v.words) == 0 {
		v = scalar(word.Word{})
	}
	for _, modifier := range param.Modifiers {
		v = e.modify(v, modifier.Value)
	}
	return e.applyFlags(flags, v), nil
}

func (e *expander) eitherOrFallback(param *syntax.ParamExp, v value) value {
	v = value{words: append(slices.Clip(v.words), e.literal(param.Exp.Word))}.blurred()
	if param.Param != nil && param.Exp.Op >= syntax.AssignUnset {
		e.state = e.state.set(param.Param.Value, v.words...)
	}
	return v
}

// zshSubject returns the parameter, or the expansion that stands in its place.
func (e *expander) zshSubject(param *syntax.ParamExp, quoted bool) value {
	if param.Param != nil {
		return e.named(param.Param.Value)
	}
	inner := param.NestedParam
	if inQuotes, ok := inner.(*syntax.DblQuoted); ok {
		inner, quoted = inQuotes.Parts[0], true
	}
	v := scalar(word.Unknown)
	switch inner := inner.(type) {
	case nil:
		return value{}
	case *syntax.ParamExp:
		e.sh.Nest(e.sh.host, e.frame.Scope, func() {
			var pieces []piece
			if v, pieces = e.zshValue(inner, quoted); pieces != nil {
				v = scalar(e.join(pieces, piece.literal)).blurred()
			} else if inner.Split == syntax.OptOn || inner.GlobSubst == syntax.OptOn {
				v = v.blurred()
			}
		})
	default:
		if v = (value{words: e.values(inner)}); !quoted {
			v = v.blurred()
		}
	}
	return v
}

func (e *expander) named(name string) value {
	variable, _ := e.state.Env.Lookup(name)
	return value{e.state.lookup(name), variable.Shape == command.Array || name == "@" || name == "*"}
}

// indirect follows ${(P)name}.
func (e *expander) indirect(v value) value {
	if name := word.Concat(v.words...).Text(); syntax.ValidName(name) {
		return e.named(name)
	}
	return v.blurred()
}

// joined makes one word of an array, with the first character of IFS where no flag gives a joiner.
func (e *expander) joined(v value, joiner *string) value {
	if joiner != nil {
		return scalar(word.Join(v.words, *joiner))
	}
	separators := word.Concat(e.state.lookup("IFS")...).Text()
	return scalar(word.Join(v.words, separators[:min(1, len(separators))]))
}

func subscriptText(index syntax.ArithmExpr) string {
	switch index := index.(type) {
	case *syntax.Word:
		return index.Lit()
	case *syntax.UnaryArithm:
		return index.Op.String() + subscriptText(index.X)
	default:
		return ""
	}
}

// subscript picks elements of an array. They count from 1, or back from -1.
func (e *expander) subscript(v value, index syntax.ArithmExpr) value {
	e.arithmetic(index)
	first, last, isRange := index, index, false
	if pair, ok := index.(*syntax.BinaryArithm); ok && pair.Op == syntax.Comma {
		first, last, isRange = pair.X, pair.Y, true
	}
	position := func(expr syntax.ArithmExpr) int {
		n, _ := strconv.Atoi(subscriptText(expr))
		if n < 0 {
			return n + len(v.words) + 1
		}
		return n
	}
	from, to := position(first), position(last)
	if from < 1 || to < 1 || !v.isArray || !word.Concat(v.words...).IsKnown() {
		return v.blurred()
	}
	to = min(to, len(v.words))
	return value{v.words[min(from-1, to):to], isRange}
}
