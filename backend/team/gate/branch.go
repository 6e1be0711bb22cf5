package gate

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"sayso/backend/analysis/workspace"
	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/catalog"
)

const localBranches = "refs/heads/"

// branch is a commit, and the base against which it is checked.
type branch struct {
	repo *workspace.Repo
	head string
	base base
}

// base holds the rules. Its ref is empty where it is no branch.
type base struct{ name, ref, commit string }

var (
	errNoRepository = errors.New("the gate checks what a branch commits: run it in a git repository that has a commit")
	errNoBase       = errors.New("the default branch could not be found: name the base with --base")
)

func openBranch(home store.Home, dir string) (*branch, error) {
	// A mistyped worktree must not stand for the repository around it.
	_, missing := os.Stat(dir)
	w, err := team.WorkspaceAt(home, dir)
	if err := errors.Join(missing, err); err != nil {
		return nil, err
	}
	b := &branch{repo: w.Repo()}
	if b.repo != nil {
		b.head = b.repo.Commit("HEAD")
	}
	if b.head == "" {
		return nil, errNoRepository
	}
	return b, nil
}

// git reads the objects as they were committed, whatever refs/replace says, and spells odd names in ASCII.
func (b *branch) git(args ...string) (string, error) {
	text, err := b.repo.Git(append([]string{"--no-replace-objects", "-c", "core.quotePath=true"}, args...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(string(exit.Stderr)), exit.Error()))
	}
	return text, err
}

func (b *branch) isAncestor(older, newer string) bool {
	_, err := b.git("merge-base", "--is-ancestor", older, newer)
	return err == nil
}

// named resolves a base. Git would prefer a tag to a branch of the same name, and anyone can add a tag.
func (b *branch) named(name string) (base, bool) {
	for _, ref := range []string{localBranches + strings.TrimPrefix(name, localBranches), "refs/remotes/" + name} {
		if commit, err := b.git("show-ref", "--verify", "--hash", ref); err == nil {
			return base{name, ref, strings.TrimSpace(commit)}, true
		}
	}
	commit := b.repo.Commit(name)
	return base{name: name, commit: commit}, commit != ""
}

// chooseBase settles on the named base, or on the default branch.
func (b *branch) chooseBase(name string, merging bool) error {
	if name != "" {
		var found bool
		if b.base, found = b.named(name); !found {
			return fmt.Errorf("the base %q is no branch or commit: fetch it, or name another with --base", name)
		}
		return nil
	}
	for _, name := range slices.Concat([]string{b.repo.DefaultBranch("origin"), "main", "master", "trunk"}, b.repo.Config("init.defaultBranch")) {
		local, isLocal := b.named(localBranches + name)
		remote, isRemote := b.named("origin/" + name)
		local.name = name
		isRemote = isRemote && remote.ref != ""
		// A local branch that lags would have old rules, and blame this branch for the commits of others.
		lags := isLocal && isRemote && local.commit != remote.commit && b.isAncestor(local.commit, remote.commit)
		switch {
		case isLocal && lags && merging:
			return fmt.Errorf("%s is behind %s, whose rules may be newer: pull it before you merge", name, remote.name)
		case isLocal && !lags:
			b.base = local
			return nil
		case isRemote:
			b.base = remote
			return nil
		}
	}
	return errNoBase
}

// onBase reports whether the base itself is checked out.
func (b *branch) onBase() bool {
	name := b.repo.Branch()
	return name != "" && (b.base.ref == localBranches+name || b.base.ref == "refs/remotes/origin/"+name)
}

// baseFiles is the .sayso folder as the base has it.
func (b *branch) baseFiles() (catalog.Source, error) {
	files := fstest.MapFS{}
	source := catalog.Source{Origin: catalog.Repository, FS: files, Prefix: b.base.name + ":" + team.Folder + "/"}
	listing, err := b.git("ls-tree", "-r", "-z", "--full-tree", b.base.commit, "--", team.Folder)
	if err != nil {
		return source, err
	}
	for entry := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
		about, file, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(about)
		name := strings.TrimPrefix(file, team.Folder+"/")
		top, _, _ := strings.Cut(name, "/")
		if !slices.Contains([]string{team.Folder, path.Base(team.ConfigPath), string(catalog.Profiles), string(catalog.Packs)}, top) {
			continue
		}
		if !isRegular(fields[0]) {
			return source, fmt.Errorf("%s:%s is a symlink or a submodule, which the gate does not follow: commit the files themselves", b.base.name, file)
		}
		content, err := b.git("cat-file", "blob", fields[2])
		if err != nil {
			return source, err
		}
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return source, nil
}

func isRegular(mode string) bool { return strings.HasPrefix(mode, "100") }
