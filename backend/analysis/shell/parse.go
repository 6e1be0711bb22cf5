package shell

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// source parses text and follows it. Like bash, it runs what stands before a syntax error.
func (sh *Shell) source(text string, f frame, state *State) Outcome {
	if len(text) > MaxText {
		sh.host.Exceeded(f.Scope, fmt.Sprintf("it is longer than the limit of %d MiB", MaxText>>20))
		return Either(state)
	}
	outcome := Worked(state)
	sh.Spend(len(text) / 64)
	// The parser may yield an error after it was told to stop, which a range loop takes for a fault.
	stopped := false
	syntax.NewParser().StmtsSeq(&shallowReader{text: hideHoles(text, f.nested)})(func(stmt *syntax.Stmt, err error) bool {
		switch {
		case stopped:
			return false
		case errors.Is(err, errTooDeep):
			sh.host.Exceeded(f.Scope, tooDeep())
		case err != nil:
			sh.host.Unreadable(f.Scope, "does not parse as bash ("+err.Error()+")")
		case sh.Spend(1):
			outcome = sh.stmt(stmt, f, outcome.All())
			return true
		}
		outcome, stopped = Either(outcome.All()...), true
		return false
	})
	return outcome
}

// holeInText stands for a Hole in text that is parsed again, since the parser drops NUL.
const holeInText = "\U000EFFFD"

func hideHoles(text string, nested bool) string {
	if !nested {
		return text
	}
	return strings.ReplaceAll(text, "\x00", holeInText)
}

func showHoles(text string) string { return strings.ReplaceAll(text, holeInText, "\x00") }

var errTooDeep = errors.New("too deep")

// maxParserFrames is the stack that the parser needs for MaxNesting levels, and a good deal more.
const maxParserFrames = 64 * MaxNesting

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
