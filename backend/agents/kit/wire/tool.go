package wire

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

// Tool says what some of an agent's tools do, and which members of their input hold each part.
// Where versions or models differ in a member's name, the names are separated by spaces.
type Tool struct {
	Names []string
	Op    action.Op
	// Target is empty for a tool that takes none.
	Target string
	// Dir is the folder in which a command runs.
	Dir      string
	Old, New string
	// Edits is a list of objects, each with its own Old and New.
	Edits string
	// Pattern is a search's regular expression, a listing's glob, or a web search's words.
	Pattern string
	// Include holds the globs that narrow a search.
	Include string
	// PowerShellOnWindows is set for a shell tool that runs the system's own shell.
	PowerShellOnWindows bool
}

// Tools is an agent's table of tools.
type Tools []Tool

func (t Tools) Find(name string) *Tool {
	if at := slices.IndexFunc(t, func(row Tool) bool { return slices.Contains(row.Names, name) }); at >= 0 {
		return &t[at]
	}
	return nil
}

// Describe fills in the call from its row of the table. A tool without one is of the kind other.
func (t Tools) Describe(call *action.Call, input Fields, raw string) error {
	row := t.Find(call.Tool)
	if row == nil {
		call.Requests = []action.Request{{Op: action.OpOther, Target: call.Tool, Detail: raw}}
		return nil
	}
	call.Dir = Under(call.Dir, input.Text(row.Dir))
	for _, target := range Texts(input.Get(row.Target)) {
		request := row.request(call.Tool, target, input)
		if request.Target == "" && row.Target != "" {
			return missing(call, row.Target)
		}
		call.Requests = append(call.Requests, request)
	}
	return nil
}

func (t *Tool) request(name, target string, input Fields) action.Request {
	request := action.Request{Op: t.Op, Target: target}
	switch t.Op {
	case action.OpShell:
		if t.PowerShellOnWindows && runtime.GOOS == "windows" {
			request.Op = action.OpOpaque
		}
	case action.OpBookkeeping:
		request.Target = name
	case action.OpWrite, action.OpEdit:
		request.Old, request.New = input.Text(t.Old), input.Text(t.New)
		for _, edit := range input.Get(t.Edits).Array() {
			request.Old += edit.Get(t.Old).Str + "\n"
			request.New += edit.Get(t.New).Str + "\n"
		}
	case action.OpList:
		start, _ := doublestar.SplitPattern(input.Text(t.Pattern))
		request.Target = Under(cmp.Or(target, "."), start)
	case action.OpSearch:
		request.Target, request.Include = cmp.Or(target, "."), globs(input.Get(t.Include))
		// Only a plain regular expression can be tried line by line. For any other, every line counts as printed.
		if !input.Get("multiline").Bool() && !input.Get("fixed_strings").Bool() {
			request.Pattern = input.Text(t.Pattern)
		}
	case action.OpFetch:
		request.Detail = input.Text(t.Pattern)
	default:
	}
	return request
}

func missing(call *action.Call, member string) error {
	return fmt.Errorf("the input of the tool %s has no text in %q", call.Tool, strings.Fields(member)[0])
}

// Texts returns a string, or the strings of an array. It returns at least one.
func Texts(value gjson.Result) []string {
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
	all := Texts(value)
	if slices.ContainsFunc(all, func(glob string) bool {
		return glob == "" || strings.ContainsAny(glob, "! ") || strings.Contains(glob, ",") && !strings.Contains(glob, "{")
	}) {
		return nil
	}
	return all
}

// Under returns path as seen from dir. It is not cleaned, since ".." may follow a symlink.
func Under(dir, path string) string {
	switch {
	case path == "" || path == ".":
		return dir
	case dir == "." || filepath.IsAbs(path) || path[0] == '/' || path == "~" || strings.HasPrefix(path, "~/"):
		return path
	default:
		return dir + "/" + path
	}
}

// DescribeTyping describes text that is typed into a running command, which may be a shell.
func DescribeTyping(call *action.Call, text string) {
	call.Requests = []action.Request{{Op: action.OpShell, Target: text}}
	if strings.TrimSpace(text) == "" {
		call.Requests[0] = action.Request{Op: action.OpBookkeeping, Target: call.Tool}
	}
}

const MCPPrefix = "mcp__"

// CallMCP describes a call of a server's tool.
func CallMCP(call *action.Call, server, name, input string) {
	call.Requests = []action.Request{{Op: action.OpMCP, Target: MCPPrefix + server + "__" + name, Detail: input}}
}

// DescribeMCP describes a tool that is named mcp__SERVER__TOOL, and reports whether it is one.
func DescribeMCP(call *action.Call, input string) bool {
	if !strings.HasPrefix(call.Tool, MCPPrefix) {
		return false
	}
	call.Requests = []action.Request{{Op: action.OpMCP, Target: call.Tool, Detail: input}}
	return true
}

// DescribeJoinedMCP describes a tool whose name joins its server's and its own,
// and reports whether it is one. The longest known server that fits is meant.
// With none, the server's name ends at the first separator.
func DescribeJoinedMCP(call *action.Call, joined, separator string, servers []string, input string) bool {
	server, _, found := strings.Cut(joined, separator)
	for _, known := range servers {
		if len(known) > len(server) && strings.HasPrefix(joined, known+separator) {
			server = known
		}
	}
	if found {
		CallMCP(call, server, joined[len(server)+len(separator):], input)
	}
	return found
}
