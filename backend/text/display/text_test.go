package display

import (
	"strings"
	"testing"
)

func TestTextHidesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"héllo\n\twörld":                        "héllo\n\twörld",
		"a\x1b[2K\rb":                           "a‹U+001B›[2K‹U+000D›b",
		"a\u202eb\u200bc\u3164d\xff":            "a‹U+202E›b‹U+200B›c‹U+3164›d‹xFF›",
		"ls" + strings.Repeat(" \n", 50) + "rm": "ls\n‹49 blank lines›\nrm",
		"ls" + strings.Repeat(" ", 300) + "rm":  "ls ‹300 spaces› rm",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}
