package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// pipePrefix starts the name that a process substitution goes by.
const pipePrefix = "/dev/fd/pipe"

// expander expands the words of one command. Its state moves on with each substitution.
type expander struct {
	sh    *Shell
	frame frame
	state *State
	// substituted is set once a command substitution has run.
	substituted bool
	// mayFail is set once a redirect names a file that may not open.
	mayFail bool
}

func (sh *Shell) expander(f frame, state *State) *expander {
	return &expander{sh: sh, frame: f, state: state}
}

// piece is a part of a word after expansion and before splitting.
type piece struct {
	text string
	// quoted text is neither split nor a glob, and splits marks the result of an unquoted expansion.
	quoted, splits bool
	// breaks starts a new field, as between the elements of "$@".
	breaks bool
}

// fields expands words to the arguments of a command.
func (e *expander) fields(list []*syntax.Word) []string {
	fields := make([]string, 0, len(list))
	for _, word := range list {
		if lit, ok := word.Parts[0].(*syntax.Lit); ok && len(word.Parts) == 1 && !strings.ContainsAny(lit.Value, `\*?[{~`) {
			fields = append(fields, showHoles(lit.Value))
			continue
		}
		for _, braced := range e.braces(word) {
			for _, field := range e.split(e.pieces(braced.Parts)) {
				fields = append(fields, e.glob(field)...)
			}
		}
	}
	e.sh.Spend(len(fields))
	return fields
}

func (e *expander) braces(word *syntax.Word) []*syntax.Word {
	// SplitBraces changes the word, and a loop comes here again.
	braced := &syntax.Word{Parts: word.Parts}
	if !syntax.SplitBraces(braced) {
		return []*syntax.Word{word}
	}
	var expanded []*syntax.Word
	for one, err := range expand.BracesSeq(nil, braced) {
		if err != nil || len(expanded) == MaxWords || !e.sh.Spend(len(one.Parts)) {
			e.sh.host.Exceeded(e.frame.Scope, fmt.Sprintf("its braces expand past the limit of %d words", MaxWords))
			return []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: holeInText}}}}
		}
		expanded = append(expanded, one)
	}
	return expanded
}

// literal expands a word without splitting it or reading it as a glob.
func (e *expander) literal(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return e.join(e.pieces(word.Parts), func(p piece) string { return p.text })
}

// pattern expands a word to a glob in which what was quoted stands for itself.
func (e *expander) pattern(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return e.join(e.pieces(word.Parts), piece.pattern)
}

func (p piece) pattern() string {
	if p.quoted {
		return QuoteGlob(p.text)
	}
	return p.text
}

func (e *expander) join(pieces []piece, text func(piece) string) string {
	var joined strings.Builder
	for _, p := range pieces {
		if p.breaks {
			joined.WriteByte(' ')
		}
		joined.WriteString(text(p))
	}
	if joined.Len() > MaxText || !e.sh.Spend(joined.Len()>>8) {
		return action.Hole
	}
	return joined.String()
}

func (e *expander) pieces(parts []syntax.WordPart) []piece {
	var pieces []piece
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text := showHoles(part.Value)
			if i == 0 {
				pieces, text = e.tilde(text, len(parts) == 1)
			}
			pieces = append(pieces, unquotedPieces(text)...)
		case *syntax.SglQuoted:
			text := part.Value
			if part.Dollar {
				text, _, _ = expand.Format(&expand.Config{}, text, nil)
				text, _, _ = strings.Cut(text, "\x00")
			}
			pieces = append(pieces, piece{text: showHoles(text), quoted: true})
		case *syntax.DblQuoted:
			pieces = append(pieces, e.quotedPieces(part)...)
		case *syntax.ExtGlob:
			pieces = append(pieces, piece{text: "*"})
		default:
			pieces = append(pieces, e.expansion(part, false)...)
		}
	}
	return pieces
}

// tilde expands a ~ that starts a word, or the value in a word like of=~/x. It returns the rest of the text.
func (e *expander) tilde(text string, wholeWord bool) ([]piece, string) {
	before, rest := "", text
	if name, value, found := strings.Cut(text, "="); found && syntax.ValidName(name) {
		before, rest = name+"=", value
	}
	prefix, _, hasSlash := strings.Cut(rest, "/")
	if !strings.HasPrefix(prefix, "~") || !hasSlash && !wholeWord || strings.Contains(prefix, `\`) {
		return nil, text
	}
	var dir string
	switch name := prefix[1:]; name {
	case "":
		dir = e.sh.Value(e.state, "HOME")
	case "+":
		dir = e.state.dir
	case "-":
		dir = e.state.oldDir
	case e.sh.user:
		dir = e.sh.workspace.Home()
	case "root":
		dir = "/root"
	default:
		// Other people's homes lie beside this one.
		if dir = e.sh.workspace.Resolve(e.sh.workspace.Home() + "/../" + name); !e.sh.workspace.Exists(dir) {
			return nil, text
		}
	}
	return []piece{{text: before + dir, quoted: true}}, rest[len(prefix):]
}

func unquotedPieces(text string) []piece {
	var pieces []piece
	for {
		plain, rest, _ := strings.Cut(text, `\`)
		if rest == "" {
			plain = text
		}
		if plain != "" {
			pieces = append(pieces, piece{text: plain})
		}
		if rest == "" {
			return pieces
		}
		pieces, text = append(pieces, piece{text: rest[:1], quoted: true}), rest[1:]
	}
}

func (e *expander) quotedPieces(quoted *syntax.DblQuoted) []piece {
	if len(quoted.Parts) == 0 {
		return []piece{{quoted: true}}
	}
	var pieces []piece
	uncounted := false
	for _, part := range quoted.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			pieces = append(pieces, piece{text: showHoles(words.Unescape(lit.Value, words.InDoubleQuotes)), quoted: true})
			continue
		}
		expanded := e.expansion(part, true)
		uncounted = uncounted || len(expanded) > 1 && slices.ContainsFunc(expanded, func(p piece) bool { return !action.Known(p.text) })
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
	return valuePieces(e.values(part), quoted)
}

func valuePieces(values []string, quoted bool) []piece {
	pieces := make([]piece, len(values))
	for i, value := range values {
		pieces[i] = piece{text: value, quoted: quoted, splits: !quoted, breaks: i > 0}
	}
	return pieces
}

// values follows one expansion.
func (e *expander) values(part syntax.WordPart) []string {
	switch part := part.(type) {
	case *syntax.ParamExp:
		return []string{e.join(e.parameter(part, true), func(p piece) string { return p.text })}
	case *syntax.CmdSubst:
		e.substituted = true
		return []string{strings.TrimRight(e.substitute(part.Stmts, e.frame).Text, "\n")}
	case *syntax.ProcSubst:
		f := e.frame
		if part.Op == syntax.CmdOut {
			f.stdin = UnknownStream
		}
		output := e.substitute(part.Stmts, f)
		name := pipePrefix + strconv.Itoa(e.state.plan.len())
		e.state = e.sh.Write(e.state, name, output, false)
		return []string{name}
	default:
		e.arithmetic(part)
		return unknownValue
	}
}

func (e *expander) substitute(stmts []*syntax.Stmt, f frame) Stream {
	output := UnknownStream
	e.sh.Nest(f.Scope, e.state, func() Outcome {
		var after *State
		output, after = e.sh.capture(stmts, f, e.state.with(func(s *State) { s.options &^= exitOnError }))
		e.state = e.state.Resume(after)
		return Outcome{}
	})
	if len(stmts) == 1 && stmts[0].Cmd == nil {
		return UnknownStream // $(<file)
	}
	return output
}

// arithmetic follows the substitutions in an expression. Numbers are not worked
// out, so the variables that it assigns become unknown.
func (e *expander) arithmetic(node syntax.Node) {
	forget := func(target syntax.ArithmExpr) {
		if word, ok := target.(*syntax.Word); ok && syntax.ValidName(word.Lit()) {
			e.state = e.state.set(word.Lit(), action.Hole)
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Word:
			e.literal(node)
			return false
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				forget(node.X)
			}
		case *syntax.BinaryArithm:
			if op := node.Op.String(); strings.HasSuffix(op, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, op) {
				forget(node.X)
			}
		}
		return e.sh.Spend(1)
	})
}

// split cuts pieces into fields at the separators that unquoted expansions hold.
func (e *expander) split(pieces []piece) [][]piece {
	separators := " \t\n"
	if values := e.sh.lookup(e.state, "IFS"); len(values) > 0 {
		separators = values[0]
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
			p.text = action.Hole
		}
		for p.splits && action.Known(separators) && strings.ContainsAny(p.text, separators) {
			at := strings.IndexAny(p.text, separators)
			if at > 0 {
				field = append(field, piece{text: p.text[:at]})
			}
			flush()
			p.text = p.text[at+1:]
		}
		if p.text != "" || p.quoted {
			field = append(field, piece{text: p.text, quoted: p.quoted})
		}
	}
	flush()
	return fields
}
