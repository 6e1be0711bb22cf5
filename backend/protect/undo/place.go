package undo

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/protect/undo/snapshot"
)

// Progress hears how many of the files are done.
type Progress func(done, total int64)

// placer writes versions to disk. Each file is written aside and then renamed, so that no kill leaves half of one.
type placer struct {
	Report
	ctx      context.Context
	content  content
	progress Progress
	// mayReplace reports whether what is now at a change's path can go.
	mayReplace func(c *change, now snapshot.File) bool
	// folders maps each folder as it was to where its content goes now.
	folders map[string]*folder
}

type folder struct {
	path    string
	created bool
	// final, where it is set, has the attributes that the folder gets once it is filled.
	final snapshot.Version
}

func (s *selection) newPlacer(ctx context.Context, progress Progress) *placer {
	return &placer{Report: newReport(&s.Snapshot), ctx: ctx, content: s.content, progress: progress, folders: map[string]*folder{}}
}

// putAll puts back what the changes replaced or removed.
func (p *placer) putAll(changes []change) {
	for i := 0; i < len(changes) && p.ctx.Err() == nil; i++ {
		if c := &changes[i]; c.Before.Exists {
			p.note(c.path, p.put(c))
		}
		if p.progress != nil {
			p.progress(int64(i+1), int64(len(changes)))
		}
	}
}

// finish gives folders their modes and times. That comes last, since one may be read-only, and filling it changes its time.
func (p *placer) finish() {
	var folders []*folder
	for _, f := range p.folders {
		if f.final.Exists && snapshot.Describe(f.path).IsFolder() {
			folders = append(folders, f)
		}
	}
	slices.SortFunc(folders, func(a, b *folder) int { return strings.Compare(b.path, a.path) })
	for _, f := range folders {
		p.note(f.path, setAttributes(f.path, f.final))
	}
}

func (p *placer) note(file string, err error) {
	switch {
	case errors.Is(err, snapshot.ErrGone), errors.Is(err, errNeverKept):
		p.LeftOut = append(p.LeftOut, Omission{file, err.Error()})
	case err != nil && p.ctx.Err() == nil:
		p.Failed = append(p.Failed, Failure{file, err.Error()})
	}
}

var errNeverKept = errors.New("it was too large for snapshots, or could not be read")

func (p *placer) put(c *change) error {
	want := c.Before
	if want.IsFolder() {
		made, err := p.folder(c.path, 0o700)
		if err == nil && (made.created || p.mayReplace(c, snapshot.File{Path: c.path, Version: made.was()})) {
			made.final = want
		}
		return err
	}
	if !want.IsKept() {
		return errNeverKept
	}
	dir, err := p.folder(path.Dir(c.path), 0o777)
	if err != nil {
		return err
	}
	for attempt := 0; ; attempt++ {
		place := path.Join(dir.path, nameFor(c.path, attempt))
		now := hashed(snapshot.Describe(place))
		replace := now.HasContent() && place == c.path && !now.Same(want) && p.mayReplace(c, now)
		if !replace && now.Blob == want.Blob && now.IsLink() == want.IsLink() {
			p.Unchanged++
			return nil
		}
		if !replace && now.Exists {
			continue
		}
		if err := p.write(place, want, replace); !errors.Is(err, fs.ErrExist) {
			if err == nil {
				p.Restored++
				p.noteBeside(c.path, place, attempt)
			}
			return err
		}
	}
}

// was returns the folder as it was found, before it was made writable.
func (f *folder) was() snapshot.Version {
	if f.final.Exists {
		return f.final
	}
	return snapshot.Describe(f.path).Version
}

func hashed(file snapshot.File) snapshot.File {
	if file.HasContent() {
		file.Blob = file.Hash()
	}
	return file
}

func blobOf(data []byte) string {
	sum := snapshot.NewBlobHash(int64(len(data)))
	_, _ = sum.Write(data)
	return hex.EncodeToString(sum.Sum(nil))
}

func nameFor(file string, attempt int) string {
	switch attempt {
	case 0:
		return path.Base(file)
	case 1:
		return path.Base(file) + ".restored"
	default:
		return fmt.Sprintf("%s.restored-%d", path.Base(file), attempt)
	}
}

func (p *placer) noteBeside(file, place string, attempt int) {
	if attempt > 0 {
		p.Beside = append(p.Beside, Beside{file, place})
	}
}

// folder finds or makes a real folder for dir. A symlink in its place is never followed, since it would send the files
// somewhere else.
func (p *placer) folder(dir string, mode fs.FileMode) (*folder, error) {
	if known, ok := p.folders[dir]; ok {
		return known, nil
	}
	if dir == "/" || dir == filepath.VolumeName(dir) || dir == "." {
		return &folder{path: dir}, nil
	}
	parent, err := p.folder(path.Dir(dir), 0o777)
	if err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		found := &folder{path: path.Join(parent.path, nameFor(dir, attempt))}
		info, err := os.Lstat(found.path)
		switch {
		case err != nil:
			if err := os.Mkdir(found.path, mode); err != nil {
				return nil, err
			}
			found.created = true
		case !info.IsDir():
			continue
		case info.Mode().Perm()&0o700 != 0o700 && action.Within(p.Worktree, found.path):
			if was := found.was(); os.Chmod(found.path, info.Mode()|0o700) == nil {
				found.final = was
			}
		}
		p.folders[dir] = found
		p.noteBeside(dir, found.path, attempt)
		return found, nil
	}
}

// write fails with fs.ErrExist if something lies at place that it was not told to replace.
func (p *placer) write(place string, want snapshot.Version, replace bool) error {
	// Only one restore runs at a time, so whatever has this name was left by one that was killed.
	aside := path.Join(path.Dir(place), snapshot.AsidePrefix+"file")
	_ = os.Remove(aside)
	defer os.Remove(aside)
	if err := p.create(aside, want); err != nil {
		return err
	}
	if !replace {
		// Unlike a rename, a link fails where a file has appeared meanwhile. Some file systems have none.
		if !want.IsLink() && os.Link(aside, place) == nil {
			return nil
		}
		if _, err := os.Lstat(place); err == nil {
			return fs.ErrExist
		}
	}
	return os.Rename(aside, place)
}

func (p *placer) create(name string, want snapshot.Version) error {
	if want.IsLink() {
		var target strings.Builder
		if err := p.content.Copy(&target, want.Blob); err != nil {
			return err
		}
		return os.Symlink(target.String(), name)
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(p.content.Copy(stoppable{p.ctx, file}, want.Blob), file.Close()); err != nil {
		return err
	}
	return setAttributes(name, want)
}

// stoppable is a writer that fails once its context has ended.
type stoppable struct {
	ctx context.Context
	io.Writer
}

func (s stoppable) Write(data []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Writer.Write(data)
}

func setAttributes(place string, want snapshot.Version) error {
	mode := want.Mode
	if os.Lchown(place, want.User, want.Group) != nil {
		// Under another owner these bits would grant other rights than they did.
		mode &^= fs.ModeSetuid | fs.ModeSetgid
	}
	return errors.Join(os.Chtimes(place, time.Time{}, time.Unix(0, want.Modified)), os.Chmod(place, mode))
}
