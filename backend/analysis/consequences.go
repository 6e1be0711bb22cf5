package analysis

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// Consequence is what is at stake in a call.
type Consequence struct {
	// Text is for the person, as in "pushes 3 commits to main on origin".
	Text string
	// Stakes changes when the commits, scripts or files at risk do.
	Stakes string
}

const (
	maxConsequences = 12
	maxExcerpt      = 160
)

// Consequences says what the actions would cost.
func Consequences(actions []*action.Action, w *workspace.Workspace) []Consequence {
	var found []Consequence
	var deleted, overwritten, discarded fileSet
	for _, a := range actions {
		switch {
		case a.Kind == action.Push && isLesserPush(a, actions):
		case a.Kind == action.Push:
			found = append(found, push(a, w))
		case a.Kind == action.Reach:
			found = append(found, contact(a.Contact)...)
		case a.Kind == action.Run:
			found = append(found, describeCommand(a)...)
		case a.Kind != action.Write || a.NamesOnly:
		case a.Change == action.Delete && (a.Provenance.Has(action.Remote) || !action.Known(a.Path)):
			found = append(found, Consequence{Text: unseenDelete(a)})
		case a.Cleans() && action.Known(a.Path):
			deleted.addUntracked(a, w)
		case a.Change == action.Delete:
			deleted.addReached(a, w)
			discarded.addChanged(a, w)
		case a.Change == action.Discard && !action.Known(a.Path):
			found = append(found, Consequence{Text: "discards work that cannot be seen beforehand"})
		case a.Change == action.Discard:
			discarded.addChanged(a, w)
		case a.Change == action.Overwrite && action.Known(a.Path) && !w.IsDir(a.Path):
			overwritten.addReached(a, w)
		}
	}
	found = slices.Concat(found, deleted.describe("deletes"), overwritten.describe("overwrites"), discarded.describe("discards changes in"))
	return shortened(found)
}

// shortened drops repeats, and folds what is too much to read into one line that keeps its stakes.
func shortened(all []Consequence) []Consequence {
	var kept []Consequence
	var rest strings.Builder
	more := 0
	for _, consequence := range all {
		switch {
		case slices.Contains(kept, consequence):
		case len(kept) < maxConsequences:
			kept = append(kept, consequence)
		default:
			more++
			rest.WriteString(consequence.Text + consequence.Stakes)
		}
	}
	if more > 0 {
		kept = append(kept, Consequence{fmt.Sprintf("and %d more", more), rest.String()})
	}
	return kept
}

func unseenDelete(a *action.Action) string {
	if a.Provenance.Has(action.Remote) {
		return a.String() + " on another machine or in a container"
	}
	return "deletes files that are not known beforehand"
}

func contact(c *action.Contact) []Consequence {
	if c.Effect < action.Changes || c.To.Local && !c.Wholesale {
		return nil
	}
	return []Consequence{{c.String(), c.Target}}
}

func describeCommand(a *action.Action) []Consequence {
	var found []Consequence
	// A contact says the same with its destination.
	if a.Effect != "" && (a.Harms == 0 || a.Harms&^action.AtDestination != 0) {
		found = append(found, Consequence{a.Effect, a.Stakes})
	}
	for _, script := range a.Scripts {
		text := "runs " + script.Name + ": " + excerpt(script.Text)
		if last := len(found) - 1; last >= 0 && strings.HasPrefix(found[last].Text, "runs "+script.Name+":") {
			found[last].Stakes += script.Text
			found[last].Text = "runs " + script.Name + ": " + excerpt(found[last].Stakes)
			continue
		}
		found = append(found, Consequence{text, script.Text + "\n"})
	}
	return found
}

// excerpt is the start of a script on one line, without its comments.
func excerpt(script string) string {
	var lines []string
	length := 0
	for line := range strings.Lines(mask.Command(action.Show(script))) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && length <= maxExcerpt {
			lines, length = append(lines, line), length+len(line)
		}
	}
	return display.Cut(strings.Join(lines, "; "), maxExcerpt)
}

// fileSet is a set of files at risk.
type fileSet struct {
	// inGit tells for each file whether git tracks it.
	inGit      map[string]bool
	incomplete bool
}

func (f *fileSet) add(file string, inGit bool) {
	if f.inGit == nil {
		f.inGit = map[string]bool{}
	}
	f.inGit[file] = inGit
}

func (f *fileSet) addReached(a *action.Action, w *workspace.Workspace) {
	if !w.Exists(a.Path) {
		return
	}
	reached := []string{a.Path}
	if a.Tree != nil {
		var complete bool
		reached, complete = w.AllFiles(a)
		f.incomplete = f.incomplete || !complete
	}
	var tracked []string
	if repo := w.RepoOf(a.Path); repo != nil {
		tracked, _ = repo.TrackedFiles(a.Path)
	}
	for _, file := range reached {
		_, inGit := slices.BinarySearch(tracked, file)
		f.add(file, inGit)
	}
}

func (f *fileSet) addUntracked(a *action.Action, w *workspace.Workspace) {
	untracked, _ := w.Untracked(a)
	for _, file := range untracked {
		f.add(file, false)
	}
}

func (f *fileSet) addChanged(a *action.Action, w *workspace.Workspace) {
	if action.Known(a.Path) && !a.Provenance.Has(action.Remote) {
		lost, _ := w.LostChanges(a)
		for _, file := range lost {
			f.add(file, true)
		}
	}
}

func (f *fileSet) describe(verb string) []Consequence {
	if len(f.inGit) == 0 {
		return nil
	}
	var stakes []string
	untracked := 0
	for file, inGit := range f.inGit {
		if !inGit {
			untracked++
		}
		if info, err := os.Lstat(file); err == nil && len(f.inGit) <= maxCompared {
			file += fmt.Sprint(" ", info.Size(), " ", info.ModTime().UnixNano())
		}
		stakes = append(stakes, file)
	}
	slices.Sort(stakes)
	text := verb + " " + display.Count(len(f.inGit), "file")
	if f.incomplete {
		text = verb + " more than " + display.Count(len(f.inGit), "file")
	}
	switch {
	case untracked == len(f.inGit) && untracked == 1:
		text += " that is not in git"
	case untracked == len(f.inGit):
		text += ", none of them in git"
	case untracked > 0:
		text += fmt.Sprintf(", %d of them not in git", untracked)
	}
	return []Consequence{{text, strings.Join(stakes, "\n")}}
}

// maxCompared is how many files are told apart by size and time too, and not by name alone.
const maxCompared = 10_000
