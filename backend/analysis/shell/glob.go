package shell

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

func matchPattern(glob, text string) action.Answer {
	matches := command.CompileGlob(glob)
	switch {
	case glob == "*":
		return action.Yes
	case matches == nil || !action.Known(text):
		return action.Maybe
	default:
		return action.Is(matches(text))
	}
}

// glob returns the files that a field names, or the field itself.
func (e *expander) glob(field []piece) []word.Word {
	if e.state.isZsh() || e.hasZshPattern(field) {
		return e.zshGlob(field)
	}
	options, text := e.state.options, e.join(field, piece.literal)
	if options&noGlob != 0 || !text.ContainsAny("*?[") {
		return []word.Word{text}
	}
	glob := e.join(field, piece.pattern).Text()
	if !pattern.HasMeta(glob, 0) {
		return []word.Word{text}
	}
	if !e.canList(text) {
		return []word.Word{e.join(field, piece.unexpanded)}
	}
	files, complete := e.listFiles(glob, command.GlobOptions{MatchesHidden: options&dotGlob != 0, Recursive: options&globStar != 0})
	switch {
	case !complete:
		return unknownValue
	case len(files) > 0 || options&nullGlob != 0:
		return word.List(files...)
	default:
		return []word.Word{text}
	}
}

func (e *expander) canList(glob word.Word) bool {
	return e.state.Abs(glob).IsKnown() && e.frame.Machine == nil && e.state.options&unknownGlobbing == 0
}

func (e *expander) listFiles(glob string, options command.GlobOptions) (files []string, complete bool) {
	if files, complete = e.state.Glob(glob, options); !complete {
		e.sh.host.Exceeded(e.frame.Scope, fmt.Sprintf("its glob %s expands past the limit of %d words", glob, command.MaxWords))
	}
	return files, complete
}

// unexpanded is the piece with an unknown part for each wildcard, where the files cannot be listed.
func (p piece) unexpanded() word.Word {
	if p.quoted || p.inert {
		return p.text
	}
	text := p.text.ReplaceAll("*", word.Unknown).ReplaceAll("?", word.Unknown)
	if start := strings.IndexByte(text.Text(), '['); start >= 0 {
		end := max(start, strings.LastIndexByte(text.Text(), ']'))
		return word.Concat(text.Until(start), word.Unknown, text.From(end+1))
	}
	return text
}
