package login

import (
	"html"
	"path/filepath"

	"sayso/backend/store"
)

const label = "app.sayso.desktop"

func entryPath(home store.Home) string {
	return filepath.Join(string(home), "Library", "LaunchAgents", label+".plist")
}

func entry(program string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
	<key>Label</key><string>` + label + `</string>
	<key>ProgramArguments</key><array><string>` + html.EscapeString(program) + `</string><string>` + HiddenFlag + `</string></array>
	<key>RunAtLoad</key><true/>
</dict>
</plist>
`
}
