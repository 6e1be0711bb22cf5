package gate

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"sayso/backend/engine/launches"
	"sayso/backend/store"
	"sayso/backend/team/catalog"
	"sayso/backend/team/pack"
)

// maxReturned is how many violations of a pack an agent is sent back with.
const maxReturned = 25

// Violations spells what keeps a launched agent from finishing in dir, and is
// empty where nothing does. It checks the packs alone, since checks can take long.
func Violations(home store.Home, record *launches.Record, dir string) (string, error) {
	started, err := openBranch(home, record.Dir)
	if errors.Is(err, errNoRepository) || errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	branches := []*branch{started}
	// The agent may have moved on to a worktree of its own.
	if now, err := openBranch(home, dir); err == nil && now.repo.CommonDir == started.repo.CommonDir && now.head != started.head {
		branches = append(branches, now)
	}
	var failures []string
	for _, b := range branches {
		results, err := b.checkLaunch(home, record)
		if err != nil {
			return "", err
		}
		for _, result := range results {
			if !result.Passed {
				failures = append(failures, result.text(maxReturned))
			}
		}
	}
	return strings.Join(failures, "\n"), nil
}

func (b *branch) checkLaunch(home store.Home, record *launches.Record) ([]Result, error) {
	// An agent that commits to the base itself answers for what it added since its launch.
	if err := b.chooseBase("", false); err != nil || b.onBase() {
		b.base = base{name: "launch", commit: cmp.Or(record.Commit, b.head)}
	}
	files, err := b.baseFiles()
	// The person may be trying out a profile that is not committed yet.
	packs, packsErr := loadPacks(home, files, record.Launch.Profile, catalog.WorkingTree(home, record.Dir))
	if err := errors.Join(err, packsErr); err != nil {
		return []Result{failure(KindRules, "from "+b.base.name, err)}, nil
	}
	if !slices.ContainsFunc(packs, (*pack.Pack).Checked) {
		return nil, nil
	}
	changes, err := b.changes(true)
	results := make([]Result, len(packs))
	for i, p := range packs {
		results[i] = checkPack(p, changes)
	}
	return results, err
}
