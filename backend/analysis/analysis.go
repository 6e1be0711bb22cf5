// Package analysis turns a call into the actions that it will perform, and says
// what those would cost. Nothing in the call is run.
package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/catalog"
	"sayso/backend/analysis/program/cmdlets"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/shell"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Actions returns what a call will do. User is the value of $USER.
func Actions(call *action.Call, w *workspace.Workspace, user string) []*action.Action {
	analyzer := newAnalyzer(w, user)
	dir := w.System.Slashed(call.Dir)
	offset := 0
	for _, request := range call.Requests {
		known := len(analyzer.Actions())
		addRequest(analyzer, request, dir, w)
		if len(analyzer.Actions()) == known {
			// Text such as "x=1" does nothing, and that is a verdict too.
			analyzer.Add(&action.Action{Kind: action.Other, Span: spanOf(request), Provenance: action.Incidental, Target: "nothing"})
		}
		for _, a := range analyzer.Actions()[known:] {
			a.Span.Start, a.Span.End = a.Span.Start+offset, a.Span.End+offset
			if call.LeavesSandbox && a.Via == "" && (a.Kind == action.Run || a.Owner == nil) && !a.Provenance.Has(action.Guessed|action.Incidental) {
				a.LeavesSandbox = true
			}
		}
		offset += len(request.Target) + len("\n")
	}
	if len(call.Requests) == 0 {
		analyzer.Add(&action.Action{Kind: action.Unknown, Target: "it names nothing to do"})
	}
	return distinct(analyzer.Actions())
}

// CommandLine reads the words of a command as its program does, which tells the spellings of its flags.
func CommandLine(argv []string) *cmdline.Line {
	return program.Parse(catalog.New().Lookup(action.ProgramName(argv[0])), word.List(argv[1:]...))
}

func spanOf(request action.Request) action.Span { return action.Span{End: len(request.Target)} }

func addRequest(analyzer *program.Analyzer, request action.Request, dir string, w *workspace.Workspace) {
	span := spanOf(request)
	switch request.Op {
	case action.OpShell:
		addShellText(analyzer, request.Target, dir, w)
	case action.OpPowerShell:
		addPowerShellText(analyzer, request.Target, dir, w)
	case action.OpRead, action.OpList, action.OpSearch, action.OpWrite, action.OpEdit, action.OpDelete:
		analyzer.Follow(dir, span, fileTool(request))
	case action.OpMCP:
		addMCP(analyzer, request, dir, w)
	case action.OpFetch:
		addFetch(analyzer, request, dir, w)
	default:
		analyzer.Add(toolAction(request, span))
	}
}

// bashOrZsh names a shell.Dialect. No program has this name.
const bashOrZsh = "bash/zsh"

// addShellText adds what an agent's shell does with a text. What names that shell is the environment, which
// a repository can set, and some agents run bash whatever it says. So zsh's reading adds to bash's, and never replaces it.
func addShellText(analyzer *program.Analyzer, text, dir string, w *workspace.Workspace) {
	if !w.MayRunZsh() {
		analyzer.RunText("bash", text, dir)
		return
	}
	analyzer.RunText("zsh", text, dir)
	second := newAnalyzer(w, analyzer.User())
	second.RunText(bashOrZsh, text, dir)
	for _, found := range second.Actions() {
		analyzer.Add(found)
	}
}

// addPowerShellText reads an agent's PowerShell as written for Windows. On other systems Windows's variables are
// really unset, so that "$env:TEMP/*" is "/*": the existing files that the text would delete in that way count too.
func addPowerShellText(analyzer *program.Analyzer, text, dir string, w *workspace.Workspace) {
	analyzer.RunText("pwsh", text, dir)
	if w.System.Is(workspace.Windows) || !strings.Contains(strings.ToLower(text), "env:") {
		return
	}
	native := newAnalyzer(w, analyzer.User())
	native.Follow(dir, action.Span{End: len(text)}, func(c *program.Call) {
		for name := range w.WindowsVariables() {
			c.Env().Export(name, word.Word{})
		}
		c.SpawnIn("pwsh", c.Child(nil), word.Of(text))
	})
	for _, found := range native.Actions() {
		if found.Change == action.Delete && action.Known(found.Path) && w.Exists(found.Path) {
			analyzer.Add(found)
		}
	}
}

// newAnalyzer joins the shells to the programs.
func newAnalyzer(w *workspace.Workspace, user string) *program.Analyzer {
	session := command.NewSession(w, user)
	analyzer := program.NewAnalyzer(session, catalog.New())
	analyzer.AddShell("sh bash", shell.New(analyzer, session, shell.Bash))
	analyzer.AddShell("zsh", shell.New(analyzer, session, shell.Zsh))
	analyzer.AddShell(bashOrZsh, shell.New(analyzer, session, shell.BashOrZsh))
	analyzer.AddShell("pwsh", powershell.New(analyzer, session, cmdlets.Find))
	analyzer.AddShell("cmd", powershell.NewCmd(analyzer, session, cmdlets.Find))
	return analyzer
}

func fileTool(request action.Request) program.Handler {
	return func(c *program.Call) { files.Tool(c, request) }
}

func toolAction(request action.Request, span action.Span) *action.Action {
	a := &action.Action{Kind: action.Other, Span: span, Target: request.Target}
	switch request.Op {
	case action.OpBookkeeping:
		a.Traits = action.Bookkeeping
	case action.OpOther:
	case action.OpOpaque:
		a.Kind, a.Harms, a.Target = action.Unknown, action.Unreadable, "runs code that Sayso cannot read"
	default:
		a.Kind, a.Target = action.Unknown, fmt.Sprintf("%q is no operation that Sayso knows", request.Op)
	}
	return a
}

type origin struct {
	kind action.Kind
	span action.Span
}

// identity is what makes two actions the same.
type identity struct {
	kind                                 action.Kind
	change                               action.Change
	span                                 action.Span
	traits                               action.Traits
	harms                                action.Harms
	provenance                           action.Provenance
	namesOnly, keepsIndex, leavesSandbox bool
	ref                                  action.Ref
	contact                              action.Contact
	owner                                *action.Action
	tree                                 string
	subject, dir, via, effect, copiedTo  string
	isEmpty                              bool
}

// distinct drops the repeats that come from following a command in several states or rounds.
func distinct(actions []*action.Action) []*action.Action {
	if len(actions) < 2 {
		return actions
	}
	// Most actions are the only one of their kind at their place, and need no comparing.
	crowd := make(map[origin]int, len(actions))
	for _, a := range actions {
		crowd[origin{a.Kind, a.Span}]++
	}
	first := map[identity]*action.Action{}
	replaced := map[*action.Action]*action.Action{}
	kept := actions[:0]
	for _, a := range actions {
		if owner := replaced[a.Owner]; owner != nil {
			a.Owner = owner
		}
		if crowd[origin{a.Kind, a.Span}] == 1 {
			kept = append(kept, a)
			continue
		}
		id := identity{
			kind: a.Kind, change: a.Change, span: a.Span,
			traits: a.Traits, harms: a.Harms, provenance: a.Provenance,
			namesOnly: a.NamesOnly, keepsIndex: a.KeepsIndex, leavesSandbox: a.LeavesSandbox,
			owner: a.Owner, isEmpty: a.Content == "",
			subject: strings.Join(a.Argv, "\x01") + a.Path + a.Named + a.Target, dir: a.Dir, via: a.Via, effect: a.Effect, copiedTo: a.CopiedTo,
		}
		if t := a.Tree; t != nil {
			id.tree = t.Key() + strconv.FormatBool(t.Partial)
		}
		if a.Ref != nil {
			id.ref = *a.Ref
		}
		if a.Contact != nil {
			id.contact = *a.Contact
		}
		if earlier := first[id]; earlier != nil {
			replaced[a] = earlier
			continue
		}
		first[id], kept = a, append(kept, a)
	}
	return kept
}
