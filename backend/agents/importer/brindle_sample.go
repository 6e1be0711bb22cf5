package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/analysis/workspace"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/words"
)

// sample is one request that an answer covers, with the scope that covers what the answer did.
type sample struct {
	manage.Trial
	scope policy.ScopeName
	// key, where it is set, is what the scope has to be about.
	key string
}

// anyName stands where a pattern has a star.
const anyName = "any-name"

func hasWildcard(text string) bool { return strings.ContainsAny(text, "*?[") }

func (a answer) sample(repo *workspace.Repo) (sample, error) {
	if a.kind == "push" {
		return a.pushSample(repo)
	}
	if !slices.Contains(policy.Kinds, policy.Kind(a.kind)) || a.pattern == "" {
		return sample{}, errors.New("it is no saved action")
	}
	s := sample{Trial: manage.Trial{Kind: policy.Kind(a.kind), Text: a.pattern}, scope: policy.ScopeTarget}
	start := strings.TrimRight(a.pattern, "*")
	switch filled := start + anyName; {
	case start == "" || a.pattern == "mcp__*":
		s.scope = policy.ScopeAny
		s.Text = cmp.Or(map[policy.Kind]string{policy.KindFetch: "https://" + anyName, policy.KindMCP: "mcp__" + anyName + "__" + anyName}[s.Kind], anyName)
	case hasWildcard(start) && s.Kind != policy.KindBash:
		return s, errNoScope
	case s.Kind == policy.KindBash && strings.HasSuffix(a.pattern, " *"):
		s.Text, s.scope, s.key = filled, policy.ScopeCommand, strings.TrimSpace(start)
		if !strings.Contains(s.key, " ") {
			s.scope = policy.ScopeProgram
		}
	case s.Kind == policy.KindBash:
	case start == a.pattern && (s.Kind == policy.KindMCP || s.Kind == policy.KindOther):
		s.scope = policy.ScopeTool
	case start == a.pattern:
	case s.Kind == policy.KindMCP:
		s.Text, s.scope, s.key = filled, policy.ScopeServer, strings.TrimSuffix(strings.TrimPrefix(start, "mcp__"), "__")
	case s.Kind == policy.KindFetch:
		_, name, _ := strings.Cut(start, "://")
		s.Text, s.scope, s.key = filled, policy.ScopeHost, strings.TrimSuffix(name, "/")
	default:
		s.Text, s.scope, s.key = filled, policy.ScopeFolder, strings.TrimSuffix(start, "/")
	}
	return s, nil
}

// pushSample pushes to the default branch where any will do, so that the answer settles its guard too.
func (a answer) pushSample(repo *workspace.Repo) (sample, error) {
	p := parsePush(a.pattern)
	var scope policy.ScopeName
	switch named := [...]bool{p.source != "*", p.destination != "*", p.remote != "*"}; named {
	case [...]bool{true, true, true}:
		scope = policy.ScopeBranch
	case [...]bool{false, true, true}:
		scope = policy.ScopeDestination
	case [...]bool{false, false, true}:
		scope = policy.ScopeRemote
	case [...]bool{false, false, false}:
		scope, p.remote = policy.ScopeAny, "origin"
	}
	if a.url != "" && (repo == nil || !slices.Contains(append(repo.Config("remote."+p.remote+".url"), repo.Config("remote."+p.remote+".pushurl")...), a.url)) {
		return sample{}, errors.New("the remote no longer has the address that was approved")
	}
	if p.destination == "*" || p.destination == brindleDefaultBranch {
		if p.destination = "main"; repo != nil {
			p.destination = cmp.Or(repo.DefaultBranch(p.remote), p.destination)
		}
	}
	if p.source == "*" {
		p.source = anyName
	}
	if scope == "" || hasWildcard(p.source+p.destination+p.remote) {
		return sample{}, errNoScope
	}
	return sample{Trial: manage.Trial{Text: words.Join([]string{"git", "push", p.remote, p.source + ":" + p.destination})}, scope: scope}, nil
}

// pick returns the needs that the sample's scope is about, and gives the choice that scope.
func (s sample) pick(needs []policy.Need, choice *policy.Choice) []policy.Need {
	choice.Scope = s.scope
	if s.scope == policy.ScopeTarget && s.Kind == policy.KindBash && (len(needs) != 1 || needs[0].Kind != policy.KindBash) {
		// An answer about one whole command says nothing about its parts in another.
		choice.Scope = policy.ScopeExact
		return needs
	}
	return slices.DeleteFunc(needs, func(need policy.Need) bool {
		isOfKind := need.Kind == cmp.Or(s.Kind, policy.KindBash) || need.Kind != policy.KindRead && codec.IsFileKind(need.Kind) && codec.IsFileKind(s.Kind)
		return !isOfKind || !slices.ContainsFunc(need.Scopes, func(scope policy.Scope) bool {
			return scope.Name == s.scope && (s.key == "" || scope.Key == s.key) && (s.Kind != "" || scope.Key != "command")
		})
	})
}
