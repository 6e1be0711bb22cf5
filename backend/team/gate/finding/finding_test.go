package finding

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/store"
	"sayso/backend/team"
)

func sampleBook(t *testing.T) *Book {
	t.Helper()
	home := store.Home(t.TempDir())
	tree, err := team.OpenWorktree(home, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	b := &Book{home: home, repository: "/home/dev/app", worktree: tree}
	if err := os.CopyFS(b.home.Dir(), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	os.Rename(b.home.Path("findings-v1.json"), b.home.Path(fileName))
	return b
}

func offered(t *testing.T, b *Book) (texts []string, suggestions []Suggestion) {
	t.Helper()
	suggestions, err := b.Suggestions()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range suggestions {
		texts = append(texts, fmt.Sprint(len(s.Findings), s.Rule))
	}
	return texts, suggestions
}

func TestOnlyFindingsThatRepeatAreOffered(t *testing.T) {
	b := sampleBook(t)
	for range Repeats {
		if err := b.Record(Finding{Text: "One slip, reported again", File: "a.py", Line: 1}); err != nil {
			t.Fatal(err)
		}
	}
	texts, _ := offered(t, b)
	if got := strings.Join(texts, "; "); got != `4 {Pass SQL values as parameters [] [sqlescape]}; 3 {Log with the logger, not print [\bprint\(] []}` {
		t.Errorf("got %s", got)
	}
	b.repository = "/home/dev/other"
	if texts, _ := offered(t, b); texts != nil {
		t.Errorf("another repository is offered %q", texts)
	}
}

func TestAcceptKeepsWhatThePackHolds(t *testing.T) {
	b := sampleBook(t)
	path := filepath.Join(b.worktree.Root, ".sayso", "rules", "learned.md")
	store.WriteFile(path, []byte("---\r\n# ours\r\ndeny_patterns:\r\n  - 'TODO' # why\r\n---\r\n- An earlier rule\r\n"), 0o644)
	_, suggestions := offered(t, b)
	if _, _, err := b.Accept(suggestions[1].ID); err != nil {
		t.Fatal(err)
	}
	const want = "---\n# ours\ndeny_patterns:\n  - 'TODO' # why\n  - \\bprint\\(\n---\n- An earlier rule\n- Log with the logger, not print\n"
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("got:\n%s", got)
	}

	const damaged = "---\ndeny_patterns: (\n---\n"
	os.WriteFile(path, []byte(damaged), 0o644)
	_, _, err := b.Accept("")
	got, _ := os.ReadFile(path)
	if texts, _ := offered(t, b); err == nil || string(got) != damaged || len(texts) != 1 {
		t.Errorf("got %v, with the pack %q and the offers %q", err, got, texts)
	}
}

func TestAcceptWritesThroughNoLinkOutOfTheWorktree(t *testing.T) {
	b := sampleBook(t)
	own, rules := filepath.Join(string(b.home), ".profile"), filepath.Join(b.worktree.Root, ".sayso", "rules")
	if err := errors.Join(os.WriteFile(own, []byte("mine\n"), 0o600), os.MkdirAll(rules, 0o700), os.Symlink(own, filepath.Join(rules, "learned.md"))); err != nil {
		t.Fatal(err)
	}
	_, suggestions := offered(t, b)
	_, _, err := b.Accept(suggestions[0].ID)
	if got, _ := os.ReadFile(own); err == nil || string(got) != "mine\n" {
		t.Errorf("got %v, and the file holds %q", err, got)
	}
}

func TestBadFindingsAreRefused(t *testing.T) {
	b := sampleBook(t)
	for _, f := range []Finding{{Text: " "}, {Text: "x", Pattern: "("}, {Text: "x", Dependency: "a b"}, {Text: strings.Repeat("x", maxText+1)}} {
		if b.Record(f) == nil {
			t.Errorf("%+v was recorded", f)
		}
	}
}
