package login

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"sayso/backend/store"
)

func entryPath(home store.Home) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(string(home), ".config")), "autostart", "sayso.desktop")
}

// A desktop entry's Exec is unescaped twice: as a value, then as a quoted argument.
var execQuoter = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)

func entry(program string) string {
	return `[Desktop Entry]
Type=Application
Name=Sayso
Comment=Answers the permission requests of coding agents
Icon=sayso
Exec="` + execQuoter.Replace(program) + `" ` + HiddenFlag + "\n"
}
