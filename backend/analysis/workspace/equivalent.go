package workspace

import (
	"bytes"
	"slices"
	"strings"

	"sayso/backend/internal/fsys"
)

// Whether work lives on elsewhere: in other commits after a rebase or a squash, or in a copy of a file.

// WithoutCopies drops those of a tip's commits whose patch one of heir's commits has too.
func (r *Repo) WithoutCopies(commits []string, tip, heir string) []string {
	marked, _ := r.Commits("--cherry-mark", "--right-only", heir+"..."+tip)
	copies := map[string]bool{}
	for _, entry := range marked {
		if commit, isCopy := strings.CutPrefix(entry, "="); isCopy {
			copies[commit] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(commits), func(commit string) bool { return copies[commit] })
}

// A squash is looked for in a branch of at most maxSquashedFiles, among the latest maxSquashCandidates commits that touch them.
const (
	maxSquashedFiles    = 500
	maxSquashCandidates = "--max-count=200"
)

// IsSquashedInto reports whether heir has all that tip changed since the two parted: in its files as they are, or in one commit.
func (r *Repo) IsSquashedInto(tip, heir string) bool {
	base, _ := r.line("merge-base", tip, heir)
	if base == "" || base == heir {
		return false
	}
	files, _ := r.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, tip)
	if len(files) == 0 || len(files) > maxSquashedFiles {
		return false
	}
	paths := append([]string{"--"}, literally(files)...)
	if _, err := r.Git(append([]string{"diff-tree", "-r", "--quiet", tip, heir}, paths...)...); err == nil {
		return true
	}
	format := append(plainPatch(), "--unified=1", "--no-renames", "--no-prefix", "--binary", "--diff-algorithm=myers")
	whole, err := r.Git(slices.Concat([]string{"diff"}, format, []string{base, tip}, paths)...)
	if err != nil || whole == "" {
		return false
	}
	patches, _ := r.list(slices.Concat([]string{"log", "--format=%x00", maxSquashCandidates}, format, []string{base + ".." + heir}, paths)...)
	whole = withoutPositions(whole)
	return slices.ContainsFunc(patches, func(patch string) bool { return withoutPositions(patch) == whole })
}

// plainPatch returns the flags with which git prints a patch without starting any of the repository's programs.
func plainPatch() []string {
	return []string{"--patch", "--no-ext-diff", "--no-textconv", "--no-color"}
}

func literally(files []string) []string {
	specs := make([]string, len(files))
	for i, file := range files {
		specs[i] = ":(literal)" + file
	}
	return specs
}

// withoutPositions leaves of a patch what stays the same when other changes come before it.
func withoutPositions(patch string) string {
	var kept strings.Builder
	for line := range strings.Lines(strings.TrimLeft(patch, "\n")) {
		if !strings.HasPrefix(line, "@@") && !strings.HasPrefix(line, "index ") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// maxCopySize bounds the files that CopiesOfMain compares. Those that people copy into a worktree hold settings.
const maxCopySize = 64 << 10

// CopiesOfMain returns globs for the ignored files of a linked worktree that the main one has too, with the same content.
func (r *Repo) CopiesOfMain() []string {
	names, _ := r.list("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	var globs []string
	for _, name := range names {
		content, err := fsys.ReadFile(r.workspace.OnDisk(r.Worktree+"/"+name), maxCopySize)
		if err != nil || strings.ContainsAny(name, `*?[{\`) {
			continue
		}
		if original, err := fsys.ReadFile(r.workspace.OnDisk(r.Main()+"/"+name), maxCopySize); err == nil && bytes.Equal(content, original) {
			globs = append(globs, "./"+name)
		}
	}
	return globs
}
