package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// Repository runs git in one of the person's repositories, with none of its hooks or filters.
type Repository struct {
	*workspace.Repo
	// Patience is how long one command may take. After one has taken longer, no other is started.
	Patience time.Duration
	hung     error
}

const (
	// usualPatience is for commands that read little. One that reads a whole commit may take wholeCommit times as long.
	usualPatience = 5 * time.Second
	wholeCommit   = 6
)

// Repository returns the repository whose worktree is the tree's root, or nil.
func (t *Tree) Repository() *Repository {
	if t.Root == "" {
		return nil
	}
	repo := t.workspace().RepoAt(t.Root)
	if repo == nil || repo.Worktree != t.Root {
		return nil
	}
	return NewRepository(repo)
}

// NewRepository returns a repository with the usual patience.
func NewRepository(repo *workspace.Repo) *Repository {
	return &Repository{Repo: repo, Patience: usualPatience}
}

func (t *Tree) workspace() *workspace.Workspace {
	return workspace.New(workspace.Options{Home: string(t.Home), StartDir: t.Root})
}

// Run returns what a git command prints.
func (r *Repository) Run(stdin io.Reader, args ...string) (string, error) {
	var output strings.Builder
	err := r.stream(r.Patience, stdin, &output, args...)
	return output.String(), err
}

func (r *Repository) stream(patience time.Duration, stdin io.Reader, stdout io.Writer, args ...string) error {
	if r.hung != nil {
		return r.hung
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	git, err := r.Command(ctx, args...)
	if err != nil {
		return err
	}
	var complaint bytes.Buffer
	git.Stdin, git.Stdout, git.Stderr = stdin, stdout, &complaint
	if err = git.Run(); err != nil && ctx.Err() != nil {
		r.hung = fmt.Errorf("git %s did not end: %w", args[0], ErrSlow)
		return r.hung
	}
	return gitError(args[0], err, &complaint)
}

func gitError(subcommand string, err error, complaint *bytes.Buffer) error {
	if err == nil {
		return nil
	}
	first, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n")
	return fmt.Errorf("git %s: %s", subcommand, cmp.Or(first, err.Error()))
}

// Committed is a file or folder in a commit.
type Committed struct {
	Mode, Object string
	Size         int64
}

// fewPaths is how many paths fit on any system's command line.
const fewPaths = 100

// Committed returns what a commit has at some relative paths, and maybe at others. Where git fails that is nothing.
func (r *Repository) Committed(commit string, paths []string) map[string]Committed {
	args, patience := []string{"ls-tree", "-z", "--long", "-r", "-t", commit, "--"}, r.Patience
	if len(paths) > fewPaths {
		paths, patience = nil, patience*wholeCommit
	}
	for _, name := range paths {
		args = append(args, ":(literal)"+name)
	}
	var listing strings.Builder
	if r.stream(patience, nil, &listing, args...) != nil {
		return nil
	}
	committed := map[string]Committed{}
	for entry := range strings.SplitSeq(listing.String(), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			size, _ := strconv.ParseInt(fields[3], 10, 64)
			committed[name] = Committed{Mode: fields[0], Object: fields[2], Size: size}
		}
	}
	return committed
}

// manyFiles is the number of files from which git's index says which are unchanged. Fewer are read and compared.
const manyFiles = 5000

// MarkCommitted sets InGit and Blob for the files, with absolute paths, whose exact bytes the current commit has.
func (r *Repository) MarkCommitted(files []*File) {
	names := make([]string, len(files))
	for i, file := range files {
		names[i], _ = action.Below(r.Worktree, file.Path)
	}
	committed := r.Committed("HEAD", names)
	var unchanged map[string]bool
	if len(files) >= manyFiles && len(committed) >= manyFiles {
		unchanged = r.unchanged()
	}
	inParallel(len(files), bufferSize, func(i int, buffer []byte) {
		// The size tells a file that git converts on checkout, such as one with other line ends.
		file, entry := files[i], committed[names[i]]
		if entry.Size != file.Size || len(entry.Object) != blobNameLength {
			return
		}
		blob := entry.Object
		if !unchanged[names[i]] || file.hasMovedOn() {
			blob, _ = file.copyTo(io.Discard, buffer)
		}
		if blob == entry.Object {
			file.Blob, file.InGit = blob, true
		}
	})
}

const blobNameLength = 40

// unchanged returns the files that git looks at and finds as they are in the current commit.
func (r *Repository) unchanged() map[string]bool {
	var tracked, changed strings.Builder
	patience := r.Patience * wholeCommit
	if r.stream(patience, nil, &tracked, "ls-files", "-z", "-v") != nil ||
		r.stream(patience, nil, &changed, "status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=all") != nil {
		return nil
	}
	unchanged := map[string]bool{}
	for entry := range strings.SplitSeq(tracked.String(), "\x00") {
		// Other tags mark files that git does not look at, such as assume-unchanged.
		if name, watched := strings.CutPrefix(entry, "H "); watched {
			unchanged[name] = true
		}
	}
	for entry := range strings.SplitSeq(changed.String(), "\x00") {
		delete(unchanged, entry[min(len(entry), len("XY ")):])
	}
	return unchanged
}

// MarkCommitted finds the files that need no copy, since a repository that passes the test has their content.
// It returns the folders in which those repositories keep it.
func MarkCommitted(w *workspace.Workspace, files []*File, open func(*workspace.Repo) *Repository) (objects []string) {
	byRepo := map[*workspace.Repo][]*File{}
	for _, file := range files {
		if repo := w.RepoAt(path.Dir(file.Path)); repo != nil {
			byRepo[repo] = append(byRepo[repo], file)
		}
	}
	for repo, files := range byRepo {
		if repository := open(repo); repository != nil {
			repository.MarkCommitted(files)
			objects = append(objects, repo.CommonDir+"/objects")
		}
	}
	return objects
}
