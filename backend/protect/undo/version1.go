package undo

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"sayso/backend/internal/fsys"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
)

// Snapshots in the first format can be listed, shown, restored and dropped until they expire.

type summary1 struct {
	Version    int       `json:"version"`
	ID         string    `json:"id"`
	Time       time.Time `json:"time"`
	Expires    time.Time `json:"expires"`
	Agent      string    `json:"agent"`
	Repository string    `json:"repository"`
	Command    string    `json:"command"`
	Paths      []string  `json:"paths"`
	Files      int       `json:"files"`
	Bytes      int64     `json:"bytes"`
	Incomplete bool      `json:"incomplete,omitempty"`
	Restored   time.Time `json:"restored,omitzero"`
}

type entry1 struct {
	Path     snapshot.Name `json:"path"`
	Mode     fs.FileMode   `json:"mode"`
	Modified time.Time     `json:"modified"`
	User     int           `json:"user"`
	Group    int           `json:"group"`
	Size     int64         `json:"size"`
	Link     snapshot.Name `json:"link"`
	// Content names the file that holds a regular file's bytes.
	Content string `json:"content"`
	// Commit was checked out when the changes to this tracked file were kept.
	Commit string `json:"commit"`
}

func readSummary1(dir string) (s summary1, err error) {
	return s, store.ReadJSON(filepath.Join(dir, "summary.json"), 1, &s)
}

func listVersion1(s *snapshot.Store) (snapshots []Snapshot, err error) {
	snapshots = []Snapshot{}
	for _, old := range s.Version1() {
		summary, readErr := readSummary1(old.Dir)
		if err = errors.Join(err, readErr); readErr == nil && summary.ID != "" {
			snapshots = append(snapshots, Snapshot{
				ID: summary.ID, Kind: snapshot.Call, Time: summary.Time, Expires: summary.Expires, Agent: summary.Agent,
				Repository: summary.Repository, Command: summary.Command, Title: summary.Command, Paths: summary.Paths, Files: summary.Files,
				Bytes: summary.Bytes, Incomplete: summary.Incomplete, Restored: !summary.Restored.IsZero(),
			})
		}
	}
	return snapshots, err
}

func markRestored1(dir string) error {
	summary, err := readSummary1(dir)
	if err != nil {
		return err
	}
	summary.Restored = time.Now()
	return store.WriteJSON(filepath.Join(dir, "summary.json"), summary, 0o600)
}

func (s *selection) loadVersion1(dir string) error {
	const maxEntriesSize = 1 << 30
	file := filepath.Join(dir, "entries.json")
	text, err := fsys.ReadFile(file, maxEntriesSize)
	if err != nil {
		return err
	}
	var list struct {
		Version int      `json:"version"`
		Entries []entry1 `json:"entries"`
	}
	if err := store.DecodeJSON(file, text, 1, &list); err != nil {
		return err
	}
	copies := content1{}
	for _, e := range list.Entries {
		was := snapshot.Version{Exists: true, Mode: e.Mode, Size: e.Size, Modified: e.Modified.UnixNano(), User: e.User, Group: e.Group}
		if was.IsLink() {
			was.Mode, was.Size, was.Blob = fs.ModeSymlink|fs.ModePerm, int64(len(e.Link)), blobOf([]byte(e.Link))
		} else if was.HasContent() {
			kept := snapshot.Describe(filepath.Join(dir, e.Content))
			e.Content, was.Blob = kept.Path, kept.Hash()
		}
		copies[was.Blob] = e
		s.steps = append(s.steps, &snapshot.Step{Head: e.Commit, Kept: []snapshot.Change{{Path: e.Path, Before: was}}})
	}
	s.version1, s.content, s.state = dir, copies, &snapshot.State{}
	return nil
}

// content1 has an entry for each blob.
type content1 map[string]entry1

func (c content1) Copy(w io.Writer, blob string) error {
	if e := c[blob]; e.Content == "" {
		_, err := io.WriteString(w, string(e.Link))
		return err
	}
	file, err := os.Open(c[blob].Content)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

func (c content1) Has(blobs []string) (map[string]bool, error) {
	has := map[string]bool{}
	for _, blob := range blobs {
		_, has[blob] = c[blob]
	}
	return has, nil
}

func (content1) Close() error { return nil }
