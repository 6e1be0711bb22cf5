package codex

import (
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported/codex/adapter"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/words"
)

// transcriptReader reads both what the model asked for and what then ran. In code
// mode only the second names the commands, and in older versions only the first.
type transcriptReader struct {
	emit func(kit.PastCall)
	// session holds what every call of the file shares.
	session action.Call
	time    string
	// asked holds the latest ids that the model asked for, whose run is no further call.
	asked []string
}

const maxAsked = 256

func newParser(_ kit.Transcript, emit func(kit.PastCall)) (kit.LineParser, error) {
	r := &transcriptReader{emit: emit, session: action.Call{Agent: adapter.ID}}
	return r.parse, nil
}

var marks = []string{`_call"`, `"item_completed"`, `"session_meta"`, `"turn_context"`}

func (r *transcriptReader) parse(line []byte) bool {
	if !slices.ContainsFunc(marks, func(mark string) bool { return kit.Mentions(line, mark) }) {
		return kit.IsObject(line)
	}
	if !gjson.ValidBytes(line) {
		return false
	}
	record := gjson.ParseBytes(line)
	payload := record.Get("payload")
	r.time = record.Get("timestamp").Str
	switch record.Get("type").Str {
	case "session_meta":
		r.session.Session = strings.Clone(payload.Get("id").Str)
		fallthrough
	case "turn_context":
		if dir := payload.Get("cwd").Str; dir != "" {
			r.session.StartDir = strings.Clone(dir)
		}
	case "response_item":
		r.request(payload)
	case "event_msg":
		if item := payload.Get("item"); payload.Get("type").Str == "item_completed" && !slices.Contains(r.asked, item.Get("id").Str) {
			r.completion(item)
		}
	}
	return true
}

func (r *transcriptReader) request(item gjson.Result) {
	id, arguments := item.Get("call_id").Str, gjson.Parse(item.Get("arguments").Str)
	switch name, namespace := item.Get("name").Str, item.Get("namespace").Str; {
	case item.Get("type").Str == "local_shell_call":
		r.command(id, item.Get("action.command"), item.Get("action.working_directory").Str)
	case strings.HasPrefix(namespace, "mcp__"):
		r.add(id, strings.TrimSuffix(namespace, "__")+"__"+name, "", arguments.Raw)
	case strings.HasPrefix(name, "mcp__"):
		r.add(id, name, "", arguments.Raw)
	case name == "exec_command":
		r.command(id, arguments.Get("cmd"), arguments.Get("workdir").Str)
	case name == "shell" || name == "shell_command":
		r.command(id, arguments.Get("command"), arguments.Get("workdir").Str)
	case name == "apply_patch":
		r.add(id, name, "", commandInput(item.Get("input").Str+arguments.Get("input").Str))
	default:
		return
	}
	r.asked = append(r.asked[max(0, len(r.asked)-maxAsked):], strings.Clone(id))
}

func (r *transcriptReader) completion(item gjson.Result) {
	switch id := item.Get("id").Str; item.Get("type").Str {
	case "CommandExecution":
		r.command(id, item.Get("command"), pathOf(item.Get("cwd").Str))
	case "FileChange":
		r.add(id, "apply_patch", "", commandInput(patchOf(item.Get("changes"))))
	case "McpToolCall":
		r.add(id, "mcp__"+item.Get("server").Str+"__"+item.Get("tool").Str, "", item.Get("arguments").Raw)
	}
}

// command adds shell text, or a list of words that mostly hands such text to a shell.
func (r *transcriptReader) command(id string, command gjson.Result, dir string) {
	text := command.Str
	if command.IsArray() {
		var argv []string
		for _, word := range command.Array() {
			argv = append(argv, word.Str)
		}
		if len(argv) == 3 && (argv[1] == "-lc" || argv[1] == "-c") && strings.HasSuffix(argv[0], "sh") {
			text = argv[2]
		} else {
			text = words.Join(argv)
		}
	}
	r.add(id, "Bash", dir, commandInput(text))
}

func (r *transcriptReader) add(id, tool, dir, input string) {
	call := r.session
	call.ID, call.Tool, call.Dir = id, tool, call.StartDir
	if dir != "" {
		call.Dir = workspace.System(runtime.GOOS).Join(call.StartDir, dir)
	}
	r.emit(kit.PastCall{Call: call, Input: input, Time: r.time})
}

func commandInput(text string) string {
	return string(append(gjson.AppendJSONString([]byte(`{"command":`), text), '}'))
}

// pathOf returns the path that a file URL names. Other text is a path already.
func pathOf(text string) string {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "file" {
		return text
	}
	if withDrive := strings.TrimPrefix(address.Path, "/"); filepath.IsAbs(withDrive) {
		return withDrive
	}
	return address.Path
}

// patchOf spells changes by path as the patch that the hook was shown.
func patchOf(changes gjson.Result) string {
	var patch strings.Builder
	patch.WriteString("*** Begin Patch\n")
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			patch.WriteString("*** Add File: " + path.Str + "\n+" + strings.ReplaceAll(change.Get("content").Str, "\n", "\n+") + "\n")
		case "delete":
			patch.WriteString("*** Delete File: " + path.Str + "\n")
		default:
			patch.WriteString("*** Update File: " + path.Str + "\n")
			if moved := change.Get("move_path").Str; moved != "" {
				patch.WriteString("*** Move to: " + moved + "\n")
			}
			patch.WriteString(change.Get("unified_diff").Str + "\n")
		}
		return true
	})
	return patch.String() + "*** End Patch"
}
