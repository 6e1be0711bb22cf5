package policy

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Width orders scopes across kinds. It is negative for a name that is no scope.
func (n ScopeName) Width() int {
	switch n {
	case ScopeExact:
		return 0
	case ScopeTarget, ScopeBranch:
		return 1
	case ScopeCommand, ScopeFolder, ScopeHost, ScopeTool, ScopeDestination:
		return 2
	case ScopeProgram, ScopeServer, ScopeRemote:
		return 3
	case ScopeAny:
		return 4
	default:
		return -1
	}
}

func (n ScopeName) unknown() error {
	return fmt.Errorf("%q is no scope: use exact, target, branch, command, folder, host, tool, destination, program, server, remote or any", n)
}

// describeScopes gives a need the scopes that hold its action, and the allow rule that would cover its general form.
func describeScopes(need *Need, a *action.Action, facts Facts) {
	var scopes []Scope
	suggested := Rule{Kind: need.Kind, Decision: Allow, Source: FromUser}
	switch a.Kind {
	case action.Run:
		scopes, suggested.MatchType, suggested.Match = commandScopes(a)
	case action.Push:
		scopes, suggested.MatchType, suggested.Match = pushScopes(a.Ref)
	case action.Read, action.Write:
		scopes, suggested.MatchType, suggested.Match = fileScopes(a, facts)
		if suggested.Kind == KindEdit {
			suggested.Kind = KindWrite
		}
	case action.Fetch:
		scopes, suggested.MatchType, suggested.Match = fetchScopes(a.Target)
	case action.MCP, action.Other:
		scopes, suggested.MatchType, suggested.Match = toolScopes(a)
	default:
	}
	for _, scope := range scopes {
		// A scope with an unknown part would cover requests that the person never saw.
		if action.Known(scope.Key) {
			need.Scopes = append(need.Scopes, scope)
			if scope.Name.Width() <= ScopeCommand.Width() {
				need.General, need.Start = scope.Name, scope.Name
			}
		}
	}
	if a.Kind == action.Run && leavesOpenWhatRuns(a) {
		need.startAtTarget()
		suggested.MatchType, suggested.Match = Exact, words.Join(a.Argv)
		if mayRunItsInput(a) {
			need.Start, suggested.Match = ScopeExact, ""
		}
	}
	if suggested.Match != "" && action.Known(suggested.Match) && !a.Altered && suggested.Normalize() == nil {
		need.Suggested = &suggested
	}
}

func commandScopes(a *action.Action) ([]Scope, MatchType, string) {
	whole, general := words.Join(a.Argv), words.Join(generalForm(a))
	if a.Altered {
		return nil, Exact, ""
	}
	// The same words mean something else with other input, as with a database client.
	target := strings.TrimSpace(whole + "\n" + a.Effect)
	return []Scope{
		{ScopeTarget, target, "the command " + whole},
		{ScopeCommand, general, general + " …"},
		{ScopeProgram, a.Argv[0], "any " + a.Argv[0] + " command"},
		{ScopeAny, "command", "any command"},
	}, Prefix, general
}

// generalForm is the leading words that say what a command does, as in "npm run build".
func generalForm(run *action.Action) []string {
	return run.Argv[:min(max(run.FormWords, 1), len(run.Argv))]
}

// leavesOpenWhatRuns reports whether a command's general form names no subcommand or script, as "python3 -c"
// and a bare "node" do not. Allowing all that starts so would allow any program.
func leavesOpenWhatRuns(run *action.Action) bool {
	form := generalForm(run)
	return len(form) == 1 || !isOperand(form[len(form)-1])
}

// mayRunItsInput reports whether even all of a command's words may not say what it runs, as with "python3 -".
func mayRunItsInput(run *action.Action) bool { return !slices.ContainsFunc(run.Argv[1:], isOperand) }

func isOperand(word string) bool { return !strings.HasPrefix(word, "-") && word != "/dev/stdin" }

func pushScopes(ref *action.Ref) ([]Scope, MatchType, string) {
	destination := ref.Branch + " on " + ref.Remote
	return []Scope{
		{ScopeBranch, ref.Source + " to " + destination, "pushes of " + ref.Source + " to " + destination},
		{ScopeDestination, destination, "pushes to " + destination},
		{ScopeRemote, ref.Remote, "pushes to " + ref.Remote},
		{ScopeAny, "push", "any push"},
	}, "push", ref.Branch
}

func fileScopes(a *action.Action, facts Facts) ([]Scope, MatchType, string) {
	// An answer about a file covers every kind of change to it, so the label names the gravest and admits the rest.
	verb := "changing"
	switch {
	case a.Kind == action.Read:
		verb = "reading"
	case a.Change == action.Discard:
		verb = "discarding or changing"
	case a.Change == action.Delete || a.Cleans():
		verb = "deleting or changing"
	}
	file, folder := nameInScope(a, facts)
	target := file
	if file == "." {
		target = "the worktree's files"
	}
	scopes := []Scope{{ScopeTarget, file, verb + " " + target}}
	if folder == "" {
		return append(scopes, Scope{ScopeAny, "file", verb + " any file"}), Exact, file
	}
	return append(scopes, Scope{ScopeFolder, folder, verb + " files in " + folder + "/"}, Scope{ScopeAny, "file", verb + " any file"}), Prefix, folder
}

// nameInScope spells a path as a rule would, with its top folder below the
// worktree, home or the root. A file that lies directly in one of those has none.
func nameInScope(a *action.Action, facts Facts) (file, folder string) {
	base, below := "/", strings.TrimPrefix(a.Path, "/")
	if inWorktree, within := action.Below(facts.WorktreeOf(a.Path), a.Path); within {
		base, below = "", cmp.Or(inWorktree, ".")
	} else if inHome, within := action.Below(facts.Home(), a.Path); within {
		base, below = "~", inHome
	}
	file = path.Join(base, below)
	top, _, nested := strings.Cut(below, "/")
	switch {
	case base == "/" && strings.Count(below, "/") > 1:
		// Top-level folders are too wide to approve at once.
		return file, path.Dir(a.Path)
	case base != "/" && nested:
		return file, path.Join(base, top)
	default:
		return file, ""
	}
}

func fetchScopes(target string) ([]Scope, MatchType, string) {
	everything := Scope{ScopeAny, "fetch", "any fetch"}
	if target == "" {
		return []Scope{{ScopeTool, "search", "web searches"}, everything}, Exact, ""
	}
	scopes := []Scope{{ScopeTarget, target, "fetching " + target}}
	address, valid := parseAddress(target)
	if !valid {
		return scopes, Exact, ""
	}
	host := strings.TrimSuffix(address.host+":"+address.port, ":")
	return append(scopes, Scope{ScopeHost, host, "fetching from " + host}, everything), Prefix, host
}

func toolScopes(a *action.Action) ([]Scope, MatchType, string) {
	scopes := []Scope{{ScopeTool, toolName(a.Target), "the tool " + a.Target}}
	if parts := strings.SplitN(a.Target, "__", 3); a.Kind == action.MCP && len(parts) == 3 {
		scopes = append(scopes, Scope{ScopeServer, toolName(parts[1]), "any tool of " + parts[1]})
	}
	return append(scopes, Scope{ScopeAny, "tool", "any tool"}), Exact, a.Target
}
