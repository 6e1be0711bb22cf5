// Package export renders a team's rules as a page for people and as each agent's
// own files, for colleagues without Sayso. A rule that an agent cannot express
// is never approximated by a broader one: it becomes a known gap.
package export

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/supported"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/verify"
)

// Plan is what an export writes.
type Plan struct {
	Files []File `json:"files"`
	Gaps  []Gap  `json:"gaps"`
	// Unverified are the allowed commands that no agent's file gets.
	Unverified []verify.Result `json:"unverified"`
}

// File is one rendered file.
type File struct {
	// Name is the path from the root of the worktree.
	Name string `json:"id"`
	// Diff leads from the file as it is to the file as it should be. It is empty where they agree.
	Diff string `json:"diff"`

	path, content string
}

// Gap is a way in which an agent's own files fall short of the rules.
type Gap struct {
	ID    string `json:"id"`
	Agent string `json:"agent"`
	// Rule is empty for a gap that is about no one rule.
	Rule string `json:"rule,omitempty"`
	Why  string `json:"why"`
}

type exporter struct {
	Plan
	tree  *team.Worktree
	rules []team.Rule
	// standings say of each rule whether a guard of the default preset, or another of the rules, overrides it.
	standings []manage.Standing
	record    verify.Record
	codec.Speller
}

// Prepare renders the rules of the worktree that holds dir, and changes nothing.
// The result depends on the worktree's files alone, so that CI gets the same.
func Prepare(home store.Home, dir string) (*Plan, error) {
	tree, err := team.OpenWorktree(home, dir)
	if err != nil {
		return nil, err
	}
	e := &exporter{Plan: Plan{Gaps: []Gap{}, Unverified: []verify.Result{}}, tree: tree, Speller: codec.Speller{Tree: tree}}
	if e.rules, err = tree.Rules(); err != nil {
		return nil, err
	}
	if e.record, err = verify.Read(tree); err != nil {
		return nil, err
	}
	var plain []policy.Rule
	for _, rule := range e.rules {
		if plain = append(plain, rule.Rule); e.awaitsVerify(&rule) {
			e.Unverified = append(e.Unverified, e.record.Of(rule))
		}
	}
	e.standings = manage.ShippedStandings(plain)
	project := &codec.Project{Speller: e.Speller, Rules: e.rules, Edit: e.edit}
	for _, d := range exportedAgents() {
		encoder, err := d.Rules.NewEncoder(project)
		if err != nil {
			return nil, err
		}
		e.render(d.Name, encoder)
		if err := encoder.Write(); err != nil {
			return nil, err
		}
	}
	return &e.Plan, e.edit(pagePath, func(_, text string) (string, error) { return pageBlock.Put(text, e.page()) })
}

func exportedAgents() []*kit.Descriptor {
	return supported.With(func(d *kit.Descriptor) bool { return d.Rules.NewEncoder != nil })
}

func (e *exporter) render(agent string, encoder codec.Encoder) {
	var missing []*policy.Rule
	// The restrictions come first, since an allow is only as narrow as they make it.
	for _, decision := range []policy.Decision{policy.Deny, policy.Ask, policy.Allow} {
		for i := range e.rules {
			rule := &e.rules[i]
			if rule.Decision != decision || e.awaitsVerify(rule) {
				continue
			}
			err := e.obstacle(&rule.Rule, missing)
			if err == nil {
				err = encoder.Add(&rule.Rule)
			}
			if err != nil {
				e.addGap(agent, label(&rule.Rule), err.Error())
			}
			if err != nil && decision > policy.Allow {
				missing = append(missing, &rule.Rule)
			}
		}
	}
	for _, limit := range encoder.Limits() {
		e.addGap(agent, "", limit)
	}
}

func label(rule *policy.Rule) string { return rule.Decision.String() + " " + rule.Subject() }

func (e *exporter) addGap(agent, rule, why string) {
	e.Gaps = append(e.Gaps, Gap{fmt.Sprint(len(e.Gaps) + 1), agent, rule, why})
}

// awaitsVerify reports whether the rule allows a command that was not seen to work, and is not marked so.
func (e *exporter) awaitsVerify(rule *team.Rule) bool {
	return rule.AllowsCommands() && !rule.Unverified && e.record.Of(*rule).Status != verify.Worked
}

// obstacle says what keeps a rule out of any agent's files.
func (e *exporter) obstacle(rule *policy.Rule, missing []*policy.Rule) error {
	switch {
	case !rule.Expires.IsZero():
		return errors.New("it expires, and the rendered rule would not")
	case rule.HasExceptions():
		return errors.New("it has exceptions, and the rendered rule would not")
	case rule.Decision != policy.Allow:
		return nil
	}
	if i := slices.IndexFunc(missing, func(other *policy.Rule) bool { return e.Narrows(other, rule) }); i >= 0 {
		return fmt.Errorf("it would also allow what the rule %q stops", label(missing[i]))
	}
	return nil
}

// edit plans a file from its present text, which is empty if it is missing. Line ends stay as they are.
func (e *exporter) edit(name string, change func(path, text string) (string, error)) error {
	path, err := e.tree.Path(name)
	if err != nil {
		return err
	}
	present, err := store.ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	before := strings.ReplaceAll(string(present), "\r\n", "\n")
	after, err := change(path, before)
	if _, located := errors.AsType[*store.FileError](err); err != nil && !located {
		err = &store.FileError{Path: path, Err: err}
	}
	file := File{Name: name, Diff: udiff.Unified(name, name, before, after), path: path, content: after}
	if before != string(present) {
		file.content = strings.ReplaceAll(after, "\n", "\r\n")
	}
	e.Files = append(e.Files, file)
	return err
}

// Drifted lists the files that differ from what the rules render to.
func (p *Plan) Drifted() []File {
	return slices.DeleteFunc(slices.Clone(p.Files), func(file File) bool { return file.Diff == "" })
}

// Apply writes the files that differ.
func (p *Plan) Apply() error {
	for _, file := range p.Drifted() {
		if err := store.WriteFile(file.path, []byte(file.content), 0o644); err != nil {
			return err
		}
	}
	return nil
}
