package kit

import (
	"bytes"
	"strings"

	"sayso/backend/action"
)

// Transcripts says where an agent records its sessions, and how to read the tool calls in them.
type Transcripts struct {
	// Folders lie in the agent's own.
	Folders []string
	// Holds tells a transcript by its slash-separated path below one of them.
	Holds     func(path string) bool
	NewParser func(file Transcript, emit func(PastCall)) (LineParser, error)
}

// Transcript is one such record.
type Transcript struct {
	Path string
	// Folder is the agent's own.
	Folder string
}

// PastCall is a tool call in a transcript.
type PastCall struct {
	// Call lacks its requests, which the adapter's Describe makes from Input.
	Call  action.Call
	Input string
	// Time is in the form of RFC 3339.
	Time string
}

// A LineParser takes one line, which is valid only during the call. It reports whether the line made sense.
type LineParser func(line []byte) bool

// IsLines reports whether a file has one JSON value in each line. Any other is parsed as a single line.
func IsLines(path string) bool { return strings.HasSuffix(path, ".jsonl") }

// Mentions is the quick test that spares most lines their parsing.
func Mentions(line []byte, word string) bool { return bytes.Contains(line, []byte(word)) }

// IsObject is all that is checked of a line that holds no call.
func IsObject(line []byte) bool { return line[0] == '{' && line[len(line)-1] == '}' }
