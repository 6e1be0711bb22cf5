package policy

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Needs describes each finding that asks, in the order of the findings.
func (p *Policy) Needs(call *action.Call, verdict *Verdict, facts Facts) []Need {
	var needs []Need
	exact := exactScope(call)
	for _, finding := range verdict.Findings {
		if finding.Decision == Ask {
			needs = append(needs, p.need(call, finding, exact, facts))
		}
	}
	conceal(needs, verdict.Secrets(call))
	return needs
}

// Distinct drops the needs that repeat another, as those of a command that may start in either of two folders.
func Distinct(needs []Need) []Need {
	seen := map[string]bool{}
	return slices.DeleteFunc(needs, func(need Need) bool {
		key := fmt.Sprint(need.Span, need.What, need.Reason, need.Rules, need.Scopes, need.Repository)
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

const exactLabel = "exactly this call"

func exactScope(call *action.Call) Scope {
	hash := sha256.New()
	_, _ = hash.Write([]byte(call.Dir))
	for _, request := range call.Requests {
		_, _ = hash.Write([]byte(strings.Join([]string{"", string(request.Op), request.Target, request.Old, request.New, request.Pattern, request.Detail}, "\x00")))
	}
	return Scope{ScopeExact, hex.EncodeToString(hash.Sum(nil)[:16]), exactLabel}
}

// describeCall stands for the action of a need that has none, such as one for a damaged file of rules.
func describeCall(call *action.Call) string {
	if len(call.Requests) > 0 && call.Requests[0].Op == action.OpShell {
		first, rest, _ := strings.Cut(strings.TrimSpace(call.Text()), "\n")
		if rest != "" {
			first += " …"
		}
		return "runs " + first
	}
	if text := call.Text(); text != call.Tool && len(call.Requests) == 1 {
		return "uses " + call.Tool + " on " + text
	}
	return "uses " + call.Tool
}

func (p *Policy) need(call *action.Call, finding Finding, exact Scope, facts Facts) Need {
	need := Need{
		Kind: KindOther, What: describeCall(call), Reason: finding.Reason, Repository: facts.Repository(), PersonOnly: finding.PersonOnly,
		Scopes: []Scope{exact}, General: ScopeExact, Start: ScopeExact,
	}
	need.Limits.Minutes = p.Minutes
	if a := finding.Action; a != nil {
		need.Kind, need.Span, need.What = KindOf(a), a.Span, cmp.Or(a.Effect, a.String())
		need.Limits.Never = a.Kind == action.Unknown
		// Where the action may land anywhere, nothing wider than the call itself says what is approved.
		if landing := Landing(a, facts); landing != "" {
			need.Repository = landing
			describeScopes(&need, a, facts)
		}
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
		need.startAtTarget()
	}
	if a := finding.Action; a != nil && a.Kind == action.Reach {
		describeContact(&need, a)
	}
	if need.PersonOnly || len(finding.Rules) > 0 {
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

// GroupKey is the same for asks that one decision can answer: those whose needs have the same general
// forms and asking rules, and land in the same repositories. Repository stands in for a need that names none.
func GroupKey(repository string, needs []Need) string {
	forms := make([]string, len(needs))
	for i, need := range needs {
		general := need.scope(need.General)
		forms[i] = strings.Join(append([]string{cmp.Or(need.Repository, repository), string(need.Kind.family()), string(general.Name), general.Key}, need.Rules...), "\x00")
	}
	slices.Sort(forms)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(forms), "\x01")))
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

// startAtTarget offers the narrowest scope first that holds more than the exact call, unless the offer starts narrower still.
func (n *Need) startAtTarget() {
	if n.Start != ScopeExact {
		n.Start = n.Scopes[1].Name
	}
}
