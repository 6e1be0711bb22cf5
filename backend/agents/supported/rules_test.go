package supported_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/supported"
	"sayso/backend/analysis"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/test/testkit"
)

// roundTrips are rules, each with calls that it matches and, after the bar, calls that it must leave alone.
var roundTrips = []struct{ rule, calls string }{
	{"bash prefix terraform apply", "terraform apply; terraform apply -auto-approve | terraform plan; terraform applyx"},
	{"bash exact make deploy", "make deploy | make deploy-docs; make deploy now"},
	{"bash prefix rm -r", "rm -r dist; rm --recursive dist | rm notes"},
	{"bash prefix ./run 'a b'", "./run 'a b' c | ./run a"},
	{"bash glob npm run deploy:*", "npm run deploy:prod | npm run deploy; npm run test"},
	{"read glob ./private/**", "private/a; private/b/c | public/a; src/private/a"},
	{"write glob ./migrations/*.sql", "migrations/1.sql | migrations/1.txt; src/1.sql"},
	{"fetch prefix example.com", "https://example.com/a | https://example.com.evil.test/; https://example.org/"},
	{"mcp exact mcp__notes__remove", "mcp__notes__remove | mcp__notes__remove_all; mcp__mail__remove"},
	{"mcp glob mcp__notes__*", "mcp__notes__add | mcp__notes2__add"},
}

var operations = map[policy.Kind]action.Op{
	policy.KindBash: action.OpShell, policy.KindRead: action.OpRead, policy.KindWrite: action.OpWrite,
	policy.KindFetch: action.OpFetch, policy.KindMCP: action.OpMCP,
}

// A rule that is encoded and decoded again means the same, unless one direction says that it cannot carry it.
func TestRulesSurviveARoundTrip(t *testing.T) {
	m := testkit.New(t)
	tree, err := team.OpenWorktree(m.Home, m.Repo)
	testkit.Check(t, err)
	for _, d := range supported.With(func(d *kit.Descriptor) bool { return d.Rules.NewEncoder != nil }) {
		carried := 0
		for _, sample := range roundTrips {
			for _, decision := range []policy.Decision{policy.Allow, policy.Ask, policy.Deny} {
				rule, err := policy.ParseRule(sample.rule, decision, policy.FromUser)
				testkit.Check(t, err)
				back := decodeAll(t, d, tree, encode(t, d, tree, rule))
				if back == nil {
					continue
				}
				carried++
				for call := range strings.SplitSeq(strings.Replace(sample.calls, " | ", "; ", 1), "; ") {
					request := action.Request{Op: operations[rule.Kind], Target: call}
					if before, after := verdictOf(tree, request, rule), verdictOf(tree, request, back...); before != after {
						t.Errorf("%s, %s %s: %q gets %s, and after the round trip %s from %+v", d.ID, decision, sample.rule, call, before, after, back)
					}
				}
			}
		}
		if carried < len(roundTrips)/2 {
			t.Errorf("%s carried only %d rules", d.ID, carried)
		}
	}
}

// encode returns the paths of the files that hold the rule, or none for a rule that the agent cannot express.
func encode(t *testing.T, d *kit.Descriptor, tree *team.Worktree, rule policy.Rule) []string {
	t.Helper()
	var files []string
	dir := t.TempDir()
	// Decoding skips what it knows as export's by Sayso's name.
	disguise := strings.NewReplacer("sayso", "mine")
	edit := func(name string, change func(path, text string) (string, error)) error {
		path := filepath.Join(dir, disguise.Replace(name))
		text, err := change(path, "")
		if slices.ContainsFunc(d.Rules.ProjectFiles, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) }) {
			files = append(files, path)
		}
		return errors.Join(err, store.WriteFile(path, []byte(disguise.Replace(text)), 0o600))
	}
	encoder, err := d.Rules.NewEncoder(&codec.Project{Speller: codec.Speller{Tree: tree}, Rules: []team.Rule{{Rule: rule}}, Edit: edit})
	testkit.Check(t, err)
	if encoder.Add(&rule) == nil {
		testkit.Check(t, encoder.Write())
	}
	return files
}

// decodeAll returns the rules in the files, or nil if one of them is not carried over.
func decodeAll(t *testing.T, d *kit.Descriptor, tree *team.Worktree, files []string) []policy.Rule {
	t.Helper()
	decoder := &codec.Decoder{Tree: tree, Leave: func(string, string) {}}
	for _, path := range files {
		decoder.File = codec.File{Path: path, Repository: tree.Workspace.Repository()}
		testkit.Check(t, d.Rules.Decode(decoder))
	}
	if files != nil && len(decoder.Entries) == 0 {
		t.Errorf("%s finds no rule in %q", d.ID, files)
	}
	var rules []policy.Rule
	for _, entry := range decoder.Finish(d.Rules.Ranked) {
		if entry.Lost {
			return nil
		}
		rules = append(rules, entry.Rule)
	}
	return rules
}

// verdictOf is what the rules alone say about a request.
func verdictOf(tree *team.Worktree, request action.Request, rules ...policy.Rule) policy.Decision {
	p := &policy.Policy{Mode: policy.ModeRules}
	p.Add(rules...)
	actions := analysis.Actions(&action.Call{Dir: tree.Root, StartDir: tree.Root, Requests: []action.Request{request}}, tree.Workspace, "")
	verdict := policy.NoOpinion
	for _, finding := range policy.Decide(p, actions, tree.Workspace).Findings {
		if len(finding.Rules) > 0 {
			verdict = max(verdict, finding.Decision)
		}
	}
	return verdict
}
