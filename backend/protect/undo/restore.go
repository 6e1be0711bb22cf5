package undo

import (
	"bytes"
	"crypto/sha256"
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
	"sayso/backend/analysis/workspace"
	"sayso/backend/internal/fsys"
	"sayso/backend/store"
	"sayso/backend/text/display"
)

// maxEntriesSize leaves room for maxEntries long paths.
const maxEntriesSize = 1 << 30

// Report says what a restore did.
type Report struct {
	ID string `json:"id"`
	// Restored counts the files that were put back, and Unchanged those that were still there.
	Restored  int `json:"restored"`
	Unchanged int `json:"unchanged"`
	// Beside lists what was put next to its old place, because newer work lies there.
	Beside []Beside  `json:"beside"`
	Failed []Failure `json:"failed"`
}

// Beside is a file or folder that came back under another name.
type Beside struct {
	Path string `json:"path"`
	As   string `json:"as"`
}

// Failure is a file that did not come back. Its copy stays in the snapshot.
type Failure struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Summary says in one sentence what happened.
func (r *Report) Summary() string {
	summary := "Restored " + display.Count(r.Restored, "file")
	if len(r.Beside) > 0 {
		summary += fmt.Sprintf("; %d went beside newer work", len(r.Beside))
	}
	if r.Unchanged > 0 {
		summary += fmt.Sprintf("; %d needed no restoring", r.Unchanged)
	}
	if len(r.Failed) > 0 {
		summary += fmt.Sprintf("; %d could not be restored", len(r.Failed))
	}
	return summary + "."
}

// Restore puts a snapshot's files back. It overwrites no newer work, so it is
// harmless to repeat. Progress, where it is not nil, hears of each entry.
func Restore(home store.Home, id string, progress func(done, total int64)) (*Report, error) {
	s := &Store{home: home}
	at, snapshot, err := s.find(id)
	if err != nil {
		return nil, err
	}
	entries, err := readEntries(s.path(at, entriesName))
	if err != nil {
		return nil, err
	}
	r := restorer{
		Report:    Report{ID: id, Beside: []Beside{}, Failed: []Failure{}},
		copies:    s.path(at),
		workspace: workspace.New(workspace.Options{Home: string(s.home), StartDir: snapshot.Repository}),
		folders:   map[string]folder{},
	}
	for i, e := range entries {
		r.note(e, r.restore(e))
		if progress != nil {
			progress(int64(i+1), int64(len(entries)))
		}
	}
	// A folder gets its mode and time last, since it may be read-only, and filling it changes its time.
	for _, e := range slices.Backward(entries) {
		if made := r.folders[string(e.Path)]; e.Mode.IsDir() && made.created {
			r.note(e, setAttributes(made.path, e))
		}
	}
	if len(r.Failed) > 0 {
		return &r.Report, nil
	}
	snapshot.Restored = time.Now()
	return &r.Report, store.WriteJSON(s.path(at, summaryName), snapshot, private)
}

// readEntries returns each folder before what lies in it.
func readEntries(file string) ([]entry, error) {
	text, err := fsys.ReadFile(file, maxEntriesSize)
	if err != nil {
		return nil, err
	}
	var list entryList
	err = store.DecodeJSON(file, text, version, &list)
	slices.SortFunc(list.Entries, func(a, b entry) int { return strings.Compare(string(a.Path), string(b.Path)) })
	return list.Entries, err
}

type restorer struct {
	Report
	copies    string
	workspace *workspace.Workspace
	// folders maps each folder as it was to where its content goes now.
	folders map[string]folder
}

type folder struct {
	path    string
	created bool
}

func (r *restorer) note(e entry, err error) {
	if err != nil {
		r.Failed = append(r.Failed, Failure{string(e.Path), err.Error()})
	}
}

func (r *restorer) restore(e entry) error {
	file := string(e.Path)
	if e.Mode.IsDir() {
		_, err := r.folder(file, 0o700)
		return err
	}
	dir, err := r.folder(path.Dir(file), 0o777)
	if err != nil {
		return err
	}
	for attempt := 0; ; attempt++ {
		place := path.Join(dir, nameFor(file, attempt))
		switch err = r.create(place, e); {
		case !errors.Is(err, fs.ErrExist):
		case r.holds(place, e):
			r.Unchanged++
			return nil
		case place == file && r.holdsCommit(e):
			err = r.replace(place, e)
		default:
			continue
		}
		if err == nil {
			r.Restored++
			r.noteBeside(file, place, attempt)
		}
		return err
	}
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

func (r *restorer) noteBeside(file, place string, attempt int) {
	if attempt > 0 {
		r.Beside = append(r.Beside, Beside{file, place})
	}
}

// folder finds or makes a real folder for dir. A symlink in its place is never
// followed, since it would send the files somewhere else.
func (r *restorer) folder(dir string, mode fs.FileMode) (string, error) {
	if known, ok := r.folders[dir]; ok {
		return known.path, nil
	}
	if dir == "/" || dir == filepath.VolumeName(dir) || dir == "." {
		return dir, nil
	}
	parent, err := r.folder(path.Dir(dir), 0o777)
	if err != nil {
		return "", err
	}
	for attempt := 0; ; attempt++ {
		place := path.Join(parent, nameFor(dir, attempt))
		info, err := os.Lstat(place)
		if err == nil && !info.IsDir() {
			continue
		}
		missing := err != nil
		if missing {
			if err := os.Mkdir(place, mode); err != nil {
				return "", err
			}
		}
		r.folders[dir] = folder{place, missing}
		r.noteBeside(dir, place, attempt)
		return place, nil
	}
}

// create fails with fs.ErrExist if anything lies at place.
func (r *restorer) create(place string, e entry) error {
	if e.Mode&fs.ModeSymlink != 0 {
		return os.Symlink(string(e.Link), place)
	}
	if err := copyFile(filepath.Join(r.copies, e.Content), place); err != nil {
		return err
	}
	return setAttributes(place, e)
}

func (r *restorer) replace(place string, e entry) error {
	staged := path.Join(path.Dir(place), ".sayso-restore-"+r.ID)
	defer os.Remove(staged)
	if err := r.create(staged, e); err != nil {
		return err
	}
	return os.Rename(staged, place)
}

func setAttributes(place string, e entry) error {
	mode := e.Mode
	if os.Lchown(place, e.User, e.Group) != nil {
		// Under another owner these bits would grant other rights than they did.
		mode &^= fs.ModeSetuid | fs.ModeSetgid
	}
	return errors.Join(os.Chtimes(place, time.Time{}, e.Modified), os.Chmod(place, mode))
}

// holds reports whether place has the content of the entry.
func (r *restorer) holds(place string, e entry) bool {
	now, err := describe(place)
	if err != nil || now.Mode.Type() != e.Mode.Type() || now.Size != e.Size || now.Link != e.Link {
		return false
	}
	if !e.Mode.IsRegular() {
		return true
	}
	present, err := digest(place)
	kept, keptErr := digest(filepath.Join(r.copies, e.Content))
	return err == nil && keptErr == nil && bytes.Equal(present, kept)
}

func digest(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}

// holdsCommit reports whether the entry's place has just what its commit has, as
// a discard leaves it. That is older work, and git keeps it.
func (r *restorer) holdsCommit(e entry) bool {
	file := string(e.Path)
	repo := r.workspace.RepoAt(path.Dir(file))
	if e.Commit == "" || repo == nil || r.workspace.IsDir(file) {
		return false
	}
	relative, _ := action.Below(repo.Worktree, file)
	differs, err := repo.Git("diff", "--name-only", "--no-ext-diff", e.Commit, "--", ":(literal)"+relative)
	return err == nil && differs == "" && readIndex(repo, file).restores(file)
}
