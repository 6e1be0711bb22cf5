package org_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/test/testkit"
)

func write(t testing.TB, path, text string) {
	t.Helper()
	testkit.Check(t, store.WriteFile(path, []byte(text), 0o600))
}

func denies(binding org.Binding) []string {
	var texts []string
	for _, term := range binding.Terms() {
		if term.Topic == "Denied" {
			texts = append(texts, term.Text)
		}
	}
	return texts
}

var exampleDenies = []string{"bash prefix terraform apply"}

func TestSystemFileKeepsItsLastGoodDenies(t *testing.T) {
	home, file := store.Home(t.TempDir()), filepath.Join(t.TempDir(), "policy.json")
	if binding := org.LoadAt(file, home); len(binding) != 0 {
		t.Fatalf("with no file, got %+v", binding)
	}
	write(t, file, "\ufeff{\r\n"+exampleBlock+"}\r\n")
	if binding := org.LoadAt(file, home); binding.Unreadable() != nil || !binding.Grants().Allow || !slices.Equal(denies(binding), exampleDenies) {
		t.Fatalf("got %+v", binding)
	}
	for text, want := range map[string]string{"": "policy.json:1", "{\n,": "policy.json:2", `{"version": 2}`: "upgrade", strings.Repeat(" ", org.MaxSize+1): "limit"} {
		write(t, file, text)
		binding := org.LoadAt(file, home)
		if err := binding.Unreadable(); err == nil || !strings.Contains(err.Error(), want) || binding.Grants().Allow || !slices.Equal(denies(binding), exampleDenies) {
			t.Errorf("want %q: got %+v", want, binding)
		}
	}
}

func TestStandingIsFoundUnderEachName(t *testing.T) {
	home, file := store.Home(filepath.Join(t.TempDir(), "ada")), filepath.Join(t.TempDir(), "policy.json")
	for name, want := range map[string]org.Standing{"Ada": org.Paused, org.DefaultMember(home): org.Paused, "ada@another-host": org.Active, "": org.Active} {
		write(t, file, `{"members": {"`+name+`": "paused"}}`)
		if got := org.LoadAt(file, home)[0].Standing; got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}

// joinSample returns a home with the cached copies of format version 1.
func joinSample(t testing.TB) store.Home {
	home := store.Home(t.TempDir())
	testkit.Check(t, os.CopyFS(home.Dir(), os.DirFS("testdata/v1")))
	return home
}

func TestCachedCopyThatWasEditedLoosensNothing(t *testing.T) {
	home := joinSample(t)
	if binding := org.Load(home); !binding.Grants().Allow || !slices.Equal(denies(binding), exampleDenies) {
		t.Fatalf("the sample gives %+v", binding)
	}
	edit := func(name string) {
		text, err := os.ReadFile(home.Path(name))
		testkit.Check(t, err)
		write(t, home.Path(name), strings.ReplaceAll(string(text), "terraform", "nothing"))
	}
	expectSpare := func() {
		t.Helper()
		if binding := org.Load(home); binding.Unreadable() != nil || binding.Grants().Allow || !slices.Equal(denies(binding), exampleDenies) {
			t.Errorf("got %+v", binding)
		}
	}
	edit(org.BriefFile)
	expectSpare()
	write(t, home.Path(org.BriefFile), "")
	expectSpare()
	edit(org.WholeFile)
	if binding := org.Load(home); binding.Unreadable() == nil || binding.Grants().Allow {
		t.Errorf("with neither copy, got %+v", binding)
	}
}

func TestNewerCachedCopyIsRefused(t *testing.T) {
	home := store.Home(t.TempDir())
	write(t, home.Path(org.BriefFile), `{"version": 2}`)
	if err := org.Load(home).Unreadable(); err == nil || !strings.Contains(err.Error(), "upgrade Sayso") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLoad(b *testing.B) {
	for name, home := range map[string]store.Home{"none": store.Home(b.TempDir()), "joined": joinSample(b)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				org.Load(home)
			}
		})
	}
}
