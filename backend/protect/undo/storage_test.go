//go:build unix

package undo_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"sayso/backend/protect/undo"
	"sayso/backend/protect/undo/snapshot"
	"sayso/test/testkit"
)

// holds reports whether the store has some text, in a spool or in git.
func (m *machine) holds(text string) bool {
	return strings.Contains(m.sh(`cd ~/.sayso/undo; find . -type f -exec cat {} +; [ ! -d objects.git ] || git --git-dir objects.git cat-file --batch-all-objects --batch`), text)
}

func TestDropRemovesAShreddedSecretFromTheDisk(t *testing.T) {
	m := newMachine(t)
	m.prompt("Go.")
	m.write("key.txt", "the-only-secret")
	m.write("other", "stays")
	m.run("echo noise >key.txt; rm key.txt")
	if !m.holds("the-only-secret") {
		t.Fatal("it was never kept")
	}
	id := m.latest(snapshot.Call)
	_, err := undo.Drop(m.Home, m.target(undo.Last))
	if testkit.Check(t, err); m.holds("the-only-secret") || !m.holds("stays") || strings.Contains(fmt.Sprint(m.list()), id) {
		t.Error("the secret or its snapshot is still there, or more has gone")
	}
}

func TestLargeCopiesGoFirstAndTheCapBoundsTheDisk(t *testing.T) {
	m := newMachine(t)
	m.set("undo.max_megabytes", 4)
	m.Write("thesis", "nine byte")
	m.run("rm thesis")
	thesis := m.latest(snapshot.Call)
	var ids []string
	for range 4 {
		m.sh("head -c 1500000 /dev/urandom >big")
		m.run("rm big")
		ids = append(ids, m.latest(snapshot.Call))
	}
	for i := range 3000 {
		m.Write(fmt.Sprint("tiny/", i), fmt.Sprint(i))
	}
	m.run("rm -r tiny")
	if m.tidy(); m.diskUse() > 4<<20 {
		t.Errorf("the store takes %d bytes", m.diskUse())
	}
	leftOut := 0
	for _, id := range ids {
		leftOut += len(m.restore(id).LeftOut)
		m.sh("rm -f big")
	}
	if m.restore(thesis); leftOut < 2 || leftOut == len(ids) {
		t.Errorf("%d of the large copies have gone", leftOut)
	}
	m.expect(map[string]string{"thesis": "nine byte"})
}

func TestWorktreesThatTogetherPassTheCapNameWhatHasLostItsCopy(t *testing.T) {
	m := newMachine(t)
	m.set("undo.max_megabytes", 4)
	for i := range 5 {
		m.Repo = filepath.Dir(m.Write(filepath.Join(string(m.Home), fmt.Sprint("project", i), "thesis"), fmt.Sprint("thesis ", i)))
		m.sh("for i in $(seq 9); do head -c 110000 /dev/urandom >part$i; done")
		m.prompt("Go.")
	}
	if m.tidy(); m.diskUse() > 4<<20 || len(undo.TooLarge(m.Home)) == 0 {
		t.Fatalf("the store takes %d bytes, and lacks %v", m.diskUse(), undo.TooLarge(m.Home))
	}
	m.Repo = undo.TooLarge(m.Home)[0].Worktree
	before := m.tree(".")
	m.run("rm *")
	m.tidy()
	m.restore(undo.Last)
	m.expectTree(".", before)
}

func TestContentIsStoredOnce(t *testing.T) {
	m := newMachine(t)
	m.sh("head -c 500000 /dev/urandom >../original")
	for i := range 5 {
		m.sh(fmt.Sprint("cp ../original copy", i))
		m.run(fmt.Sprint("rm copy", i))
	}
	if m.tidy(); m.diskUse() > 700_000 {
		t.Errorf("the store takes %d bytes", m.diskUse())
	}
}

func TestExpiryNeedsNoDelete(t *testing.T) {
	m := newMachine(t)
	m.Write("old", "expired-content")
	m.run("rm old")
	m.tidy()
	// The log's times go back by years, and the store was last tidied then.
	logs, _ := filepath.Glob(m.Home.Path(snapshot.Folder, "trees", "*", "log"))
	log, _ := os.ReadFile(logs[0])
	m.Write(logs[0], regexp.MustCompile(`"(time|ended)":\d\d`).ReplaceAllString(string(log), `"$1":15`))
	testkit.Check(t, os.Chtimes(m.Home.Path(snapshot.Folder, "tidied"), time.Time{}, time.Now().Add(-snapshot.Life)))
	version1 := m.Write(m.Home.Path(snapshot.Folder, "1500000000000000000-1-0a1b2c3d", "0"), "x")
	m.prompt("Just talk.")
	m.AwaitUndoWorkers()
	if _, err := os.Stat(version1); err == nil || m.holds("expired-content") {
		t.Error("an expired copy is still there")
	}
}

func TestAWorktreeThatNobodyUsesIsForgottenAndCanComeBack(t *testing.T) {
	m := newMachine(t)
	m.Write("notes", "work")
	m.run("perl -e 1")
	m.sh(`cd ~/.sayso/undo/trees/*; rm -f state log events-*; touch -t 202001010000 root`)
	if m.tidy(); m.sh("ls ~/.sayso/undo/trees") != "" {
		t.Error("its record is still there")
	}
	m.prompt("Go.")
	m.run("perl -e 'unlink glob q(n*)'")
	m.restore(undo.Last)
	m.expect(map[string]string{"notes": "work"})
}

func TestDamagedStateStartsAnewAndANewerOneIsLeftAlone(t *testing.T) {
	m := newMachine(t)
	m.Write("one", "first")
	m.Write("two", "second")
	m.run("rm one")
	first := m.latest(snapshot.Call)
	m.sh(`cd ~/.sayso/undo/trees/*; head -c 50 state >cut; mv cut state; printf '{"version":2,"ste' >>log; printf '\n"call"\t"0' | tee -a events-*`)
	m.run("rm two")
	m.restore(undo.Last)
	m.restore(first)
	m.expect(map[string]string{"one": "first", "two": "second"})
	m.sh(`cd ~/.sayso/undo/trees/*; printf '\006' >state`)
	if got, reason := m.judge("rm one"); got != "ask" || !strings.Contains(reason, "upgrade Sayso") {
		t.Errorf("got %s: %s", got, reason)
	}
}
