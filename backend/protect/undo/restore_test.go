//go:build unix

package undo_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sayso/backend/protect/undo"
	"sayso/backend/protect/undo/snapshot"
	"sayso/test/testkit"
)

func TestFolderComesBackAsItWas(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{"data", "../outside"} {
		t.Run(dir, func(t *testing.T) {
			m := newMachine(t)
			m.sh(`mkdir -p ` + dir + `/{empty,deep/er,private}; cd ` + dir + `; head -c 700000 /dev/urandom >deep/er/blob; : >zero; echo x >run
				echo y >$'new\nline "é"'; ln -s deep/er folder-link; ln -s nowhere dangling; ln run hard
				chmod 755 run; chmod 400 zero; chmod 700 private; chmod 1777 empty; git init -q nested; touch -t 200102030405 deep run`)
			if runtime.GOOS == "linux" {
				m.sh(`echo z >` + dir + `/$'latin\xe9'`)
			}
			before := m.tree(dir)
			m.run("rm -rf " + dir)
			m.restore(undo.Last)
			m.expectTree(dir, before)
			for _, name := range []string{"deep", "run"} {
				if info, _ := os.Stat(filepath.Join(m.Repo, dir, name)); info.ModTime().Year() != 2001 {
					t.Errorf("%s is from %v", name, info.ModTime())
				}
			}
			if again := m.restore(undo.Last); again.Restored != 0 || len(again.Beside) != 0 {
				t.Errorf("a second restore did something: %+v", again)
			}
		})
	}
}

func TestRestoreLeavesNewerWorkAlone(t *testing.T) {
	m := newMachine(t)
	m.sh("mkdir a b c elsewhere; echo old | tee a/file b/file c/file")
	m.run("rm -r a b c")
	m.sh("mkdir a; echo new >a/file; echo mine >a/file.restored; ln -s elsewhere b; echo new >c")
	if report := m.restore(undo.Last); len(report.Beside) != 3 {
		t.Errorf("got %+v", report)
	}
	m.expect(map[string]string{
		"a/file": "new\n", "a/file.restored": "mine\n", "a/file.restored-2": "old\n",
		"elsewhere/file": "", "b.restored/file": "old\n", "c": "new\n", "c.restored/file": "old\n",
	})
}

func TestDiscardedChangesReplaceOnlyWhatTheDiscardLeft(t *testing.T) {
	m := newMachine(t)
	m.silent = true
	m.sh(`echo committed | tee left edited recommitted crlf; echo 'crlf eol=crlf' >.gitattributes; git add .; git commit -qm files
		echo work | tee left edited recommitted crlf emptied`)
	m.run("git restore . && : >emptied")
	m.sh("echo newer >recommitted; git commit -qam newer; echo newer >edited")
	m.restore(undo.Last)
	m.expect(map[string]string{
		"left": "work\n", "left.restored": "", "crlf": "work\n", "emptied": "work\n",
		"edited": "newer\n", "edited.restored": "work\n", "recommitted": "newer\n", "recommitted.restored": "work\n",
	})
}

func TestTimelineTellsTurnsCallsAndThePersonApart(t *testing.T) {
	m := newMachine(t)
	m.prompt("First, with token ghp_" + strings.Repeat("aB3", 12))
	m.write("a", "one\n")
	m.run("ls && perl -e 1")
	m.event("Stop", nil)
	m.byHand("echo mine >b; rm README.md")
	m.prompt("Second.")
	second := m.tree(".")
	m.write("a", "two\n")
	m.run("mv b c")
	var got []string
	for _, session := range undo.Sessions(m.list()) {
		for _, turn := range session.Turns {
			for _, call := range turn.Calls {
				got = append(got, fmt.Sprintf("%s/%.5s/%s/%d", session.Agent, turn.Command, call.Title, call.Files))
			}
		}
	}
	if want := "claude/Secon/mv b c/2 claude/Secon/edit a/1 claude/First/edit a/1 //README.md, b/2"; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
	if strings.Contains(fmt.Sprint(m.list()), "aB3aB3") {
		t.Error("a token is stored")
	}
	turn := undo.Target{ID: undo.Last, Dir: m.Repo, Turn: true}
	changes, err := undo.Show(m.Home, turn, 2)
	if testkit.Check(t, err); !strings.HasSuffix(changes.Files[0].Diff, "-one\n+two\n") || changes.Files[1].Status != undo.Removed || changes.More != 1 {
		t.Errorf("got %+v", changes)
	}

	preview, err := undo.PlanRewind(m.Home, turn)
	testkit.Check(t, err)
	m.byHand("echo late >d")
	if _, err := undo.Rewind(t.Context(), m.Home, turn, preview.Fingerprint, nil); !errors.Is(err, undo.ErrChanged) {
		t.Errorf("a rewind did more than its preview: %v", err)
	}
	if preview, _ = undo.PlanRewind(m.Home, turn); len(preview.Notes) != 1 || len(preview.Files) != 4 {
		t.Errorf("got %+v", preview)
	}
	m.checked(undo.Rewind(t.Context(), m.Home, turn, preview.Fingerprint, nil))
	m.expectTree(".", second)
	m.rewind(undo.Last)
	m.expect(map[string]string{"a": "two\n", "c": "mine\n", "d": "late\n"})
}

func TestAPreviewSaysThatCommitsStay(t *testing.T) {
	m := newMachine(t)
	m.prompt("One.")
	m.byHand("git switch -qc topic; echo x >f; git add f; git commit -qm mine")
	m.prompt("Two.")
	head := m.Git("rev-parse", "--short=10", "HEAD")
	m.run("echo y >f; git commit -qam more")
	preview, err := undo.PlanRewind(m.Home, m.target(m.latest(snapshot.Turn)))
	if testkit.Check(t, err); len(preview.Notes) != 1 || !strings.Contains(preview.Notes[0], "topic was at "+head) {
		t.Errorf("got %q", preview.Notes)
	}
}

func TestListingWhileThePromptIsOpenLosesNoCall(t *testing.T) {
	m := newMachine(t)
	m.Write("notes", "work")
	m.judge("rm notes")
	pending := m.list()
	if len(pending) != 1 || !pending[0].Pending {
		t.Fatalf("got %+v", pending)
	}
	m.list()
	m.sh("rm notes")
	m.restore(pending[0].ID)
	m.expect(map[string]string{"notes": "work"})
}

func TestLastStaysInTheCurrentRepository(t *testing.T) {
	m := newMachine(t)
	m.write("a", "x")
	m.sh("git init -q ../other")
	other := filepath.Join(string(m.Home), "other")
	if _, err := undo.PlanRewind(m.Home, undo.Target{ID: undo.Last, Dir: other}); err == nil {
		t.Error("another repository would be rewound")
	}
	here, _ := undo.List(m.Home, m.Repo)
	there, _ := undo.List(m.Home, other)
	if len(here) != 1 || len(there) != 0 {
		t.Errorf("got %v and %v", here, there)
	}
}

func TestCopiesInTheFirstFormatStillRestore(t *testing.T) {
	m := newMachine(t)
	testkit.Check(t, os.CopyFS(m.Home.Path(snapshot.Folder), os.DirFS("testdata/v1")))
	m.sh(`cd ~/.sayso/undo/*; sed "s|/src/app|$OLDPWD|g" entries.json >new; mv new entries.json`)
	if changes, err := undo.Show(m.Home, m.target("0a1b2c3d"), -1); err != nil || !strings.Contains(fmt.Sprint(changes.Files), "-hello") {
		t.Errorf("got %+v, %v", changes, err)
	}
	m.tidy()
	m.restore("0a1b2c3d")
	if m.expect(map[string]string{"notes/link": "hello\n"}); !m.list()[0].Restored {
		t.Error("it is not listed as restored")
	}
	m.sh(`cd ~/.sayso/undo/4*; echo '{"version": 2}' >summary.json`)
	if _, err := undo.Restore(t.Context(), m.Home, m.target("0a1b2c3d"), nil); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}
