package launches

import (
	"os"
	"slices"
	"strings"
	"testing"

	"sayso/backend/internal/process"
	"sayso/backend/policy"
	"sayso/backend/store"
)

func homeWith(t *testing.T, edit *strings.Replacer) store.Home {
	t.Helper()
	home := store.Home(t.TempDir())
	sample, err := os.ReadFile("testdata/record-v1.json")
	if err == nil {
		err = store.WriteFile(home.Path(folder, "1-1", recordName), []byte(edit.Replace(string(sample))), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func TestVersionOneLoadsAndANewerOneDoesNot(t *testing.T) {
	record, err := read(homeWith(t, strings.NewReplacer()), "1-1")
	if err != nil || record.Launch.Denies[0].Subject() != "bash prefix deploy" || record.Title() != "qa (claude, process 1)" {
		t.Errorf("got %+v, %v", record, err)
	}
	_, err = read(homeWith(t, strings.NewReplacer(`"version": 1`, `"version": 2`)), "1-1")
	if err == nil || !strings.Contains(err.Error(), "upgrade Sayso") {
		t.Errorf("got %v", err)
	}
}

func TestEnvironmentGivesNothingThatLoosens(t *testing.T) {
	t.Setenv(Variable, "1-1")
	record, err := Current(homeWith(t, strings.NewReplacer()))
	if err != nil || len(record.Launch.Denies) != 1 || record.Launch.Mode != "" || record.Launch.Supervisor != "" {
		t.Errorf("got %+v, %v", record, err)
	}
}

func TestRecordOfAnotherContainerIsKept(t *testing.T) {
	home := homeWith(t, strings.NewReplacer(`"agent"`, `"namespace": "pid:[1]", "agent"`))
	Prune(home)
	if _, err := read(home, "1-1"); err != nil {
		t.Error(err)
	}
}

func TestTightens(t *testing.T) {
	for _, from := range policy.Modes {
		for _, to := range policy.Modes {
			want := slices.Contains([]policy.Mode{"auto>rules", "yolo>rules", "yolo>auto", "off>rules"}, from+">"+to) || from == to
			if Tightens(from, to) != want {
				t.Errorf("from %s to %s: want %v", from, to, want)
			}
		}
	}
}

// BenchmarkCurrent is what a launch adds to each call of the hook.
func BenchmarkCurrent(b *testing.B) {
	home := store.Home(b.TempDir())
	find := func(b *testing.B) {
		for b.Loop() {
			if _, err := Current(home); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("no launch", find)
	parent, _ := process.Find(os.Getppid())
	if err := Update(home, parent.ID, func(*Record) {}); err != nil {
		b.Fatal(err)
	}
	b.Run("launched", find)
}
