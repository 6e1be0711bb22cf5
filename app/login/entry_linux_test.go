package login

import (
	"os"
	"strings"
	"testing"

	"sayso/backend/store"
)

func TestTheEntryComesAndGoes(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", "")
	home := store.Home(t.TempDir())
	if err := Enable(home, `/opt/my apps/100% "$ayso"`); err != nil || !Enabled(home) {
		t.Fatalf("enabled: %v, %v", Enabled(home), err)
	}
	text, _ := os.ReadFile(string(home) + "/.config/autostart/sayso.desktop")
	if want := `Exec="/opt/my apps/100%% \\"\\$ayso\\"" --hidden`; !strings.Contains(string(text), want) {
		t.Errorf("the entry lacks %s:\n%s", want, text)
	}
	for range 2 {
		if err := Disable(home); err != nil || Enabled(home) {
			t.Fatalf("enabled: %v, %v", Enabled(home), err)
		}
	}
}
