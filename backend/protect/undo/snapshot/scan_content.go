package snapshot

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// Up to this much, copying files costs less than asking git whether it has them.
const (
	cheapFiles = 32
	cheapBytes = 256 << 10
)

// keep fills in the blobs of files, with a copy of each that git does not have and that fits.
func (s *scan) keep(changed []*File) error {
	var files []*File
	var size int64
	for _, file := range changed {
		if file.HasContent() {
			files, size = append(files, file), size+file.Size
		}
	}
	if s.effort == Quick && size > QuickBytes {
		return ErrSlow
	}
	for _, file := range files {
		file.Path = s.Root + "/" + file.Path
	}
	s.markUnchanged(files)
	lacking := func() []*File {
		return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Blob != "" })
	}
	if fresh := lacking(); s.repo != nil && (len(fresh) > cheapFiles || len(fresh) > 0 && (size > cheapBytes || s.old.Scanned == 0)) {
		s.markCommitted(fresh)
	}
	err := s.copyAll(s.fitting(lacking()))
	for _, file := range files {
		file.Path = s.relative(file.Path)
	}
	return err
}

// markUnchanged finds the files whose stamp has changed and whose content has not.
func (s *scan) markUnchanged(files []*File) {
	inParallel(len(files), 0, func(i int, _ []byte) {
		file := files[i]
		known := s.known.Get(s.relative(file.Path))
		if known.Blob == "" || known.Size != file.Size {
			return
		}
		// A file that a chmod has made unreadable goes by its time.
		if blob := file.Hash(); blob == known.Blob || blob == "" && known.Modified == file.Modified {
			file.Blob, file.InGit = known.Blob, known.InGit
		}
	})
}

func (s *scan) markCommitted(files []*File) {
	objects := MarkCommitted(s.workspace(), files, func(repo *workspace.Repo) *Repository {
		switch {
		case repo.Worktree == s.Root:
			return s.repo
		case action.Within(s.repo.CommonDir, repo.CommonDir) && s.repo.hung == nil:
			return &Repository{Repo: repo, Patience: s.repo.Patience}
		default:
			// Unlike a submodule, a nested repository goes with its folder.
			return nil
		}
	})
	s.now.Git.Objects = slices.Compact(slices.Sorted(slices.Values(slices.Concat(objects, s.now.Git.Objects))))
}

// fitting picks the files that there is room for. Small folders come first, so that a data set crowds out no other work.
func (s *scan) fitting(files []*File) []*File {
	files = slices.DeleteFunc(files, func(file *File) bool { return file.Size > s.FileLimit() })
	room := s.TreeLimit()
	for i := range s.now.Files {
		if file := &s.now.Files[i]; file.Blob != "" && !file.InGit {
			room -= file.Size
		}
	}
	room = max(room, s.FileLimit())
	var size int64
	for _, file := range files {
		size += file.Size
	}
	if size <= room {
		return files
	}
	weights := s.weigh(files)
	slices.SortFunc(files, func(a, b *File) int {
		first, second := weights[a], weights[b]
		return cmp.Or(slices.Compare(first[:], second[:]), cmp.Compare(a.Path, b.Path))
	})
	return slices.DeleteFunc(files, func(file *File) bool {
		if file.Size > room {
			return true
		}
		room -= file.Size
		return false
	})
}

// weigh gives each file the bytes in its top folder, those in its folder below that, and its own.
func (s *scan) weigh(files []*File) map[*File][3]int64 {
	folders := func(file *File) (top, second string) {
		top, rest, _ := strings.Cut(s.relative(file.Path), "/")
		second, _, _ = strings.Cut(rest, "/")
		return top, top + "/" + second
	}
	totals := map[string]int64{}
	for _, file := range files {
		top, second := folders(file)
		totals[top] += file.Size
		totals[second] += file.Size
	}
	weights := make(map[*File][3]int64, len(files))
	for _, file := range files {
		top, second := folders(file)
		weights[file] = [3]int64{totals[top], totals[second], file.Size}
	}
	return weights
}

func (s *scan) copyAll(files []*File) error {
	if len(files) == 0 {
		return nil
	}
	copies := Copies{Seen: make([]File, len(files))}
	for i, file := range files {
		copies.Seen[i] = *file
	}
	// A file that cannot be read stays without a blob, and is named as left out.
	name, _, err := s.Spool(&copies)
	for i, file := range files {
		file.Blob = copies.Seen[i].Blob
	}
	s.spools = append(s.spools, name)
	return err
}

// compareGit notes what has changed in git's own data, and keeps the objects that were dropped.
func (s *scan) compareGit() error {
	if s.repo == nil || s.now.Git.stamp == s.old.Git.stamp {
		return nil
	}
	s.differs = true
	changed := s.repo.changedItems(s.old.Git, s.now.Git)
	if s.effort == Quick && s.repo.hung != nil {
		return s.repo.hung
	}
	if s.old.Scanned == 0 {
		return nil
	}
	step := s.timeline.owner(gitData, 0)
	step.Git = changed
	return s.keepObjects(&step.Step)
}

// keepObjects packs the objects that only a step's items lead to, before git prunes them.
func (s *scan) keepObjects(step *Step) error {
	if len(step.Git) == 0 {
		return nil
	}
	inWorktree := map[string]bool{}
	for i := range s.now.Files {
		inWorktree[s.now.Files[i].Blob] = true
	}
	var wanted strings.Builder
	for _, item := range step.Git {
		if item.Object != "" && !item.IsRemoval() && !inWorktree[item.Object] {
			wanted.WriteString(item.Object + "\n")
		}
	}
	if wanted.Len() == 0 {
		return nil
	}
	refs, _ := s.repo.Run(nil, "for-each-ref", "--format=^%(objectname)", "refs/heads", "refs/remotes", "refs/tags")
	draft, err := os.CreateTemp(s.dir, "pack.*"+draftSuffix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	packErr := s.repo.stream(s.repo.Patience, strings.NewReader(wanted.String()+refs), draft, "pack-objects", "--revs", "--stdout", "--quiet")
	if err := draft.Close(); err != nil || s.effort == Quick && errors.Is(packErr, ErrSlow) {
		return errors.Join(err, packErr)
	}
	// Without the pack the items still come back for as long as the repository has their objects.
	if pack := Describe(draft.Name()); packErr == nil && pack.Size <= s.FileLimit() {
		err = s.copyAll([]*File{&pack})
		step.Pack = Version{Exists: true, Size: pack.Size, Blob: pack.Blob}
	}
	return err
}
