package importer

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/engine"
	"sayso/backend/manage"
	"sayso/backend/policy"
)

var errNoScope = errors.New("no scope of a saved action is the same: write a rule with sayso permissions")

// answer is a decision that brindle kept.
type answer struct {
	kind, pattern string
	policy.Choice
	repository string
	expires    time.Time
	// url is what a push's remote pointed to.
	url string
	// uses is how many are left, or negative where they are not counted.
	uses int64
}

// brindleSaved reads the saved actions of 0.5.1, or the remembered approvals of 0.4.7.
func (r *reader) brindleSaved(root gjson.Result) error {
	rows, read := root.Get("saved").Array(), savedAnswer
	if !root.Get("preset").Exists() {
		rows, read = root.Get("remembered").Array(), rememberedAnswer
	}
	existing, err := r.plan.home.Saved()
	if err != nil {
		return err
	}
	judge := r.askingEngine()
	for _, row := range rows {
		a := read(row)
		patterns := []string{a.pattern}
		if a.kind == "push" {
			patterns = strings.Split(a.pattern, ", ")
		}
		for _, a.pattern = range patterns {
			existing = r.addAnswer(judge, a, existing)
		}
	}
	return nil
}

func savedAnswer(row gjson.Result) answer {
	a := answer{
		kind: row.Get("kind").Str, pattern: row.Get("pattern").Str, repository: row.Get("repo").Str,
		expires: moment(row.Get("expires").Float()), url: row.Get("binding.url").Str, uses: -1,
		Choice: policy.Choice{Decision: policy.Deny, Lifetime: policy.Lifetime(cmp.Or(row.Get("life").Str, "forever"))},
	}
	if row.Get("decision").Str == "allow" {
		a.Decision = policy.Allow
	}
	if row.Get("uses_left").Type == gjson.Number {
		a.uses = row.Get("uses_left").Int()
	}
	return a
}

func rememberedAnswer(row gjson.Result) answer {
	a := answer{
		kind: "read", pattern: row.Get("scope.path").Str, repository: row.Get("repo_root").Str,
		expires: moment(row.Get("expires_at").Float()), url: row.Get("scope.url").Str, uses: -1,
		Choice: policy.Choice{Decision: policy.Allow, Lifetime: policy.Lifetime(cmp.Or(row.Get("lifetime").Str, "forever"))},
	}
	if !a.expires.IsZero() {
		a.Lifetime = policy.Timed
	}
	if row.Get("max_uses").Exists() {
		a.uses = max(0, row.Get("max_uses").Int()-row.Get("uses_spent").Int())
	}
	if row.Get("action").Str == "git-push" {
		branch, remote := strings.TrimPrefix(row.Get("scope.ref").Str, "refs/heads/"), row.Get("scope.remote").Str
		a.kind = "push"
		switch row.Get("scope_level").Str {
		case "all":
			a.pattern, a.repository = "* → * @ *", ""
		case "repo", "repository":
			a.pattern = "* → * @ *"
		case "remote":
			a.pattern = "* → * @ " + cmp.Or(remote, "?")
		default:
			a.pattern = "* → " + cmp.Or(branch, "?") + " @ " + cmp.Or(remote, "?")
		}
	}
	return a
}

// askingEngine has the person's guards but no allow, so that each request shows what an answer to it would save.
func (r *reader) askingEngine() *engine.Engine {
	trial := r.plan.permissions
	trial.Removed = slices.Clone(trial.Removed)
	for _, rule := range trial.AllRules() {
		if rule.Decision == policy.Allow {
			trial.Removed = append(trial.Removed, rule.ID)
		}
	}
	trial.Rules = slices.DeleteFunc(slices.Clone(trial.Rules), func(rule policy.Rule) bool { return rule.Decision == policy.Allow })
	for _, kind := range policy.Kinds {
		*trial.Unmatched.For(kind) = policy.FallbackAsk
	}
	env := engine.NewEnv(r.plan.home)
	env.Trial = &trial
	return engine.New(env)
}

// addAnswer returns the saved actions that there are with the answer.
func (r *reader) addAnswer(judge *engine.Engine, a answer, existing []policy.Saved) []policy.Saved {
	text := fmt.Sprintf("saved %s %s %s", a.Decision, a.kind, a.pattern)
	kept, err := r.keep(judge, a)
	if prefix, open := strings.CutSuffix(a.pattern, " *"); errors.Is(err, errNoScope) && a.kind == "bash" && a.Decision == policy.Allow && open {
		f := codec.Command(policy.Prefix, prefix)
		f.Decision, f.Repository, f.Expires = policy.Allow, a.repository, a.expires
		if f = f.Validated(); !f.Lost && !hasWildcard(prefix) {
			r.plan.addRule(Rule{Rule: f.Rule, Origin: r.origin(text, "it was a saved action, of a scope that only a rule has here")})
			return existing
		}
	}
	if err != nil {
		r.Leave(text, err.Error())
	}
	var notes []string
	if a.uses > 0 {
		notes = append(notes, "its uses are no longer counted")
	}
	if a.url != "" {
		notes = append(notes, "it follows the remote's name, and no longer its address")
	}
	for _, saved := range kept {
		if slices.ContainsFunc(existing, func(other policy.Saved) bool { return other.ID == saved.ID }) {
			r.plan.Present++
		} else {
			r.plan.Saved, existing = append(r.plan.Saved, Saved{saved, r.origin(text, strings.Join(notes, "; "))}), append(existing, saved)
		}
	}
	return existing
}

func (r *reader) keep(judge *engine.Engine, a answer) ([]policy.Saved, error) {
	dir := cmp.Or(a.repository, r.dir)
	w := judge.Context(dir).Workspace
	if a.Lifetime == policy.Timed {
		a.Duration = time.Until(a.expires)
	}
	switch {
	case a.Lifetime == policy.Session:
		return nil, errors.New("it was for one of brindle's sessions")
	case a.uses == 0 || a.Lifetime == policy.Timed && a.Duration <= 0:
		return nil, errors.New("it has expired")
	case !w.IsDir(w.Resolve(filepath.ToSlash(dir))):
		return nil, fmt.Errorf("%s is gone", dir)
	}
	request, err := a.sample(w.Repo())
	if err != nil {
		return nil, err
	}
	j := judge.Judge(manage.Manager{Home: r.plan.home, Dir: dir}.Call(request.Trial))
	if j.Decision == policy.Deny {
		return nil, fmt.Errorf("the rule %s denies this, and no saved action passes a deny", strings.Join(j.RuleIDs(), ", "))
	}
	needs := request.pick(j.Needs(), &a.Choice)
	if len(needs) == 0 {
		return nil, errNoScope
	}
	a.Everywhere = a.repository == ""
	return j.Policy.Keep(needs, j.Asker(), a.Choice)
}
