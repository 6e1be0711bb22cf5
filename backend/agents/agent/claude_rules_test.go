package agent

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestManagedSettingsIncludeTheDropIns(t *testing.T) {
	system := t.TempDir()
	if err := os.CopyFS(system, fstest.MapFS{"managed-settings.d/10-deny.json": {}, "managed-settings.d/10-deny.json.bak": {}}); err != nil {
		t.Fatal(err)
	}
	want := []string{filepath.Join(system, "managed-settings.json"), filepath.Join(system, "managed-settings.d", "10-deny.json")}
	if got := managedSettings(system); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
