package workspace

import "sayso/backend/internal/fsys"

// Settings returns the text of a program's file of settings, or "" where it cannot be read.
func (w *Workspace) Settings(file string) string {
	const largest = 1 << 20
	text, isKnown := w.settings[file]
	if !isKnown {
		content, _ := fsys.ReadFile(w.OnDisk(w.Resolve(file)), largest)
		if w.settings == nil {
			w.settings = map[string]string{}
		}
		text = string(content)
		w.settings[file] = text
	}
	return text
}
