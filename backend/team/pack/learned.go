package pack

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/catalog"
)

// learnedName is the pack that holds the rules that a repository accepted from its reviews.
const learnedName = "learned"

// Standing returns the packs that hold for every profile: those that the
// organization pins, and the repository's learned rules.
func Standing(c catalog.Catalog) ([]*Pack, error) {
	packs, err := LoadAll(c.Only(catalog.Pinned))
	if err != nil {
		return nil, err
	}
	learned, err := Load(c.Only(catalog.Repository), learnedName)
	if errors.Is(err, catalog.ErrNotFound) {
		return packs, nil
	}
	return append(packs, learned), err
}

// Rule is one rule in words, with what the gate can check of it.
type Rule struct {
	Text         string   `json:"rule"`
	DenyPatterns []string `json:"deny_patterns"`
	DenyDeps     []string `json:"deny_deps"`
}

// Check reports whether the rule's patterns and names can match.
func (r Rule) Check() error {
	var faults []error
	for _, pattern := range r.DenyPatterns {
		faults = append(faults, checkPattern(pattern))
	}
	for _, name := range r.DenyDeps {
		faults = append(faults, checkDependency(name))
	}
	return errors.Join(faults...)
}

// Learn adds a rule to the learned pack of a worktree, and returns that file's path.
func Learn(tree *team.Worktree, rule Rule) (string, error) {
	path, err := tree.Path(team.Folder + "/" + string(catalog.Packs) + "/" + learnedName + ".md")
	if err != nil {
		return "", err
	}
	fresh := &Pack{Name: learnedName, Description: "Rules that came from findings which kept repeating in reviews"}
	d := fresh.Document()
	text, err := store.ReadText(path)
	if err == nil {
		d, err = catalog.Parse(path, text)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	p, err := Read(d)
	if err != nil {
		return "", err
	}
	if item := "- " + rule.Text; !slices.Contains(strings.Split(d.Body, "\n"), item) {
		d.Body = strings.TrimSpace(d.Body + "\n" + item)
	}
	extend := func(key string, known, added []string) {
		if added = slices.DeleteFunc(slices.Clone(added), func(value string) bool { return slices.Contains(known, value) }); len(added) > 0 {
			catalog.Set(d, key, append(known, added...))
		}
	}
	extend(KeyDenyPatterns, p.DenyPatterns, rule.DenyPatterns)
	extend(KeyDenyDeps, p.DenyDeps, rule.DenyDeps)
	if text, err = d.Bytes(); err != nil {
		return "", err
	}
	return path, store.WriteFile(path, text, 0o644)
}
