// Package verify runs the development commands that a team allows, and records
// which of them work.
package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
)

// Plan is what a run will do, for the person to confirm.
type Plan struct {
	Steps []Step
	tree  *team.Worktree
	path  string
}

// Step is one allowed command.
type Step struct {
	Rule    string
	Command string
	Limit   time.Duration
	// URL is where a server will answer.
	URL string
	// Skip says why the command will not be run, or is empty.
	Skip string
}

// NewPlan lists the allowed commands of the worktree that holds dir. Limit is for those with none of their own.
func NewPlan(home store.Home, dir string, limit time.Duration) (*Plan, error) {
	tree, err := team.OpenWorktree(home, dir)
	if err != nil {
		return nil, err
	}
	rules, err := tree.Rules()
	if err != nil {
		return nil, err
	}
	// A record that is damaged or newer is not written over.
	if _, err := Read(tree); err != nil {
		return nil, err
	}
	path, err := tree.Path(RecordPath)
	if err != nil {
		return nil, err
	}
	judge, err := newJudge(home)
	if err != nil {
		return nil, err
	}
	plan := &Plan{tree: tree, path: path}
	for _, rule := range rules {
		if rule.AllowsCommands() {
			plan.Steps = append(plan.Steps, Step{
				Rule: rule.Subject(), Command: CommandOf(rule), URL: rule.Verify.URL, Skip: whyNot(rule, judge, tree.Root),
				Limit: cmp.Or(time.Duration(rule.Verify.TimeoutSeconds)*time.Second, limit),
			})
		}
	}
	return plan, nil
}

// newJudge stops only what a rule stops, since the person confirms the rest.
func newJudge(home store.Home) (*engine.Engine, error) {
	permissions, err := home.Permissions()
	permissions.Preset, permissions.Unmatched = policy.DefaultPreset, policy.Unmatched{}
	env := engine.NewEnv(home)
	env.Trial = &permissions
	return engine.New(env), err
}

// CommandOf returns the command that stands for an allow, or "" where the rule spells none.
func CommandOf(rule team.Rule) string {
	spelled, _ := rule.Command()
	return cmp.Or(rule.Verify.Command, spelled)
}

func whyNot(rule team.Rule, judge *engine.Engine, root string) string {
	command := CommandOf(rule)
	switch {
	case rule.Verify.Skip != "":
		return rule.Verify.Skip
	case command == "":
		return `the rule spells no whole command: name one as "command" under "verify"`
	case rule.Verify.URL != "" && !isLocal(rule.Verify.URL):
		return fmt.Sprintf("%s is no address of this machine", rule.Verify.URL)
	}
	j := judge.Judge(&action.Call{Tool: "Bash", Dir: root, StartDir: root, Requests: []action.Request{{Op: action.OpShell, Target: command}}})
	switch {
	case slices.ContainsFunc(j.Actions, func(a *action.Action) bool { return writesToGit(a, j) }):
		return "it writes to git"
	case j.Decision > policy.Allow:
		return "a rule stops it (" + cmp.Or(strings.Join(j.RuleIDs(), ", "), "it cannot be judged") + ")"
	case !covers(rule.Rule, j):
		return `the rule does not allow the "command" under "verify"`
	default:
		return ""
	}
}

func writesToGit(a *action.Action, j *engine.Judgement) bool {
	switch a.Kind {
	case action.Push:
		return true
	case action.Write:
		return j.Workspace.Place(a.Path).Has(action.InGitDir)
	case action.Run:
		return slices.Contains([]string{"git", "gh", "glab", "jj"}, action.ProgramName(a.Argv[0])) && !a.Traits.Has(action.ReadOnly)
	default:
		return false
	}
}

// covers reports whether the rule allows a part of the command, so that a success says something about it.
func covers(rule policy.Rule, j *engine.Judgement) bool {
	rule.Expires = time.Time{}
	alone := &policy.Policy{Mode: policy.ModeRules, Rules: []*policy.Rule{&rule}, Checks: j.Policy.Checks}
	return slices.ContainsFunc(policy.Decide(alone, j.Actions, j.Workspace).Findings, func(f policy.Finding) bool { return len(f.Rules) > 0 })
}
