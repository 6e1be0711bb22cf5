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
func (sh *Bash) source(text word.Word, f frame, state *State) Outcome {
	if text.Len() > command.MaxText {
		sh.host.Exceeded(f.Scope, fmt.Sprintf("it is longer than the limit of %d MiB", command.MaxText>>20))
		return either(state)
	}
	outcome := worked(state)
	sh.Spend(text.Len() / 64)
	// The parser may yield an error after it was told to stop, which a range loop takes for a fault.
	stopped := false
	syntax.NewParser().StmtsSeq(&shallowReader{text: sh.forParser(text, f)})(func(stmt *syntax.Stmt, err error) bool {
		switch {
		case stopped:
			return false
		case errors.Is(err, errTooDeep):
			sh.host.Exceeded(f.Scope, command.TooDeep())
		case err != nil:
			sh.host.Unreadable(f.Scope, "does not parse as bash ("+err.Error()+")")
		case sh.Spend(1):
			outcome = sh.stmt(stmt, f, outcome.All())
			return true
		}
		outcome, stopped = either(outcome.All()...), true
		return false
	})
	return outcome
}

// parsedHole stands for an action.Hole in text that is parsed again, since the parser drops NUL.
const parsedHole = "\U000EFFFD"

// forParser returns text from which fromParser can get the unknown parts back. A NUL
// in the call's own text is a real one, which bash drops too.
func (sh *Bash) forParser(text word.Word, f frame) string {
	if !f.nested {
		return text.Text()
	}
	return strings.ReplaceAll(sh.StandIns.Hide(text), action.Hole, parsedHole)
}

// fromParser returns the word for literal text in the syntax tree.
func (sh *Bash) fromParser(text string) word.Word {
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
