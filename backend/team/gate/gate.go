// Package gate checks what a branch commits on top of its base, against rule
// packs and the repository's checks. All rules are read from the base, so a
// branch has no say in its own gate.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/catalog"
	"sayso/backend/team/pack"
	"sayso/backend/team/profile"
	"sayso/backend/text/display"
)

// Options say what to check.
type Options struct {
	Home store.Home
	Dir  string
	// Profile picks the packs. With none, all of the repository's own count.
	Profile string
	// Base is empty for the default branch.
	Base string
	// Merge merges a branch that passes into its base.
	Merge bool
	// Agent is nil where the person asks for the gate.
	Agent *Agent
	// Starting is told of each check before it runs.
	Starting func(check string)
}

// Run checks the branch that is checked out. Rules that do not load give a
// report that fails. An error means that there was no branch to check.
func Run(ctx context.Context, o Options) (*Report, error) {
	b, err := openBranch(o.Home, o.Dir)
	if err == nil {
		err = b.chooseBase(o.Base, o.Merge)
	}
	if err != nil {
		return nil, err
	}
	status, err := b.repo.Git("status", "--porcelain", "--untracked-files=all", "--ignore-submodules=dirty")
	uncommitted, untracked := strings.Count(status, "\n"), strings.Count("\n"+status, "\n??")
	if err == nil && o.Merge {
		err = b.canMerge(uncommitted > untracked)
	}
	if err != nil {
		return nil, err
	}
	report := &Report{
		Passed: true, Profile: o.Profile, Branch: b.repo.Branch(), Commit: b.head, Base: b.base.name, BaseCommit: b.base.commit,
		Uncommitted: uncommitted, Results: []Result{}, Notes: []string{},
	}
	if uncommitted > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("Packs see commits only, so not the uncommitted work in %s: commit it, and run the gate again.",
			display.Count(uncommitted, "file")))
	}
	if err := b.check(ctx, o, report); err != nil {
		return nil, err
	}
	if o.Merge && report.Passed {
		err := b.merge(ctx)
		if report.Merged = err == nil; err != nil {
			report.add(failure(KindMerge, "into "+b.base.name, err))
		}
	}
	return report, nil
}

func (b *branch) check(ctx context.Context, o Options, report *Report) error {
	files, err := b.baseFiles()
	packs, packsErr := loadPacks(o.Home, files, o.Profile)
	config, configText, configErr := loadConfig(files)
	if errors.Is(packsErr, catalog.ErrNotFound) {
		report.Notes = append(report.Notes, "The repository's profiles and packs are read from "+b.base.name+", so a new one counts only once it is committed there.")
	}
	if err := errors.Join(err, packsErr, configErr); err != nil {
		report.add(failure(KindRules, "from "+b.base.name, err))
		packs, config = nil, team.Config{}
	}
	changes, err := b.changes(slices.ContainsFunc(packs, (*pack.Pack).Checked))
	if err != nil {
		return err
	}
	report.Changed = len(changes)
	for _, p := range packs {
		report.add(checkPack(p, changes))
	}
	runner := checkRunner{branch: b, options: o, changes: changes, config: config, configText: configText}
	for _, command := range config.Checks {
		report.add(runner.run(ctx, command))
	}
	switch {
	case len(report.Results) == 0:
		report.Notes = append(report.Notes, "There was nothing to check: "+b.base.name+" has no rule packs and no checks in "+team.Folder+".")
	case report.Passed && slices.ContainsFunc(changes, func(c *change) bool { return strings.HasPrefix(c.oldPath, team.Folder+"/") }):
		report.Notes = append(report.Notes, "The branch changes "+team.Folder+", which counts only once it is merged.")
	}
	return ctx.Err()
}

// loadPacks returns the packs of a profile, or all of the repository's. A name
// that no other source has is looked up in lastResort.
func loadPacks(home store.Home, repository catalog.Source, name string, lastResort ...catalog.Source) ([]*pack.Pack, error) {
	c, err := catalog.WithRepository(home, repository)
	if err != nil {
		return nil, err
	}
	if name == "" {
		return pack.LoadAll(c.Only(catalog.Pinned, catalog.Repository))
	}
	p, err := profile.Resolve(append(c, lastResort...), name)
	if err != nil {
		return nil, err
	}
	return p.Packs, nil
}

func loadConfig(files catalog.Source) (team.Config, []byte, error) {
	name := path.Base(team.ConfigPath)
	text, err := fs.ReadFile(files.FS, name)
	if errors.Is(err, fs.ErrNotExist) {
		return team.Config{}, nil, nil
	}
	config, decodeErr := team.DecodeConfig(files.Prefix+name, text)
	return config, text, cmp.Or(err, decodeErr)
}
