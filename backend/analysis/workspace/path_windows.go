package workspace

import "strings"

// fromShell turns Git Bash's /c/Users into C:/Users.
func fromShell(name string) string {
	if len(name) >= 2 && name[0] == '/' && (len(name) == 2 || name[2] == '/') {
		return strings.ToUpper(name[1:2]) + ":/" + strings.TrimPrefix(name[2:], "/")
	}
	return name
}
