// Package transcript finds the agents' own records of past sessions, and reads
// the tool calls in them. It streams, since one record can be gigabytes long.
package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/setup"
	"sayso/backend/store"
)

// maxEntry is the size of the longest line that is read.
const maxEntry = 64 << 20

// File is the record of one session or subagent.
type File struct {
	Agent string
	Path  string
	Size  int64
	// config is the agent's own folder.
	config string
}

// Entry is one past tool call.
type Entry struct {
	// Call lacks its requests, which Describe makes from Input.
	Call  action.Call
	Input string
	// Time is in the form of RFC 3339.
	Time string
}

// Describe returns the call as the hook would have seen it.
func (e *Entry) Describe() (*action.Call, error) {
	if !filepath.IsAbs(e.Call.Dir) {
		return nil, errors.New("the transcript does not say in which folder the call ran")
	}
	return &e.Call, agent.Find(e.Call.Agent).Describe(&e.Call, e.Input)
}

// A parser takes one line, which is valid only during the call. It reports whether the line made sense.
type parser func(line []byte) bool

type format struct {
	agent string
	// folder lies in the agent's own.
	folder string
	// holds tells a transcript by its slash-separated path below folder.
	holds  func(path string) bool
	parser func(file File, emit func(Entry)) (parser, error)
}

var formats = []format{
	{agent.Claude, "projects", isLines, claudeParser},
	{agent.Codex, "sessions", isLines, codexParser},
	{agent.Codex, "archived_sessions", isLines, codexParser},
	{agent.Gemini, "tmp", isGeminiChat, geminiParser},
}

// Agents lists the agents whose transcripts can be read.
var Agents = []string{agent.Claude, agent.Codex, agent.Gemini}

func isLines(path string) bool { return strings.HasSuffix(path, ".jsonl") }

// Find lists the transcripts in a home. Unseen is told of each folder that cannot be listed.
func Find(home store.Home, unseen func(path string, err error)) []File {
	var files []File
	for _, format := range formats {
		config := setup.ThisMachine(home).Dir(format.agent)
		root := filepath.Join(config, format.folder)
		// The function returns no error, so neither does the walk.
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			var info fs.FileInfo
			if err == nil && entry.Type().IsRegular() && format.holds(name) {
				info, err = entry.Info()
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				unseen(filepath.Join(root, name), err)
			} else if info != nil {
				files = append(files, File{format.agent, filepath.Join(root, name), info.Size(), config})
			}
			return nil
		})
	}
	return files
}

// Read emits the calls in a file, whose bytes come from content. It goes on
// past a damaged line, and its error then names the first.
func (f File) Read(content io.Reader, emit func(Entry)) error {
	parse, err := f.parser(emit)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(content, 64<<10), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), maxEntry)
	if !isLines(f.Path) {
		lines.Split(wholeFile)
	}
	var damage error
	number := 1
	for ; lines.Scan(); number++ {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 && !parse(line) && damage == nil {
			damage = fmt.Errorf("line %d is cut off or is not valid JSON", number)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MiB, and the rest was not read", number, maxEntry>>20)
	}
	return cmp.Or(lines.Err(), damage)
}

func (f File) parser(emit func(Entry)) (parser, error) {
	for _, format := range formats {
		if format.agent == f.Agent {
			return format.parser(f, emit)
		}
	}
	return nil, fmt.Errorf("the transcripts of %s cannot be read", f.Agent)
}

func wholeFile(data []byte, atEOF bool) (int, []byte, error) {
	if !atEOF || len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), data, nil
}

// mentions is the quick test that spares most lines their parsing.
func mentions(line []byte, word string) bool { return bytes.Contains(line, []byte(word)) }

// isObject is all that is checked of a line that holds no call.
func isObject(line []byte) bool { return line[0] == '{' && line[len(line)-1] == '}' }
