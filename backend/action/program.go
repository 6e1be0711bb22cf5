package action

import (
	"path"
	"strings"
)

// ProgramName is the name that a program goes by, wherever it lies.
func ProgramName(word string) string {
	name := path.Base(word)
	name = name[strings.LastIndexByte(name, '\\')+1:]
	// Windows finds these without their extension. Any other is a part of the name.
	if extension := path.Ext(name); len(extension) == len(".exe") {
		switch strings.ToLower(extension) {
		case ".exe", ".cmd", ".bat":
			return strings.TrimSuffix(name, extension)
		}
	}
	return name
}

// SystemName drops the folder from a program in one of the system's own
// folders. Any other path stays, since ./ls is not ls.
func SystemName(word string) string {
	switch folder, name := path.Split(word); folder {
	case "/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/":
		return name
	default:
		return word
	}
}
