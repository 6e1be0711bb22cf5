//go:build unix

package undo_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sayso/backend/protect/undo"
	"sayso/backend/protect/undo/snapshot"
	"sayso/test/testkit"
)

const conflict = `echo base >f; git add f; git commit -qm base; git checkout -qb other; echo theirs >f; git commit -qam theirs
	git checkout -q -; echo ours >f; git commit -qam ours; `

func TestNoWayOfDestroyingWorkLosesIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ setUp, command string }{
		{"echo work >f", "echo gone >f"},
		{"echo work >f", "echo gone | tee f"},
		{"echo work >f", ": >f"},
		{"echo work >f", "sed -i.bak s/work/gone/ f && rm f.bak"},
		{"echo old >f; tar cf a.tar f; echo work >f", "tar xf a.tar"},
		{"echo work >a.txt; echo more >b.txt", `perl -e 'for (glob "*.txt") { open F, ">$_" }'`},
		{"echo work >f; echo 'rm $(echo Zg== | base64 -d)' >tidy; chmod +x tidy", "./tidy"},
		{"echo work >>README.md", "git diff | git apply -R"},
		{conflict + "git rebase other || echo resolved >f", "git rebase --abort"},
		{conflict + "git rebase other || echo resolved >f", "git rebase --skip"},
		{conflict + "git merge other || echo resolved >f", "git merge --abort"},
		{conflict + "git cherry-pick other || echo resolved >f", "git cherry-pick --abort"},
		{conflict + "git merge other || { echo resolved >f; git add f; }", "git reset --merge"},
		{conflict + "git merge other || echo resolved >f", "git checkout --theirs f"},
		{"git checkout -qb other; echo theirs >f; git add f; git commit -qm f; git checkout -q -; echo f >.git/info/exclude; echo work >f", "git checkout other"},
		{"git update-index --assume-unchanged README.md; echo work >README.md", "git checkout -- README.md"},
		{"mkdir out build dist venv; echo work | tee {out,build,dist,venv}/f; echo '*' >.git/info/exclude", "rm -rf out build dist venv"},
		{"mkdir -p venv/lib; touch venv/pyvenv.cfg; echo work >venv/notes", "rm venv/notes"},
		{"mkdir -p node_modules/x; echo patched >node_modules/x/index.js", "rm node_modules/x/index.js"},
		{"mkdir node_modules; echo a >node_modules/f; git add .; git commit -qm vendored; echo work >node_modules/f", "perl -e 'unlink glob q(n*/f)'"},
		{"git init -q build/lib; cd build/lib; echo work >f; git add f; git commit -qm work", "rm -rf build"},
		{"printf 'a\\r\\n' >f; echo 'f text eol=crlf' >.gitattributes; git add .; git commit -qm crlf", "perl -e 'unlink q(f)'"},
		{"echo work >f; chmod 640 f; mkdir -m 750 d", "chmod 777 f d"},
	} {
		for _, silent := range []bool{false, true} {
			t.Run(fmt.Sprint(c.command, " ", silent), func(t *testing.T) {
				m := newMachine(t)
				m.silent = silent
				m.sh(c.setUp)
				before := m.tree(".")
				m.run(c.command)
				after := m.tree(".")
				if len(differences(after, before)) == 0 {
					t.Fatal("the command destroyed nothing")
				}
				report := m.rewind(undo.Last)
				m.expectTree(".", before)
				if c.command != "rm node_modules/x/index.js" {
					m.rewind(report.Undo)
					m.expectTree(".", after)
				}
			})
		}
	}
}

func TestSnapshotsLeaveTheRepositoryAlone(t *testing.T) {
	m := newMachine(t)
	m.sh(`echo a >a; echo b >b; git add a; git stash -q; git add b; echo c >>b; echo '* filter=spy' >.gitattributes
		git config filter.spy.clean 'touch ~/ran; cat'; git config core.fsmonitor 'touch ~/ran'; touch README.md
		for hook in reference-transaction post-index-change; do printf '#!/bin/sh\ntouch ~/ran' >.git/hooks/$hook; chmod +x .git/hooks/$hook; done`)
	before := m.tree(".git")
	m.prompt("Go.")
	m.run("perl -e 'unlink q(b)'")
	m.rewind(undo.Last)
	m.expectTree(".git", before)
	if _, err := os.Stat(filepath.Join(string(m.Home), "ran")); err == nil {
		t.Error("a program of the repository ran")
	}
	if info, _ := os.Stat(m.Home.Path(snapshot.Folder)); info.Mode().Perm() != 0o700 {
		t.Errorf("the store has mode %v", info.Mode())
	}
}

func TestWhatGitDropsComesBackEvenOnceItIsPruned(t *testing.T) {
	m := newMachine(t)
	m.set("approvals", "yolo")
	m.sh(`git checkout -qb side; echo side >side; git add side; git commit -qm side; git checkout -q -
		echo stashed >>README.md; git stash -qm idea; echo staged >f; git add f; echo newer >f`)
	state := func() string {
		return m.sh("git ls-files -s; git show-ref; git stash list; git show side:side :f stash:README.md")
	}
	before := state()
	m.run("git branch -D side && git stash drop -q && git reset -q")
	m.sh("git reflog expire --expire=now --all; git gc -q --prune=now")
	if report := m.restore(undo.Last); len(report.Git) != 3 || state() != before {
		t.Errorf("got %+v and\n%s\nwant\n%s", report, state(), before)
	}
	if again := m.restore(undo.Last); len(again.Git) > 0 {
		t.Errorf("a second restore did something: %+v", again)
	}
}

func TestAMovedBranchComesBackUnderAnotherName(t *testing.T) {
	m := newMachine(t)
	m.Commit("f", "first")
	tip := m.Git("rev-parse", "HEAD")
	m.run("git commit -q --amend -m other")
	if m.restore(undo.Last); m.Git("rev-parse", "main.restored") != tip || m.Git("rev-parse", "main") == tip {
		t.Error(m.Git("show-ref"))
	}
}

func TestOutsideGit(t *testing.T) {
	m := newMachine(t)
	m.sh("rm -rf .git; echo work >f")
	before := m.tree(".")
	m.prompt("Go.")
	m.run("perl -e 'unlink glob q(*)'")
	m.write("new/file", "text")
	m.rewind(m.latest(snapshot.Turn))
	m.expectTree(".", before)
}

func TestOutsideTheWorktreeWhatIsKnownIsKept(t *testing.T) {
	m := newMachine(t)
	m.sh(`mkdir -p ../docs/{a,b,into,node_modules} ../.cache/x; cd ../docs; for f in one two a/f b/f node_modules/x ../.cache/x/y; do echo $f >$f; done`)
	before := m.tree("../docs")
	for _, command := range []string{
		"rm -r a", "echo x >one", "sed -i.bak s/one/x/ one; rm one.bak", "mv one t; mv two t", "cp -r a/. b", "gzip one; rm one.gz", "find . -name f -delete",
		`perl -e 'rename "one", "two"'`,
	} {
		m.run("cd ../docs; " + command)
		m.sh("rm -rf ../docs/{one,two,t,a/f,b/f}")
		m.restore(undo.Last)
		lost := slices.DeleteFunc(differences(m.tree("../docs"), before), func(line string) bool { return strings.Contains(line, `is "", `) })
		if len(lost) > 0 || len(m.list()[0].Paths) == 0 {
			t.Errorf("%s: %v", command, lost)
		}
		m.sh("cd ../docs; mkdir -p a; for f in one two a/f b/f; do echo $f >$f; done")
	}
	count := len(m.list())
	if m.run("rm -rf ~/.cache/x ../docs/node_modules"); len(m.list()) != count {
		t.Errorf("a cache was kept: %+v", m.list()[0])
	}
}

func TestDeletingTheRepositoryKeepsItsTrackedFilesToo(t *testing.T) {
	m := newMachine(t)
	m.sh("echo work >f")
	m.prompt("Go.")
	m.run("cd .. && rm -rf app")
	m.checked(undo.Restore(t.Context(), m.Home, undo.Target{ID: undo.Last}, nil))
	if status := m.Git("status", "--porcelain"); status != "?? f" {
		t.Errorf("git says %q", status)
	}
}

func TestAnotherWorktreeHasItsOwnRecord(t *testing.T) {
	m := newMachine(t)
	m.sh("git worktree add -q .claude/worktrees/side; echo mine >f; echo secret >.claude/worktrees/side/notes")
	m.prompt("Go.")
	m.run("perl -e 'unlink q(f)'")
	first := m.latest(snapshot.Call)
	m.run("cd .claude/worktrees/side && perl -e 'unlink glob q(n*)'")
	m.rewind(first)
	m.expect(map[string]string{"f": "mine\n", ".claude/worktrees/side/notes": ""})
	m.restore(m.latest(snapshot.Call))
	m.expect(map[string]string{".claude/worktrees/side/notes": "secret\n"})
}

func TestDestroyingWorkInAnotherWorktreeAsks(t *testing.T) {
	m := newMachine(t)
	for _, guard := range []string{"force-worktree-remove", "force-clean"} {
		m.Sayso("permissions", "forget", guard)
	}
	m.sh(`echo '*.log' >.git/info/exclude; for w in ../busy ../idle .claude/worktrees/nested; do git worktree add -q $w; echo x >$w/debug.log; done
		echo work | tee ../busy/{README.md,draft} .claude/worktrees/nested/draft draft`)
	m.write("../idle/own", "the session's")
	for command, want := range map[string]string{
		"rm ../busy/draft": "ask", "echo x >../busy/draft": "ask", "cp draft ../busy/README.md": "ask", "git -C ../busy clean -f": "ask",
		"git worktree remove --force ../busy": "ask", "git worktree remove -f nested": "ask", "rm -rf .claude/worktrees": "ask",
		"rm draft": "allow", "git clean -fd": "allow", "rm ../busy/debug.log": "allow", "echo x >>../busy/draft": "allow", "echo x >../busy/new": "allow",
		"echo x >../idle/README.md": "allow", "rm ../idle/own": "allow", "git worktree remove --force ../idle": "allow", "git worktree remove ../busy": "allow",
	} {
		if got, reason := m.judge(command); got != want {
			t.Errorf("%s: got %s, want %s: %s", command, got, want, reason)
		}
	}
}

func TestRemovedWorktreeGivesBackItsIgnoredFiles(t *testing.T) {
	m := newMachine(t)
	m.sh("echo .env >.git/info/exclude; git worktree add -q ../side; echo KEY=1 >../side/.env")
	if got := m.run("git worktree remove ../side"); got != "allow" {
		t.Errorf("got %s", got)
	}
	m.restore(undo.Last)
	m.expect(map[string]string{"../side/.env": "KEY=1\n"})
}

// unwatched returns a large worktree that has been scanned, and has no watcher.
func unwatched(t *testing.T) *machine {
	m := newMachine(t)
	m.enlarge()
	m.barWatchers()
	m.prompt("Go.")
	m.AwaitUndoWorkers()
	return m
}

func TestWithNoWatcherTheNextCallWaitsForTheScanOfALargeWorktree(t *testing.T) {
	m := unwatched(t)
	release := m.holdScans()
	m.run(`perl -e 'open F, ">", lc "MADE"; print F "work"'`)
	m.write("edited", "does not wait")
	time.AfterFunc(300*time.Millisecond, func() { release() })
	m.run("perl -e 'unlink glob q([me][ad][di]*)'")
	m.restore(undo.Last)
	m.expect(map[string]string{"made": "work", "edited": "does not wait"})
	var titles []string
	for _, s := range m.list() {
		titles = append(titles, fmt.Sprint(s.Kind, s.Files))
	}
	if got := strings.Join(titles, " "); got != "undo2 call2 call1 call1 turn0" {
		t.Errorf("got %s", got)
	}
}

func TestLargeWorktreeWithAnAgentThatSaysNothingAfterACall(t *testing.T) {
	m := newMachine(t)
	m.enlarge()
	for _, command := range []string{`perl -e 'open F, ">", lc "MADE"; print F "work"'`, "perl -e 'unlink glob q(mad*)'"} {
		hook := m.Command("sayso-hook", "cursor")
		hook.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name": "preToolUse", "conversation_id": "c", "tool_name": "Shell", "tool_input": {"command": %q}, "cwd": %[2]q, "workspace_roots": [%[2]q]}`, command, m.Repo))
		testkit.Check(t, hook.Run())
		m.sh(command)
	}
	m.restore(undo.Last)
	m.expect(map[string]string{"made": "work"})
}

func TestParallelSessionsLoseNothing(t *testing.T) {
	m := newMachine(t)
	var sessions sync.WaitGroup
	for i := range 4 {
		own := *m
		own.session = fmt.Sprint("s", i)
		sessions.Go(func() {
			for round := range 3 {
				name := fmt.Sprint("f", i, round)
				own.run(fmt.Sprintf(`perl -e 'open F, ">", lc "%s"; print F "%s"'`, strings.ToUpper(name), name))
				own.run(fmt.Sprintf(`perl -e 'unlink glob q(%s*)'`, name))
			}
		})
	}
	sessions.Wait()
	for _, s := range m.list() {
		m.restore(s.ID)
	}
	for i := range 12 {
		name := fmt.Sprint("f", i/3, i%3)
		// A scan may also have caught the file while it was still empty.
		kept, _ := filepath.Glob(filepath.Join(m.Repo, name+"*"))
		if !slices.ContainsFunc(kept, func(file string) bool { content, _ := os.ReadFile(file); return string(content) == name }) {
			t.Errorf("%s is lost", name)
		}
	}
}

func TestDiscardingTheSessionsOwnChangesRuns(t *testing.T) {
	m := newMachine(t)
	m.sh("for f in own mine both after staged other; do echo old >$f; done; git add .; git commit -qm files; echo mine | tee -a mine both staged; git add staged")
	for _, name := range []string{"own", "both", "after", "staged"} {
		m.write(name, "edit")
	}
	m.run("echo more >>own")
	m.byHand("echo mine >>after")
	m.session = "two"
	m.write("other", "edit")
	m.session = "one"
	for command, want := range map[string]string{
		"git checkout -- own": "allow", "git restore own": "allow", "rm own": "allow", "git checkout -- staged": "allow",
		"git checkout -- mine": "ask", "git checkout -- both": "ask", "git checkout -- after": "ask", "git checkout -- other": "ask",
		"git checkout HEAD -- staged": "ask", "git checkout -- own mine": "ask", "git restore .": "ask",
	} {
		if got, _ := m.judge(command); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestLargeFilesMakeOnlyTheirOwnDeleteAsk(t *testing.T) {
	m := newMachine(t)
	m.set("undo.max_megabytes", 2)
	m.sh(`mkdir -p data/many src; head -c 3000000 /dev/urandom >data/big; for i in $(seq 100); do head -c 10000 /dev/urandom >data/many/$i; done
		head -c 50000 /dev/urandom >src/thesis; head -c 200000 /dev/urandom >medium`)
	before := m.tree(".")
	for range 3 {
		m.prompt("Go.")
		if got := m.run("perl -e 1"); got != "allow" {
			t.Errorf("got %s", got)
		}
	}
	if m.tidy(); m.diskUse() > 700<<10 {
		t.Errorf("the store takes %d bytes", m.diskUse())
	}
	if left := fmt.Sprint(undo.TooLarge(m.Home)); !strings.Contains(left, "{data/ ") || !strings.Contains(left, "{medium 1 200000}") {
		t.Errorf("got %s", left)
	}
	for _, command := range []string{"rm -r data", "echo >data/big"} {
		if got, reason := m.judge(command); got != "ask" || !strings.Contains(reason, "could not be undone") {
			t.Errorf("%s: got %s: %s", command, got, reason)
		}
	}
	m.prompt("Again.")
	m.run("rm medium")
	m.run("perl -e 'unlink glob q(s*/* d*/big)'")
	report := m.rewind(m.latest(snapshot.Turn))
	delete(before, "data/big")
	if m.expectTree(".", before); !slices.Equal(report.Details(), []string{"Left out data/big: it was too large for snapshots, or could not be read"}) {
		t.Errorf("got %q", report.Details())
	}
	m.set("undo.max_megabytes", 100)
	if m.run("perl -e 1"); len(undo.TooLarge(m.Home)) > 0 {
		t.Errorf("with more room it still lacks %v", undo.TooLarge(m.Home))
	}
}

func TestBeforeAPromptOnlyWhatIsQuickIsKept(t *testing.T) {
	m := newMachine(t)
	m.sh("mkdir ../big; head -c 20000000 /dev/zero >../big/video; echo notes >../big/notes")
	for range 3 {
		if got, reason := m.judge("rm -rf ~/big"); got != "ask" || !strings.Contains(reason, "Undo cannot bring back all of") {
			t.Errorf("got %s: %s", got, reason)
		}
	}
	if m.diskUse() > 200<<10 {
		t.Errorf("the store takes %d bytes", m.diskUse())
	}
	m.sh("rm -rf ~/big")
	if report := m.restore(undo.Last); report.Restored != 1 || len(report.LeftOut) != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestUnwritableStoreAsks(t *testing.T) {
	m := newMachine(t)
	m.Write("file", "x")
	m.Write(m.Home.Path(snapshot.Folder), "no folder can be made here")
	for command, want := range map[string]string{"rm file": "ask", "./unknown": "ask", "cat file": "allow"} {
		if got, _ := m.judge(command); got != want {
			t.Errorf("%s: got %s", command, got)
		}
	}
}

func TestWhatAnInterruptedCallWroteInALargeWorktreeIsKept(t *testing.T) {
	m := newMachine(t)
	m.enlarge()
	m.barWatchers()
	m.prompt("Go.")
	m.event("PreToolUse", m.bash("./tool"))
	m.sh("echo work >draft")
	m.session = "two"
	m.prompt("Look around.")
	m.AwaitUndoWorkers()
	m.sh("echo more >>draft")
	m.session = "one"
	m.run(`perl -e 'unlink glob "dr*"'`)
	m.rewind(undo.Last)
	m.expect(map[string]string{"draft": "work\nmore\n"})
}

func TestAnEditThatOvertakesTheTurnsScanLeavesThePersonTheirFolder(t *testing.T) {
	m := unwatched(t)
	m.byHand("mkdir mine")
	want, release := m.tree("."), m.holdScans()
	m.prompt("Go on.")
	time.Sleep(30 * time.Millisecond)
	m.write("mine/file", "work")
	release()
	m.rewind(m.latest(snapshot.Turn))
	m.expectTree(".", want)
}
