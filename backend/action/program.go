package action

import (
	"path"
	"strings"
)

// ProgramName is the name that a program goes by, wherever it lies.
func ProgramName(word string) string {
	return strings.TrimSuffix(path.Base(word), ".exe")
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
