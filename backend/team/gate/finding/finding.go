// Package finding keeps the findings of reviews, and offers a rule where they keep repeating.
package finding

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/pack"
)

const (
	fileName = "findings.json"
	version  = 1
	// maxKept bounds the findings of one repository. The oldest go first.
	maxKept = 1000
	maxText = 1000
)

// Finding is one thing that a review objected to.
type Finding struct {
	Text  string `json:"text" jsonschema:"the finding, worded as the rule that would have prevented it"`
	Topic string `json:"topic,omitempty" jsonschema:"a short name that findings of this kind share, such as sql-injection"`
	File  string `json:"file,omitempty" jsonschema:"the file in which it was found"`
	Line  int    `json:"line,omitempty" jsonschema:"the line in that file"`
	// Pattern and Dependency let the gate check the rule.
	Pattern    string `json:"pattern,omitempty" jsonschema:"an RE2 expression that matches the offending line, and no sound one"`
	Dependency string `json:"dependency,omitempty" jsonschema:"the package that should not be used"`
}

// Entry is a finding as it is kept.
type Entry struct {
	Finding
	Branch string    `json:"branch,omitempty"`
	Commit string    `json:"commit,omitempty"`
	Time   time.Time `json:"time"`
}

type file struct {
	Version int `json:"version"`
	// Repositories go by their main worktrees.
	Repositories map[string][]Entry `json:"repositories"`
}

// Book is the findings about one repository.
type Book struct {
	home           store.Home
	repository     string
	worktree       *team.Worktree
	branch, commit string
}

// Open returns the book of the repository that holds dir.
func Open(home store.Home, dir string) (*Book, error) {
	w, err := team.WorkspaceAt(home, dir)
	if err != nil {
		return nil, err
	}
	repo := w.Repo()
	if repo == nil {
		return nil, errors.New("findings belong to a repository: change into one first")
	}
	return &Book{home, repo.Main(), &team.Worktree{Root: repo.Worktree, Workspace: w}, repo.Branch(), repo.Commit("HEAD")}, nil
}

func (b *Book) update(change func([]Entry) ([]Entry, error)) error {
	stored := file{Repositories: map[string][]Entry{}}
	return b.home.UpdateJSON(fileName, version, &stored, func() error {
		entries, err := change(stored.Repositories[b.repository])
		if stored.Repositories == nil {
			stored.Repositories = map[string][]Entry{}
		}
		stored.Version, stored.Repositories[b.repository] = version, entries[max(0, len(entries)-maxKept):]
		return err
	})
}

// Record keeps a finding. The same one about the same place in the same commit counts once.
func (b *Book) Record(f Finding) error {
	f.Text, f.Topic = strings.Join(strings.Fields(f.Text), " "), strings.ToLower(strings.TrimSpace(f.Topic))
	switch {
	case f.Text == "":
		return errors.New("the finding is empty: say what is wrong")
	case max(len(f.Text), len(f.Topic), len(f.File), len(f.Pattern), len(f.Dependency)) > maxText:
		return fmt.Errorf("the finding is longer than %d bytes: word it as one rule", maxText)
	}
	if err := ruleOf(f.Text, []Entry{{Finding: f}}).Check(); err != nil {
		return err
	}
	entry := Entry{f, b.branch, b.commit, time.Now()}
	return b.update(func(entries []Entry) ([]Entry, error) {
		repeats := func(other Entry) bool {
			return f.File != "" && other.Finding == f && other.Commit == b.commit && other.Branch == b.branch
		}
		return append(slices.DeleteFunc(entries, repeats), entry), nil
	})
}

// Suggestions offers a rule for each finding that keeps repeating, the most frequent first.
func (b *Book) Suggestions() ([]Suggestion, error) {
	var stored file
	err := store.ReadJSON(b.home.Path(fileName), version, &stored)
	return suggest(stored.Repositories[b.repository]), err
}

// Accept adds a suggestion to the worktree's learned pack, and forgets the findings
// behind it. The empty id names the only suggestion. It returns the pack's path.
func (b *Book) Accept(id string) (accepted Suggestion, path string, err error) {
	err = b.update(func(entries []Entry) ([]Entry, error) {
		suggestions := suggest(entries)
		if len(suggestions) == 1 {
			id = cmp.Or(id, suggestions[0].ID)
		}
		i := slices.IndexFunc(suggestions, func(s Suggestion) bool { return strings.EqualFold(s.ID, id) })
		if i < 0 {
			return nil, fmt.Errorf("no suggestion has the id %q: `sayso rules suggest` lists them", id)
		}
		accepted = suggestions[i]
		var err error
		path, err = pack.Learn(b.worktree, accepted.Rule)
		return slices.DeleteFunc(entries, func(e Entry) bool { return slices.Contains(accepted.Findings, e) }), err
	})
	return accepted, path, err
}
