package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// expander expands the words of one command. Its state moves on with each substitution.
type expander struct {
	sh    *Shell
	frame frame
	state *State
	// substituted is set once a command substitution has run.
	substituted bool
	// mayFail is set once a redirect names a file that may not open.
	mayFail bool
	// skipsGlobs is set by zsh's noglob.
	skipsGlobs bool
}

func (sh *Shell) expander(f frame, state *State) *expander {
	return &expander{sh: sh, frame: f, state: state}
}

// piece is a part of a word after expansion and before splitting.
type piece struct {
	text word.Word
	// quoted text is neither split nor a glob, and splits marks the result of an unquoted expansion.
	quoted, splits bool
	// inert text is no glob, though it is not quoted.
	inert bool
	// breaks starts a new field, as between the elements of "$@".
	breaks bool
}

// fields expands words to the arguments of a command.
func (e *expander) fields(list ...*syntax.Word) []word.Word {
	fields := make([]word.Word, 0, len(list))
	for _, node := range list {
		if lit, ok := node.Parts[0].(*syntax.Lit); ok && len(node.Parts) == 1 && !strings.ContainsAny(lit.Value, e.specials()) {
			fields = append(fields, e.sh.fromParser(lit.Value))
			continue
		}
		for _, braced := range e.braces(node) {
			split := e.split(e.pieces(braced.Parts))
			if braced != node && len(split) > 1 && e.state.isZsh() {
				// Zsh expands braces last, so only one of the fields has them.
				fields = append(fields, blur([]word.Word{e.join(slices.Concat(split...), piece.literal)})...)
				continue
			}
			for _, field := range split {
				fields = append(fields, e.glob(field)...)
			}
		}
	}
	e.sh.Spend(len(fields))
	return fields
}

// specials are the characters without which a word stands for itself.
func (e *expander) specials() string {
	if e.sh.dialect == Bash {
		return `\*?[{~`
	}
	return `\*?[{~(<=^#`
}

func (e *expander) braces(node *syntax.Word) []*syntax.Word {
	// SplitBraces changes the word, and a loop comes here again.
	braced := &syntax.Word{Parts: node.Parts}
	if !syntax.SplitBraces(braced) {
		return []*syntax.Word{node}
	}
	var expanded []*syntax.Word
	for one, err := range expand.BracesSeq(nil, braced) {
		if err != nil || len(expanded) == command.MaxWords || !e.sh.Spend(len(one.Parts)) {
			e.sh.host.Exceeded(e.frame.Scope, fmt.Sprintf("its braces expand past the limit of %d words", command.MaxWords))
			return []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: parsedHole}}}}
		}
		expanded = append(expanded, one)
	}
	return expanded
}

// literal expands a word without splitting it or reading it as a glob.
func (e *expander) literal(node *syntax.Word) word.Word {
	if node == nil {
		return word.Word{}
	}
	return e.join(e.pieces(node.Parts), piece.literal)
}

// pattern expands a word to a glob in which what was quoted stands for itself.
func (e *expander) pattern(node *syntax.Word) string {
	if node == nil {
		return ""
	}
	pieces := e.pieces(node.Parts)
	if e.hasZshPattern(pieces) {
		return action.Hole
	}
	return e.join(pieces, piece.pattern).Text()
}

func (p piece) literal() word.Word { return p.text }

func (p piece) pattern() word.Word {
	if p.quoted || p.inert {
		return p.text.Map(command.QuoteGlob)
	}
	return p.text
}

func (e *expander) join(pieces []piece, text func(piece) word.Word) word.Word {
	var joined word.Builder
	for _, p := range pieces {
		if p.breaks {
			joined.AddText(" ")
		}
		joined.Add(text(p))
	}
	if joined.Len() > command.MaxText || !e.sh.Spend(joined.Len()>>8) {
		return word.Unknown
	}
	return joined.Word()
}

func (e *expander) pieces(parts []syntax.WordPart) []piece {
	var pieces []piece
	parts = e.withModifiers(parts)
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text := e.sh.fromParser(part.Value)
			switch {
			case e.sh.dialect != Bash && text.HasPrefix("(") && text.ContainsAny("$`\"'"):
				// The parser leaves all within the parentheses as text.
				e.unfollowed("quotes or an expansion within a pattern's parentheses")
			case e.state.isZsh() && !slices.ContainsFunc(pieces, func(p piece) bool { return !p.text.IsEmpty() }):
				pieces, text = e.zshStart(text, i == len(parts)-1)
			case i == 0:
				pieces, text = e.tilde(text, len(parts) == 1)
			}
			pieces = append(pieces, unquotedPieces(text)...)
		case *syntax.SglQuoted:
			text := part.Value
			if part.Dollar {
				text, _, _ = expand.Format(&expand.Config{}, text, nil)
				text, _, _ = strings.Cut(text, "\x00")
			}
			pieces = append(pieces, piece{text: e.sh.fromParser(text), quoted: true})
		case *syntax.DblQuoted:
			pieces = append(pieces, e.quotedPieces(part)...)
		case *syntax.ExtGlob:
			pieces = append(pieces, piece{text: word.Of("*")})
		default:
			pieces = append(pieces, e.expansion(part, false)...)
		}
	}
	return pieces
}

// tilde expands a ~ that starts a word, or the value in a word like of=~/x. It returns the rest of the text.
func (e *expander) tilde(text word.Word, wholeWord bool) ([]piece, word.Word) {
	before, rest := word.Word{}, text
	if name, value, found := text.Cut("="); found && syntax.ValidName(name.Text()) {
		before, rest = name.Append("="), value
	}
	prefix, _, hasSlash := rest.Cut("/")
	if !prefix.HasPrefix("~") || !hasSlash && !wholeWord || prefix.Contains(`\`) {
		return nil, text
	}
	var dir word.Word
	switch name := prefix.Text()[1:]; name {
	case "":
		dir = e.state.Getenv("HOME")
	case "+":
		dir = e.state.Dir
	case "-":
		dir = e.state.oldDir
	case e.sh.User:
		dir = word.Of(e.sh.Workspace.Home())
	case "root":
		dir = word.Of("/root")
	default:
		// Other people's homes lie beside this one.
		dir = word.Of(e.sh.Workspace.Resolve(e.sh.Workspace.Home() + "/../" + name))
		if !e.sh.Workspace.Exists(dir.Text()) {
			return nil, text
		}
	}
	return []piece{{text: word.Concat(before, dir), quoted: true}}, rest.From(prefix.Len())
}

// unquotedPieces cuts literal text at its backslashes, each of which quotes the next character.
func unquotedPieces(text word.Word) []piece {
	var pieces []piece
	for {
		plain, rest, _ := text.Cut(`\`)
		if rest.IsEmpty() {
			plain = text
		}
		if !plain.IsEmpty() {
			pieces = append(pieces, piece{text: plain})
		}
		if rest.IsEmpty() {
			return pieces
		}
		pieces, text = append(pieces, piece{text: rest.Until(1), quoted: true}), rest.From(1)
	}
}

func (e *expander) quotedPieces(quoted *syntax.DblQuoted) []piece {
	if len(quoted.Parts) == 0 {
		return []piece{{quoted: true}}
	}
	var pieces []piece
	uncounted := false
	for _, part := range e.withModifiers(quoted.Parts) {
		if lit, ok := part.(*syntax.Lit); ok {
			pieces = append(pieces, piece{text: e.sh.fromParser(words.Unescape(lit.Value, words.InDoubleQuotes)), quoted: true})
			continue
		}
		expanded := e.expansion(part, true)
		uncounted = uncounted || len(expanded) > 1 && slices.ContainsFunc(expanded, func(p piece) bool { return !p.text.IsKnown() })
		pieces = append(pieces, expanded...)
	}
	// In "a$@b", which elements the text joins depends on how many the unknown ones are.
	if uncounted && len(quoted.Parts) > 1 {
		return valuePieces(unknownValue, true)
	}
	return pieces
}

func (e *expander) expansion(part syntax.WordPart, quoted bool) []piece {
	if param, ok := part.(*syntax.ParamExp); ok {
		return e.parameter(param, quoted)
	}
	pieces := valuePieces(e.values(part), quoted)
	for i := range pieces {
		pieces[i].inert = e.state.isZsh()
	}
	return pieces
}

func valuePieces(values []word.Word, quoted bool) []piece {
	pieces := make([]piece, len(values))
	for i, value := range values {
		pieces[i] = piece{text: value, quoted: quoted, splits: !quoted, breaks: i > 0}
	}
	return pieces
}

// split cuts pieces into fields at the separators that unquoted expansions hold.
func (e *expander) split(pieces []piece) [][]piece {
	separators := defaultSeparators
	if ifs, _ := e.state.Env.Lookup("IFS"); len(ifs.Values) > 0 {
		separators = ifs.Values[0].Text()
	}
	var fields [][]piece
	var field []piece
	flush := func() {
		if len(field) > 0 {
			fields, field = append(fields, field), nil
		}
	}
	for _, p := range pieces {
		if p.breaks {
			flush()
		}
		if p.splits && !action.Known(separators) {
			p.text = word.Unknown
		}
		for p.splits && action.Known(separators) && p.text.ContainsAny(separators) {
			at := strings.IndexAny(p.text.Text(), separators)
			if at > 0 {
				field = append(field, piece{text: p.text.Until(at), quoted: p.quoted, inert: p.inert})
			}
			flush()
			p.text = p.text.From(at + 1)
		}
		if !p.text.IsEmpty() || p.quoted {
			field = append(field, piece{text: p.text, quoted: p.quoted, inert: p.inert})
		}
	}
	flush()
	return fields
}
