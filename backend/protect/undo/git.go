package undo

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/text/display"
)

// Staged content, branches and stashes come back through git, and only because the person asked for them.

// gitRestorer puts items back into the worktree's repository.
type gitRestorer struct {
	*selection
	repo *snapshot.Repository
	// now has the items as they are.
	now map[string]snapshot.GitItem
}

func (s *selection) gitRestorer() *gitRestorer {
	g := &gitRestorer{selection: s, repo: s.tree.Repository(), now: map[string]snapshot.GitItem{}}
	for _, item := range s.state.Git.Items {
		g.now[item.Key()] = item
	}
	return g
}

// lacking returns the items of some steps that are not as they were.
func (g *gitRestorer) lacking(steps []*snapshot.Step) []snapshot.GitItem {
	return slices.DeleteFunc(firstItems(steps), func(item snapshot.GitItem) bool {
		now := g.now[item.Key()]
		if item.Kind == snapshot.Staged {
			return now.Object == item.Object && now.Detail == item.Detail
		}
		return item.Object == "" || now.Object == item.Object || item.Kind == snapshot.Branch && now.Object != "" && g.repo != nil && g.repo.Reaches(item.Object)
	})
}

func describeItem(item snapshot.GitItem) string {
	switch item.Kind {
	case snapshot.Staged:
		return "what was staged of " + string(item.Name)
	case snapshot.Stash:
		return fmt.Sprintf("the stash %q", item.Detail)
	default:
		return "the branch " + string(item.Name)
	}
}

// restoreGit brings back the items that the snapshot's steps dropped. What is staged now stays.
func (s *selection) restoreGit(p *placer, changes []change) {
	g := s.gitRestorer()
	items := slices.DeleteFunc(g.lacking(s.steps), func(item snapshot.GitItem) bool { return item.Object == "" })
	if !g.prepare(p, items, s.steps) {
		return
	}
	restored := map[string]string{}
	for i := range changes {
		restored[changes[i].path] = changes[i].Before.Blob
	}
	sameHead := s.steps[0].Head == s.state.Git.Head
	var files []change
	items = slices.DeleteFunc(items, func(item snapshot.GitItem) bool {
		if item.Kind != snapshot.Staged || sameHead && g.now[item.Key()].Object == "" {
			return false
		}
		// The index has moved on, so this content can come back only as a file.
		file := s.tree.Absolute(string(item.Name))
		if !item.IsRemoval() && restored[file] != item.Object {
			files = append(files, change{path: file, Before: stagedVersion(item)})
		}
		return true
	})
	g.putAll(p, items)
	p.mayReplace, p.progress = func(*change, snapshot.File) bool { return false }, nil
	p.putAll(files)
}

func stagedVersion(item snapshot.GitItem) snapshot.Version {
	version := snapshot.Version{Exists: true, Mode: 0o644, Blob: item.Object, Modified: time.Now().UnixNano(), User: os.Getuid(), Group: os.Getgid()}
	switch item.Detail {
	case "100755":
		version.Mode = 0o755
	case "120000":
		version.Mode = fs.ModeSymlink | fs.ModePerm
	}
	return version
}

// prepare gives the repository the objects that it may have pruned, and reports whether there is anything to put back.
func (g *gitRestorer) prepare(p *placer, items []snapshot.GitItem, steps []*snapshot.Step) bool {
	if len(items) == 0 {
		return false
	}
	if g.repo = g.tree.Repository(); g.repo == nil {
		for _, item := range items {
			p.LeftOut = append(p.LeftOut, Omission{Reason: "Left out " + describeItem(item) + ": the repository is gone"})
		}
		return false
	}
	g.repo.Patience = time.Minute
	for _, step := range steps {
		var pack bytes.Buffer
		if step.Pack.Blob != "" && g.content.Copy(&pack, step.Pack.Blob) == nil {
			_, _ = g.repo.Run(&pack, "unpack-objects", "-q") // An item whose object is then missing says so itself.
		}
	}
	return true
}

func (g *gitRestorer) putAll(p *placer, items []snapshot.GitItem) {
	var staged []snapshot.GitItem
	for _, item := range items {
		var err error
		name := describeItem(item)
		switch item.Kind {
		case snapshot.Staged:
			staged = append(staged, item)
			continue
		case snapshot.Stash:
			_, err = g.repo.Run(nil, "update-ref", "--create-reflog", "-m", item.Detail, "refs/stash", item.Object)
		case snapshot.Branch:
			name, err = g.putBranch(item)
		}
		p.noteGit(name, err)
	}
	if len(staged) > 0 {
		g.stage(p, staged)
	}
}

func (p *placer) noteGit(name string, err error) {
	if err != nil {
		p.Failed = append(p.Failed, Failure{name, err.Error()})
	} else {
		p.Git = append(p.Git, name)
	}
}

// putBranch never moves a branch: where the name is taken, the old commit gets another.
func (g *gitRestorer) putBranch(item snapshot.GitItem) (string, error) {
	for attempt := 0; ; attempt++ {
		name := strings.TrimSuffix(string(item.Name), nameFor(string(item.Name), 0)) + nameFor(string(item.Name), attempt)
		if _, taken := g.now[snapshot.GitItem{Kind: snapshot.Branch, Name: snapshot.Name(name)}.Key()]; taken || name == "HEAD" {
			continue
		}
		_, err := g.repo.Run(nil, "update-ref", "-m", "sayso undo", "refs/heads/"+name, item.Object, "")
		if attempt > 0 {
			return fmt.Sprintf("the commits that %s had, as the branch %s", item.Name, name), err
		}
		return describeItem(item), err
	}
}

// stage sets entries of the index. For an item with no object that is what the current commit has.
func (g *gitRestorer) stage(p *placer, items []snapshot.GitItem) {
	var names, objects []string
	for _, item := range items {
		names, objects = append(names, string(item.Name)), append(objects, item.Object)
	}
	committed := g.repo.Committed("HEAD", names)
	known, err := g.repo.Run(strings.NewReader(strings.Join(objects, "\n")+"\n"), "cat-file", "--batch-check=%(objectname)")
	if err != nil || committed == nil && g.state.Git.Head != "" {
		p.Failed = append(p.Failed, Failure{"what was staged", "git could not read the repository"})
		return
	}
	missing := map[string]bool{}
	for line := range strings.Lines(known) {
		object, isMissing := strings.CutSuffix(line, " missing\n")
		missing[object] = isMissing
	}
	var entries strings.Builder
	count := 0
	for _, item := range items {
		mode, object := item.Detail, item.Object
		switch entry := committed[string(item.Name)]; {
		case item.IsRemoval():
		case object == "" && entry.Object != "" && entry.Mode != "040000":
			mode, object = entry.Mode, entry.Object
		case object == "":
			mode, object = "0", strings.Repeat("0", max(len(g.state.Git.Head), len(blobOf(nil))))
		case missing[object] && !g.writeObject(object):
			p.LeftOut = append(p.LeftOut, Omission{Reason: "Left out " + describeItem(item) + ": " + snapshot.ErrGone.Error()})
			continue
		}
		fmt.Fprintf(&entries, "%s %s\t%s\x00", mode, object, item.Name)
		count++
	}
	if count > 0 {
		_, err = g.repo.Run(strings.NewReader(entries.String()), "update-index", "-z", "--index-info")
		p.noteGit("the index as it was for "+display.Count(count, "file"), err)
	}
}

// writeObject gives the repository a blob from the store, which has it if a file in the worktree had that content.
func (g *gitRestorer) writeObject(blob string) bool {
	var data bytes.Buffer
	if g.content.Copy(&data, blob) != nil {
		return false
	}
	_, err := g.repo.Run(&data, "hash-object", "-w", "--no-filters", "--stdin")
	return err == nil
}
