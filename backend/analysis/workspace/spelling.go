package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
)

// Spelling returns a name as the resolved folder that holds it spells it, on a system that
// takes other spellings too. With that a file has one path, which git and the rules know.
func (w *Workspace) Spelling(folder, name string) string {
	if name == "" || !w.FoldsCase() {
		return name
	}
	folder = strings.TrimSuffix(folder, "/")
	if w.System.Is(Windows) {
		name = w.longName(folder, windowsName(name))
	}
	// The home folder is spelled as it was given, which spares listing the folders on the way to it.
	if below, leadsHome := action.Below(folder+"/", w.home); leadsHome {
		if own, _, _ := strings.Cut(below, "/"); strings.EqualFold(own, name) {
			return own
		}
	}
	if w.home == "" || strings.Trim(name, ".") == "" {
		return name
	}
	names, isListed := w.spellings[folder]
	if !isListed {
		if dir, err := fsys.OpenFolder(w.OnDisk(folder) + "/"); err == nil {
			names, _ = dir.Readdirnames(maxSpellings)
			dir.Close()
		}
		if w.spellings == nil {
			w.spellings = map[string][]string{}
		}
		w.spellings[folder] = names
	}
	if at := slices.IndexFunc(names, func(own string) bool { return strings.EqualFold(own, name) }); at >= 0 && !slices.Contains(names, name) {
		return names[at]
	}
	return name
}

// maxSpellings bounds the names of one folder that are looked at.
const maxSpellings = 2048

// longName undoes a short name such as PROGRA~1.
func (w *Workspace) longName(folder, name string) string {
	if !strings.Contains(name, "~") || w.entry(folder+"/"+name).link != "" {
		return name
	}
	if long, err := filepath.EvalSymlinks(w.OnDisk(folder + "/" + name)); err == nil {
		return filepath.Base(long)
	}
	return name
}
