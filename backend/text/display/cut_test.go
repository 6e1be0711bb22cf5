package display

import "testing"

func TestCutSplitsNoCharacter(t *testing.T) {
	for text, want := range map[string]string{"café": "caf…", "cafe": "cafe", "cafes": "cafe…"} {
		if got := Cut(text, 4); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
