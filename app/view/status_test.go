package view

import (
	"os"
	"testing"

	"sayso/backend/store"
)

func TestTheWizardOpensOnlyAtTheFirstStart(t *testing.T) {
	for text, want := range map[string]bool{
		"":                                 false,
		`{"version": 1, "welcomed": true}`: true,
		`{"version": 2}`:                   true,
	} {
		m := &Model{home: store.Home(t.TempDir())}
		if text != "" {
			m.home.Create()
			os.WriteFile(m.home.Path(desktopName), []byte(text), 0o600)
		}
		if got := m.welcomed(); got != want {
			t.Errorf("with %q, welcomed is %v", text, got)
		}
	}
}
