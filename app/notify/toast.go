package notify

import (
	"fmt"
	"runtime"
	"strings"
)

// Inert returns the notification with text that the system's library cannot take for code.
func (n Notification) Inert() Notification {
	if runtime.GOOS == "windows" {
		n.Title, n.Body = escapeToast(n.Title), escapeToast(n.Body)
	}
	return n
}

// escapeToast is for go-toast, on which both Wails and beeep rest. It pastes text into a CDATA
// section, and may paste that into a PowerShell string that expands $(…). A character reference
// outside the section means nothing to either.
func escapeToast(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune("]$`@", r) {
			fmt.Fprintf(&escaped, "]]>&#%d;<![CDATA[", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
