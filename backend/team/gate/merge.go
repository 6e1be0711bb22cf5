package gate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

func (b *branch) canMerge(uncommitted bool) error {
	switch {
	case !strings.HasPrefix(b.base.ref, localBranches):
		return fmt.Errorf("%s is no local branch, so nothing can be merged into it: name one with --base", b.base.name)
	case b.onBase():
		return fmt.Errorf("%s is the base itself: switch to the branch that you want to merge", b.base.name)
	case uncommitted:
		return errors.New("the checks would see uncommitted changes that the merge leaves out: commit or stash them first")
	default:
		return nil
	}
}

// merge moves the base on to the very commit that was checked. It works out the
// result before it touches a worktree, so a conflict leaves everything as it was.
func (b *branch) merge(ctx context.Context) error {
	if now, err := changeWithGit(ctx, b.repo.Worktree, "rev-parse", "--verify", b.base.ref); err != nil || now != b.base.commit {
		return fmt.Errorf("%s moved while the gate ran: run the gate again", b.base.name)
	}
	if b.isAncestor(b.head, b.base.commit) {
		return nil
	}
	result := b.head
	if !b.isAncestor(b.base.commit, b.head) {
		var err error
		if result, err = b.mergeCommit(ctx); err != nil {
			return err
		}
	}
	worktree, err := b.git("for-each-ref", "--format=%(worktreepath)", b.base.ref)
	if err != nil {
		return err
	}
	if worktree = strings.TrimSuffix(worktree, "\n"); worktree != "" {
		_, err = changeWithGit(ctx, worktree, "merge", "--ff-only", "--no-overwrite-ignore", result)
	} else {
		_, err = changeWithGit(ctx, b.repo.Worktree, "update-ref", "-m", "sayso gate: merge", b.base.ref, result, b.base.commit)
	}
	return err
}

func (b *branch) mergeCommit(ctx context.Context) (string, error) {
	output, err := changeWithGit(ctx, b.repo.Worktree, "merge-tree", "--write-tree", "--name-only", "--no-messages", b.base.commit, b.head)
	tree, conflicts, conflicted := strings.Cut(output, "\n")
	if conflicted {
		return "", fmt.Errorf("the branch conflicts with %s in %s: merge %[1]s into it first", b.base.name, strings.ReplaceAll(conflicts, "\n", ", "))
	}
	if err != nil {
		return "", fmt.Errorf("%w: merge %s into the branch first, or use git 2.38 or later", err, b.base.name)
	}
	message := fmt.Sprintf("Merge branch '%s' into %s", cmp.Or(b.repo.Branch(), b.head), b.base.name)
	args := []string{"commit-tree", tree, "-p", b.base.commit, "-p", b.head, "-m", message}
	// Plumbing does not read this setting by itself.
	if signs, _ := changeWithGit(ctx, b.repo.Worktree, "config", "--type=bool", "commit.gpgSign"); signs == "true" {
		args = append(args, "-S")
	}
	return changeWithGit(ctx, b.repo.Worktree, args...)
}

// changeWithGit runs git as the person would, with their identity and their hooks.
func changeWithGit(ctx context.Context, dir string, args ...string) (string, error) {
	git := exec.CommandContext(ctx, "git", append([]string{"--no-replace-objects"}, args...)...)
	var stderr bytes.Buffer
	git.Dir, git.Stderr = dir, &stderr
	output, err := git.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(output)), err
}
