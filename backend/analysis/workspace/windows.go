package workspace

import "strings"

// windowsPath gives the many spellings of one Windows path a single form.
func windowsPath(file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	if rest, found := cutPrefixFold(file, "//?/UNC/"); found {
		file = "//" + rest
	}
	// Verbatim and device paths, a drive's share on this machine, and the forms of Cygwin and of editors' URLs.
	for _, prefix := range [...]string{"//?/", "//./", "//localhost/", "//127.0.0.1/", "/cygdrive/", "/"} {
		if rest, found := cutPrefixFold(file, prefix); found {
			if name, below, _ := strings.Cut(rest, "/"); namesDrive(name, prefix) {
				file = name[:1] + ":/" + below
				break
			}
		}
	}
	if hasDrive(file) {
		return strings.ToUpper(file[:1]) + file[1:]
	}
	if names := strings.SplitN(file+"/", "/", 5); len(names) == 5 && names[0]+names[1] == "" && names[2] != "" && names[3] != "" {
		return `\\` + names[2] + `\` + names[3] + "/" + strings.TrimSuffix(names[4], "/")
	}
	return file
}

// namesDrive accepts C: anywhere, C$ as a share, and the bare letter of Git Bash's /c/Users.
func namesDrive(name, prefix string) bool {
	switch {
	case name == "" || !isLetter(name[0]):
		return false
	case strings.HasPrefix(prefix, "//"):
		return name[1:] == ":" || name[1:] == "$"
	default:
		return name[1:] == ":" || name[1:] == ""
	}
}

func windowsVolume(file string) string {
	if hasDrive(file) {
		return file[:2]
	}
	if strings.HasPrefix(file, `\\`) {
		share, _, _ := strings.Cut(file, "/")
		return share
	}
	return ""
}

// windowsName returns the file that one name of a path opens: Windows drops dots
// and spaces at its end, and what follows a colon is a stream of the same file.
func windowsName(name string) string {
	name, _, _ = strings.Cut(name, ":")
	if trimmed := strings.TrimRight(name, ". "); trimmed != "" {
		return trimmed
	}
	return strings.TrimRight(name, " ")
}

func hasDrive(file string) bool { return len(file) >= 2 && isLetter(file[0]) && file[1] == ':' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func cutPrefixFold(text, prefix string) (string, bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}
