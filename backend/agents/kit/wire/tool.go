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
	// If, where it is set, names a member of the input, and the row holds only where that is one of Is.
	If string
	Is []string
	Op action.Op
	// Partial is set where the tool does more than the row says, such as uploading the file that it reads.
	// The guards see the row, and the call still counts as one of a tool that Sayso does not understand.
	Partial bool
	// Each is an object, or a list of them, whose members the fields below name in place of the input's.
	Each string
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

// Tools is an agent's table of tools. A tool may have several rows.
type Tools []Tool

// Find returns the first row of a tool, or nil.
func (t Tools) Find(name string) *Tool {
	if at := slices.IndexFunc(t, func(row Tool) bool { return slices.Contains(row.Names, name) }); at >= 0 {
		return &t[at]
	}
	return nil
}

// Describe fills in the call from its rows of the table. A tool without one is of the kind other.
func (t Tools) Describe(call *action.Call, input Fields, raw string) error {
	understood := true
	for i := range t {
		row := &t[i]
		if !slices.Contains(row.Names, call.Tool) || row.If != "" && !slices.Contains(row.Is, input.Text(row.If)) {
			continue
		}
		understood = understood && !row.Partial
		for _, item := range row.items(input) {
			if err := row.describe(call, item); err != nil {
				return err
			}
		}
	}
	if !understood || len(call.Requests) == 0 {
		MarkNotUnderstood(call, raw)
	}
	return nil
}

// MarkNotUnderstood makes the call one of the kind other, beside what else is known about it.
func MarkNotUnderstood(call *action.Call, raw string) {
	call.Requests = slices.Insert(call.Requests, 0, action.Request{Op: action.OpOther, Target: call.Tool, Detail: raw})
}

func (t *Tool) items(input Fields) []Fields {
	if t.Each == "" {
		return []Fields{input}
	}
	var items []Fields
	for _, item := range input.Get(t.Each).Array() {
		items = append(items, Split(item.Raw))
	}
	return items
}

func (t *Tool) describe(call *action.Call, input Fields) error {
	call.Dir = Under(call.Dir, input.Text(t.Dir))
	for _, target := range Texts(input.Get(t.Target)) {
		switch request := t.request(call.Tool, target, input); {
		case request.Target != "" || t.Target == "":
			call.Requests = append(call.Requests, request)
		case !t.Partial:
			return missing(call, t.Target)
		}
	}
	return nil
}

func (t *Tool) request(name, target string, input Fields) action.Request {
	request := action.Request{Op: t.Op, Target: target}
	switch t.Op {
	case action.OpShell:
		if t.PowerShellOnWindows && runtime.GOOS == "windows" {
			request.Op = action.OpPowerShell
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
	if runtime.GOOS == "windows" {
		call.Requests[0].Op = action.OpPowerShell
	}
	if strings.TrimSpace(text) == "" {
		call.Requests[0] = action.Request{Op: action.OpBookkeeping, Target: call.Tool}
	}
}
