package shell

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// source parses text and follows it. Like bash, it runs what stands before a syntax error.
func (sh *Shell) source(text word.Word, f frame, state *State) Outcome {
	if text.Len() > command.MaxText {
		sh.host.Exceeded(f.Scope, fmt.Sprintf("it is longer than the limit of %d MiB", command.MaxText>>20))
		return either(state)
	}
	sh.Spend(text.Len() / 64)
	outcome, next := worked(state), uint(0)
	follow := func(stmt *syntax.Stmt) bool {
		if stmt.Pos().Offset() >= next && sh.Spend(1) {
			outcome, next = sh.stmt(stmt, f, outcome.All()), stmt.Pos().Offset()+1
		}
		return sh.Spend(0)
	}
	code, grammar := sh.forParser(text, f), syntax.LangBash
	if sh.dialect == Zsh {
		grammar = syntax.LangZsh
	}
	err := parse(code, grammar, follow)
	if err != nil && sh.dialect == BashOrZsh {
		grammar = syntax.LangZsh
		err = parse(code, grammar, follow)
	}
	if err != nil && sh.dialect == Zsh && !f.nested && strings.Contains(code, "${!") {
		// This text is read as bash too, whose ${!name} zsh only refuses as it runs. A ${+name} is as long, and unknown.
		err = parse(strings.ReplaceAll(code, "${!", "${+"), grammar, follow)
	}
	switch {
	case errors.Is(err, errTooDeep):
		sh.host.Exceeded(f.Scope, command.TooDeep())
	case err != nil:
		sh.host.Unreadable(f.Scope, "does not parse as "+grammar.String()+" ("+err.Error()+")")
	case sh.Spend(0):
		return outcome
	}
	return either(outcome.All()...)
}

// parse hands each statement to follow, until that returns false or the text has an error.
func parse(code string, grammar syntax.LangVariant, follow func(*syntax.Stmt) bool) (failure error) {
	// The parser may yield an error after it was told to stop, which a range loop takes for a fault.
	stopped := false
	syntax.NewParser(syntax.Variant(grammar)).StmtsSeq(&shallowReader{text: code})(func(stmt *syntax.Stmt, err error) bool {
		if !stopped {
			failure, stopped = err, err != nil || !follow(stmt)
		}
		return !stopped
	})
	return failure
}

// parsedHole stands for an action.Hole in text that is parsed again, since the parser drops NUL.
const parsedHole = "\U000EFFFD"

// forParser returns text from which fromParser can get the unknown parts back. A NUL
// in the call's own text is a real one, which bash drops too.
func (sh *Shell) forParser(text word.Word, f frame) string {
	if !f.nested {
		return text.Text()
	}
	return strings.ReplaceAll(sh.StandIns.Hide(text), action.Hole, parsedHole)
}

// fromParser returns the word for literal text in the syntax tree.
func (sh *Shell) fromParser(text string) word.Word {
	return sh.StandIns.Reveal(strings.ReplaceAll(text, parsedHole, action.Hole))
}

var errTooDeep = errors.New("too deep")

// maxParserFrames is the stack that the parser needs for command.MaxNesting levels, and a good deal more.
const maxParserFrames = 64 * command.MaxNesting

// shallowReader stops the parser, which has no limit of its own, before its recursion exhausts the stack.
type shallowReader struct {
	text   string
	offset int
}

func (r *shallowReader) Read(buffer []byte) (int, error) {
	if r.offset == len(r.text) {
		return 0, io.EOF
	}
	var frame [1]uintptr
	if r.offset > 0 && runtime.Callers(maxParserFrames, frame[:]) > 0 {
		return 0, errTooDeep
	}
	n := copy(buffer, r.text[r.offset:])
	r.offset += n
	return n, nil
}
