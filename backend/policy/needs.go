package policy

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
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

// Needs describes each finding that asks, in the order of the findings.
func (p *Policy) Needs(call *action.Call, verdict *Verdict, facts Facts) []Need {
	var needs []Need
	exact := exactScope(call)
	for _, finding := range verdict.Findings {
		if finding.Decision == Ask {
			needs = append(needs, p.need(finding, exact, facts))
		}
	}
	return needs
}

// Distinct drops the needs that repeat another, as those of a command that may start in either of two folders.
func Distinct(needs []Need) []Need {
	seen := map[string]bool{}
	return slices.DeleteFunc(needs, func(need Need) bool {
		key := fmt.Sprint(need.Span, need.What, need.Reason, need.Rules, need.Scopes)
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

func exactScope(call *action.Call) Scope {
	hash := sha256.New()
	_, _ = hash.Write([]byte(call.Dir))
	for _, request := range call.Requests {
		_, _ = hash.Write([]byte(strings.Join([]string{"", string(request.Op), request.Target, request.Old, request.New, request.Pattern, request.Detail}, "\x00")))
	}
	return Scope{ScopeExact, hex.EncodeToString(hash.Sum(nil)[:16]), "exactly this call"}
}

func (p *Policy) need(finding Finding, exact Scope, facts Facts) Need {
	need := Need{Kind: KindOther, What: "cannot be judged", Reason: finding.Reason, Scopes: []Scope{exact}, General: ScopeExact, Start: ScopeExact}
	need.Limits.Minutes = p.Minutes
	if a := finding.Action; a != nil {
		need.Kind, need.Span, need.What = KindOf(a), a.Span, cmp.Or(a.Effect, a.String())
		describeScopes(&need, a, facts)
	}
	if finding.Failed {
		need.PersonOnly, need.Limits.Never = true, true
	}
	for _, rule := range finding.Rules {
		need.Rules = append(need.Rules, rule.ID)
		need.PersonOnly = need.PersonOnly || rule.PersonOnly || rule.Decision == Deny
		need.Limits = need.Limits.tighten(rule.Limits)
		// A deny asks only about what it cannot see, and a saved answer would be as blind.
		need.Limits.Never = need.Limits.Never || rule.Decision == Deny
	}
	if need.PersonOnly {
		need.Start = need.Scopes[min(1, len(need.Scopes)-1)].Name
	}
	if a := finding.Action; a != nil && a.Kind == action.Reach {
		describeContact(&need, a)
	}
	if finding.Failed || len(finding.Rules) > 0 {
		need.Suggested = nil
	}
	return need
}

func (l Limits) tighten(other Limits) Limits {
	if other.Scope != "" && (l.Scope == "" || other.Scope.Width() < l.Scope.Width()) {
		l.Scope = other.Scope
	}
	if other.Minutes > 0 && (l.Minutes == 0 || other.Minutes < l.Minutes) {
		l.Minutes = other.Minutes
	}
	l.Never = l.Never || other.Never
	return l
}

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
	case action.Unknown:
		need.Limits.Never = true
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
	if suggested.Match != "" && action.Known(suggested.Match) && !a.Altered && suggested.Normalize() == nil {
		need.Suggested = &suggested
	}
}

func commandScopes(a *action.Action) ([]Scope, MatchType, string) {
	whole, general := words.Join(a.Argv), words.Join(generalForm(a.Argv))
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

// generalForm is a command's first two words, or three where the second only says to run something.
func generalForm(argv []string) []string {
	count := 2
	if len(argv) > 2 && slices.Contains([]string{"run", "run-script", "exec", "x", "dlx", "-m", "compose", "tool"}, argv[1]) {
		count = 3
	}
	if len(argv) > 2 && slices.Contains([]string{"gh", "glab", "aws", "gcloud", "az"}, argv[0]) {
		count = 3
	}
	return argv[:min(count, len(argv))]
}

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
	verb := "changing"
	if a.Kind == action.Read {
		verb = "reading"
	}
	file, folder := nameInScope(a, facts)
	scopes := []Scope{{ScopeTarget, file, verb + " " + file}}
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

// GroupKey is the same for asks that one decision can answer: those of one
// repository whose needs have the same general forms and asking rules.
func GroupKey(repository string, needs []Need) string {
	forms := make([]string, len(needs))
	for i, need := range needs {
		general := need.scope(need.General)
		forms[i] = strings.Join(append([]string{string(need.Kind.family()), string(general.Name), general.Key}, need.Rules...), "\x00")
	}
	slices.Sort(forms)
	sum := sha256.Sum256([]byte(repository + "\x00" + strings.Join(slices.Compact(forms), "\x01")))
	return hex.EncodeToString(sum[:8])
}

// family treats edits as writes, since an answer about one is meant for both.
func (k Kind) family() Kind {
	if k == KindEdit {
		return KindWrite
	}
	return k
}

// scope returns the need's widest scope that is no wider than name.
func (n *Need) scope(name ScopeName) Scope {
	for _, scope := range slices.Backward(n.Scopes) {
		if scope.Name.Width() <= name.Width() {
			return scope
		}
	}
	return Scope{}
}
