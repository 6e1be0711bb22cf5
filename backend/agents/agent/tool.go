package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"sayso/backend/action"
)

// tool says what some of an agent's tools do, and which members of their input hold each part.
type tool struct {
	names []string
	op    action.Op
	// target is empty for a tool that takes none.
	target string
	// dir is the folder in which a command runs.
	dir      string
	old, new string
	// edits is a list of objects, each with its own old and new.
	edits string
	// pattern is a search's regular expression, a listing's glob, or a web search's words.
	pattern string
	// include holds the globs that narrow a search.
	include string
	// native is set for a shell that is PowerShell on Windows.
	native bool
}

type tools []tool

func (t tools) find(name string) *tool {
	if at := slices.IndexFunc(t, func(row tool) bool { return slices.Contains(row.names, name) }); at >= 0 {
		return &t[at]
	}
	return nil
}

// describe fills in the call from its row of the table. A tool without one is of the kind other.
func (t tools) describe(call *action.Call, input fields, raw string) error {
	row := t.find(call.Tool)
	if row == nil {
		call.Requests = []action.Request{{Op: action.OpOther, Target: call.Tool, Detail: raw}}
		return nil
	}
	call.Dir = under(call.Dir, input.text(row.dir))
	for _, target := range texts(input.get(row.target)) {
		request := row.request(call.Tool, target, input)
		if request.Target == "" && row.target != "" {
			return missing(call, row.target)
		}
		call.Requests = append(call.Requests, request)
	}
	return nil
}

func (t *tool) request(name, target string, input fields) action.Request {
	request := action.Request{Op: t.op, Target: target}
	switch t.op {
	case action.OpShell:
		if t.native && runtime.GOOS == "windows" {
			request.Op = action.OpOpaque
		}
	case action.OpBookkeeping:
		request.Target = name
	case action.OpWrite, action.OpEdit:
		request.Old, request.New = input.text(t.old), input.text(t.new)
		for _, edit := range input.get(t.edits).Array() {
			request.Old += edit.Get(t.old).Str + "\n"
			request.New += edit.Get(t.new).Str + "\n"
		}
	case action.OpList:
		start, _ := doublestar.SplitPattern(input.text(t.pattern))
		request.Target = under(cmp.Or(target, "."), start)
	case action.OpSearch:
		request.Target, request.Include = cmp.Or(target, "."), globs(input.get(t.include))
		// Only a plain regular expression can be tried line by line. For any other, every line counts as printed.
		if !input.get("multiline").Bool() && !input.get("fixed_strings").Bool() {
			request.Pattern = input.text(t.pattern)
		}
	case action.OpFetch:
		request.Detail = input.text(t.pattern)
	default:
	}
	return request
}

func missing(call *action.Call, member string) error {
	return fmt.Errorf("the input of the tool %s has no text in %q", call.Tool, strings.Fields(member)[0])
}

// texts returns a string, or the strings of an array. It returns at least one.
func texts(value gjson.Result) []string {
	if !value.IsArray() {
		return []string{value.Str}
	}
	var all []string
	for _, item := range value.Array() {
		all = append(all, item.Str)
	}
	if all == nil {
		return []string{""}
	}
	return all
}

// globs returns the globs that narrow a search. Where agents differ in how they
// read one, as with lists and negation, the search counts as not narrowed.
func globs(value gjson.Result) []string {
	all := texts(value)
	if slices.ContainsFunc(all, func(glob string) bool {
		return glob == "" || strings.ContainsAny(glob, "! ") || strings.Contains(glob, ",") && !strings.Contains(glob, "{")
	}) {
		return nil
	}
	return all
}

// under returns path as seen from dir. It is not cleaned, since ".." may follow a symlink.
func under(dir, path string) string {
	switch {
	case path == "" || path == ".":
		return dir
	case dir == "." || filepath.IsAbs(path) || path[0] == '/' || path == "~" || strings.HasPrefix(path, "~/"):
		return path
	default:
		return dir + "/" + path
	}
}

// describeTyping describes text that is typed into a running command, which may be a shell.
func describeTyping(call *action.Call, text string) {
	call.Requests = []action.Request{{Op: action.OpShell, Target: text}}
	if strings.TrimSpace(text) == "" {
		call.Requests[0] = action.Request{Op: action.OpBookkeeping, Target: call.Tool}
	}
}

const mcpPrefix = "mcp__"

// callMCP describes a call of a server's tool.
func callMCP(call *action.Call, server, name, input string) {
	call.Requests = []action.Request{{Op: action.OpMCP, Target: mcpPrefix + server + "__" + name, Detail: input}}
}

// describeMCP describes a tool that is named mcp__SERVER__TOOL, and reports whether it is one.
func describeMCP(call *action.Call, input string) bool {
	if !strings.HasPrefix(call.Tool, mcpPrefix) {
		return false
	}
	call.Requests = []action.Request{{Op: action.OpMCP, Target: call.Tool, Detail: input}}
	return true
}

// describeJoinedMCP describes a tool whose name joins its server's and its own,
// and reports whether it is one. The longest known server that fits is meant.
// With none, the server's name ends at the first separator.
func describeJoinedMCP(call *action.Call, joined, separator string, servers []string, input string) bool {
	server, _, found := strings.Cut(joined, separator)
	for _, known := range servers {
		if len(known) > len(server) && strings.HasPrefix(joined, known+separator) {
			server = known
		}
	}
	if found {
		callMCP(call, server, joined[len(server)+len(separator):], input)
	}
	return found
}
