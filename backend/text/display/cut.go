package display

import "strings"

// Cut shortens text to at most limit bytes and an ellipsis, and splits no character.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
