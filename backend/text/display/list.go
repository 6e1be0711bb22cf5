package display

import "strings"

// Or lists items as in "a, b or c".
func Or(items []string) string { return list(items, " or ") }

// And lists items as in "a, b and c".
func And(items []string) string { return list(items, " and ") }

func list(items []string, beforeLast string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + beforeLast + items[len(items)-1]
}
