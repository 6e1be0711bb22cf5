//go:build unix

package undo_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/protect/undo"
	"sayso/backend/store"
	"sayso/test/testkit"
)

type machine struct {
	*testkit.Machine
	t        testing.TB
	cap      store.UndoConfig
	accepted bool
}

func newMachine(t testing.TB) *machine {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	return &machine{Machine: testkit.New(t), t: t, cap: store.UndoConfig{MaxMegabytes: 1}}
}

func (m *machine) sh(command string) string {
	m.t.Helper()
	result := m.Run("bash", "-ec", command)
	if result.ExitCode != 0 {
		m.t.Fatalf("%s: %+v", command, result)
	}
	return result.Stdout
}

func (m *machine) judge(command string) *engine.Judgement {
	call := &action.Call{Agent: "claude", Tool: "Bash", Dir: m.Repo, Requests: []action.Request{{Op: action.OpShell, Target: command}}}
	return engine.New(engine.Env{Home: m.Home}).Judge(call)
}

func (m *machine) keep(command string) (string, error) {
	j := m.judge(command)
	return undo.Open(m.Home, m.cap).Keep(undo.Request{
		Agent: "claude", Command: command, Actions: j.Actions, Workspace: j.Workspace, Accepted: func(*action.Action) bool { return m.accepted },
	})
}

// kept counts the files that are kept for a command.
func (m *machine) kept(command string) int {
	m.t.Helper()
	id, err := m.keep(command)
	if testkit.Check(m.t, err); id == "" {
		return 0
	}
	return m.list()[0].Files
}

// destroy keeps a command's files, and runs it.
func (m *machine) destroy(command string) string {
	m.t.Helper()
	id, err := m.keep(command)
	testkit.Check(m.t, err)
	m.sh(command)
	return id
}

func (m *machine) restore(id string) *undo.Report {
	m.t.Helper()
	report, err := undo.Restore(m.Home, id, nil)
	testkit.Check(m.t, err)
	if len(report.Failed) > 0 {
		m.t.Fatalf("failed: %v", report.Failed)
	}
	return report
}

func (m *machine) list() []undo.Snapshot {
	snapshots, err := undo.List(m.Home)
	testkit.Check(m.t, err)
	return snapshots
}

func (m *machine) expect(files map[string]string) {
	m.t.Helper()
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(m.Repo, name)); string(got) != want {
			m.t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

// tree describes each entry by its mode, time, and content or target.
func (m *machine) tree(dir string) map[string]string {
	tree := map[string]string{}
	testkit.Check(m.t, filepath.Walk(filepath.Join(m.Repo, dir), func(file string, info fs.FileInfo, err error) error {
		if target, notLink := os.Readlink(file); notLink == nil {
			tree[file] = "-> " + target
		} else if err == nil {
			content, _ := os.ReadFile(file)
			tree[file] = fmt.Sprintf("%v %d %q", info.Mode(), info.ModTime().UnixNano(), content)
		}
		return err
	}))
	return tree
}

func TestFolderComesBackAsItWas(t *testing.T) {
	m := newMachine(t)
	m.sh(`mkdir -p data/{empty,deep/er,private}; head -c 70000 /dev/urandom >data/deep/er/blob; : >data/zero; echo x >data/run; echo y >$'data/new\nline "é"'
		ln -s deep/er data/folder-link; ln -s nowhere data/dangling; ln -s ../README.md data/outward; ln data/run data/hard
		chmod 755 data/run; chmod 400 data/zero; chmod 700 data/private; chmod 1777 data/empty; git init -q data/nested; touch -t 200102030405 data/deep data/run`)
	if runtime.GOOS == "linux" {
		m.sh(`echo z >$'data/latin\xe9'`)
	}
	before := m.tree("data")
	id := m.destroy("rm -rf data")
	m.restore(id)
	if after := m.tree("data"); !maps.Equal(before, after) {
		t.Errorf("got %v\nwant %v", after, before)
	}
	if again := m.restore(id); again.Restored != 0 || len(again.Beside) != 0 {
		t.Errorf("a second restore did something: %+v", again)
	}
	if info, _ := os.Stat(m.Home.Path(undo.Folder)); info.Mode().Perm() != 0o700 {
		t.Errorf("the copies have mode %v", info.Mode())
	}
}

func TestKeepsWhatGitCannotBringBack(t *testing.T) {
	m := newMachine(t)
	m.sh(`mkdir -p src/{dist,node_modules/x,build} ~/.cache/x; for f in clean changed staged assumed build/tracked; do echo old >src/$f; done
		echo '*.log' >.gitignore; git add .; git commit -qm files
		for f in changed staged assumed untracked ignored.log build/tracked dist/bundle node_modules/x/index; do echo new >src/$f; done
		git add src/staged; git update-index --assume-unchanged src/assumed; echo x >~/.cache/x/y; ln -s src link; echo 'rm src/untracked' >clean.sh`)
	for command, want := range map[string]int{
		"rm -rf src":                            6,
		"rm src/clean":                          0,
		"rm src/untracked src/changed":          2,
		"rm -f missing":                         0,
		"rm link":                               1,
		"rm -rf src/dist src/node_modules":      0,
		"rm src/dist/bundle":                    0,
		"rm -rf ~/.cache/x":                     0,
		"find src -name '*.log' -delete":        1,
		`rm "src/un$REST"`:                      1,
		"sh clean.sh":                           1,
		"cp README.md src/untracked":            1,
		"cp README.md src/clean":                0,
		"cp README.md src":                      0,
		"mv README.md src/ignored.log":          1,
		"mv src/untracked elsewhere":            0,
		"mv src/untracked a && rm a":            1,
		"git restore src/changed":               1,
		"git checkout -- src":                   2,
		"git add -A && git rm -f src/untracked": 1,
		"ssh host rm src/untracked":             0,
		"echo rm src/untracked >src/changed":    0,
		"cat src/untracked && ls src/missing":   0,
	} {
		if got := m.kept(command); got != want {
			t.Errorf("%s kept %d files, want %d", command, got, want)
		}
	}
}

func TestWhatOneCommandMovesAndTheNextDestroysIsKept(t *testing.T) {
	m := newMachine(t)
	m.sh(`mkdir -p a/sub b/sub into; for f in a/f a/sub/g b/f b/sub/g one two; do echo $f >$f; done`)
	for command, want := range map[string]int{
		"mv one t; mv two t":                              1,
		"mv one t && cp two t":                            1,
		"mv one t && mv t u && rm u":                      1,
		`for f in a/f b/f; do mv "$f" into; done`:         1,
		"mv a old && cp one old/f":                        1,
		"mv a old && rm -r old/sub":                       1,
		"mv a/sub into && cp -r b/sub into":               1,
		`find a b -name f -exec mv {} into \;`:            2,
		`python3 -c "import os; os.replace('one','two')"`: 1,
		strings.Repeat("mv a t; mv t a; ", 60) + "rm a/f": 2,
		"cp -r a/. b":                                     2,
		"mv one two into":                                 0,
		"mv one t && mv two u":                            0,
		"mv a old && rm one":                              1,
		"rm -r b && mv a b":                               2,
	} {
		if got := m.kept(command); got != want {
			t.Errorf("%s kept %d files, want %d", command, got, want)
		}
	}
}

func TestSourceWithTheNameOfABuildFolderIsKept(t *testing.T) {
	m := newMachine(t)
	m.sh(`for d in build cmd/build web/build gen/out; do mkdir -p $d; echo x >$d/f; done; echo {} >web/package.json; echo out/ >.gitignore`)
	for command, want := range map[string]int{"rm -r cmd": 1, "rm cmd/build/f": 1, "rm -r build": 0, "rm -r web/build": 0, "rm -r gen": 0} {
		if got := m.kept(command); got != want {
			t.Errorf("%s kept %d files, want %d", command, got, want)
		}
	}
	if m.sh("rm -rf .git"); m.kept("rm -r build") != 0 {
		t.Error("the build folder of a project without git was kept")
	}
}

func TestDeletingTheRepositoryKeepsItsTrackedFilesToo(t *testing.T) {
	m := newMachine(t)
	id := m.destroy("cd .. && rm -rf app")
	m.restore(id)
	if status := m.Git("status", "--porcelain"); status != "" {
		t.Errorf("git says %q", status)
	}
}

func TestNothingWritesThroughToACopy(t *testing.T) {
	m := newMachine(t)
	for _, name := range []string{"open", "linked", "appended", "copied-over"} {
		m.Write(name, "first")
	}
	m.sh("ln linked other-name")
	writer, err := os.OpenFile(filepath.Join(m.Repo, "open"), os.O_WRONLY, 0)
	testkit.Check(t, err)
	defer writer.Close()
	ids := []string{m.destroy("rm open linked"), m.destroy("echo more >>appended; rm appended"), m.destroy("cp README.md copied-over && rm copied-over")}
	writer.WriteString("later")
	m.Write("other-name", "later")
	for _, id := range ids {
		m.restore(id)
	}
	m.expect(map[string]string{"open": "first", "linked": "first", "appended": "first", "copied-over": "first"})
}

func TestSealedFileIsLinkedButRestoredAsACopy(t *testing.T) {
	m := newMachine(t)
	original, _ := os.Stat(m.Write("file", "first"))
	id := m.destroy("rm file")
	copies, _ := filepath.Glob(m.Home.Path(undo.Folder, "*", "0"))
	if kept, _ := os.Stat(copies[0]); os.SameFile(original, kept) != (runtime.GOOS == "linux") {
		t.Error("the file should be linked on Linux alone")
	}
	m.restore(id)
	m.Write("file", "later")
	m.restore(id)
	m.expect(map[string]string{"file": "later", "file.restored": "first"})
}

func TestRestoreLeavesNewerWorkAlone(t *testing.T) {
	m := newMachine(t)
	m.sh("mkdir a b c elsewhere; echo old | tee a/file b/file c/file")
	id := m.destroy("rm -r a b c")
	m.sh("mkdir a; echo new >a/file; echo mine >a/file.restored; ln -s elsewhere b; echo new >c")
	if report := m.restore(id); len(report.Beside) != 3 {
		t.Errorf("got %+v", report)
	}
	m.expect(map[string]string{
		"a/file": "new\n", "a/file.restored": "mine\n", "a/file.restored-2": "old\n",
		"elsewhere/file": "", "b.restored/file": "old\n", "c": "new\n", "c.restored/file": "old\n",
	})
}

func TestDiscardedChangesReplaceOnlyWhatTheDiscardLeft(t *testing.T) {
	m := newMachine(t)
	m.sh("echo committed | tee left edited recommitted; git add .; git commit -qm files; echo work | tee left edited recommitted")
	id := m.destroy("git restore .")
	m.sh("echo newer >recommitted; git commit -qam newer; echo newer >edited")
	m.restore(id)
	m.expect(map[string]string{
		"left": "work\n", "left.restored": "", "edited": "newer\n", "edited.restored": "work\n", "recommitted": "newer\n", "recommitted.restored": "work\n",
	})
}

func TestUntrackedFileThatARevisionReplacesIsKept(t *testing.T) {
	m := newMachine(t)
	m.sh(`git checkout -qb other; mkdir a; echo theirs >a/both; git add a; git commit -qm both; git checkout -q -; mkdir a; echo mine | tee a/both a/alone`)
	for command, want := range map[string]int{
		"git checkout other -- a/both":  1,
		"git checkout other a":          1,
		"git restore -s other .":        1,
		"git restore --source=other a":  1,
		"git -C a reset --hard other":   1,
		"git checkout other -- a/alone": 0,
		"git reset --hard":              0,
		"git restore .":                 0,
	} {
		if got := m.kept(command); got != want {
			t.Errorf("%s kept %d files, want %d", command, got, want)
		}
	}
}

func TestFileThatIsPackedAndThenDeletedIsKept(t *testing.T) {
	m := newMachine(t)
	m.sh(`mkdir a; echo mine | tee one a/f a/g`)
	for command, want := range map[string]int{
		"gzip one":                                            0,
		"gzip one; rm one.gz":                                 1,
		"gzip -k one; rm one.gz":                              0,
		"xz one && rm *.xz":                                   1,
		"zstd --rm one -o packed; rm packed":                  1,
		"mv one new; bzip2 new; rm new.bz2":                   1,
		"gzip -r a; rm a/f.gz":                                2,
		"zip -m packed.zip one; rm packed.zip":                1,
		"tar cf packed.tar --remove-files one; rm packed.tar": 1,
		"rsync --remove-source-files one new; rm new":         1,
	} {
		if got := m.kept(command); got != want {
			t.Errorf("%s kept %d files, want %d", command, got, want)
		}
	}
}

func TestForcedGitAndInlineCopies(t *testing.T) {
	m := newMachine(t)
	m.sh(`mkdir -p a b node_modules nested; for f in a/f b/f a/x.log one two node_modules/x nested/x; do echo $f >$f; done
		git init -q nested; echo '*.log' >>.git/info/exclude; echo work >>README.md`)
	for command, want := range map[string]int{
		"git clean -n":                         0,
		"git clean -f one":                     1,
		"git clean -fd a":                      1,
		"git -C a clean -fx":                   2,
		"git clean -fd README.md node_modules": 0,
		"git checkout -f":                      1,
		`python3 -c "import shutil; shutil.copy('one', 'two')"`:                     1,
		`python3 -c "import shutil; shutil.copy('a/f', 'b')"`:                       1,
		`python3 -c "import shutil; shutil.move('a/f', 'b')"`:                       1,
		`python3 -c "import shutil; shutil.copytree('a', 'b', dirs_exist_ok=True)"`: 1,
		`python3 -c "import shutil; shutil.copy('one', 'new'); open('two', 'w')"`:   0,
		`python3 -c "import pathlib; pathlib.Path('one').rename('two')"`:            1,
		`node -e "require('fs').copyFileSync('one', 'two')"`:                        1,
		`perl -e 'rename "one", "two"'`:                                             1,
	} {
		if got := m.kept(command); got != want {
			t.Errorf("%s kept %d files, want %d", command, got, want)
		}
	}
	m.restore(m.destroy("git clean -ffdx"))
	m.expect(map[string]string{"one": "one\n", "a/x.log": "a/x.log\n", "nested/x": "nested/x\n", "node_modules/x": ""})
}

func TestWhatCannotBeKept(t *testing.T) {
	m := newMachine(t)
	m.Write("data/big", strings.Repeat("x", 2<<20))
	m.Write("data/small", "notes")
	for command, cause := range map[string]string{"rm -r data": "2.0 MB is more than the 1.0 MB", `rm "$FILE"`: "not known beforehand"} {
		if id, err := m.keep(command); id != "" || err == nil || !strings.Contains(err.Error(), cause) || len(m.list()) > 0 {
			t.Errorf("%s: got %q, %v", command, id, err)
		}
	}
	temporary := m.Write(filepath.Join(t.TempDir(), "big"), strings.Repeat("x", 2<<20))
	if _, err := m.keep("rm " + temporary); err != nil {
		t.Errorf("a temporary file asks: %v", err)
	}
	m.accepted = true
	m.restore(m.destroy("rm -r data"))
	m.expect(map[string]string{"data/small": "notes", "data/big": ""})
	if !m.list()[0].Incomplete {
		t.Error("the snapshot claims to be whole")
	}
}

func TestUnwritableStoreAsks(t *testing.T) {
	m := newMachine(t)
	m.Write("file", "x")
	m.Write(m.Home.Path(undo.Folder), "no folder can be made here")
	if _, err := m.keep("rm file"); err == nil {
		t.Error("the call runs with no copy")
	}
}

func TestFileThatCannotBeCopiedLeavesNoEmptySnapshot(t *testing.T) {
	m := newMachine(t)
	file := m.Write("file", "x")
	j := m.judge("rm file")
	// The file goes after it was surveyed, and before it is copied.
	j.Actions = append(j.Actions, &action.Action{Kind: action.Write, Change: action.Delete, Path: filepath.Join(m.Repo, "missing")})
	id, err := undo.Open(m.Home, m.cap).Keep(undo.Request{Actions: j.Actions, Workspace: j.Workspace, Accepted: func(a *action.Action) bool {
		return a.Path == file || os.Remove(file) == nil
	}})
	if id != "" || err != nil || len(m.list()) > 0 {
		t.Errorf("got %q, %v", id, err)
	}
}

func TestCapAndExpiry(t *testing.T) {
	m := newMachine(t)
	var ids []string
	for range 3 {
		m.Write("file", strings.Repeat("x", 400<<10))
		ids = append(ids, m.destroy("rm file"))
	}
	if left := m.list(); len(left) != 2 || left[0].ID != ids[2] || left[1].ID != ids[1] {
		t.Fatalf("got %+v", left)
	}
	folders, _ := filepath.Glob(m.Home.Path(undo.Folder, "*"+ids[1]))
	aged := m.Home.Path(undo.Folder, fmt.Sprintf("%d-1-%s", time.Now().Add(-undo.Life).UnixNano(), ids[1]))
	testkit.Check(t, os.Rename(folders[0], aged))
	if _, err := undo.Restore(m.Home, ids[1], nil); err == nil || !strings.Contains(err.Error(), "7 days") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(aged); err == nil {
		t.Error("the expired copy is still there")
	}
}

func TestSnapshotFromTheFutureDoesNotPushOutANewOne(t *testing.T) {
	m := newMachine(t)
	ahead := fmt.Sprintf("%d-%d-0a1b2c3d", time.Now().Add(time.Hour).UnixNano(), 1<<20)
	testkit.Check(t, os.MkdirAll(m.Home.Path(undo.Folder, ahead), 0o700))
	m.Write("file", "x")
	m.restore(m.destroy("rm file"))
	m.expect(map[string]string{"file": "x"})
}

func TestVersions(t *testing.T) {
	m := newMachine(t)
	testkit.Check(t, os.CopyFS(m.Home.Path(undo.Folder), os.DirFS("testdata/v1")))
	m.sh(`cd ~/.sayso/undo/*; sed "s|/src/app|$OLDPWD|g" entries.json >new; mv new entries.json`)
	m.restore("0a1b2c3d")
	m.expect(map[string]string{"notes/link": "hello\n"})
	m.sh(`cd ~/.sayso/undo/*; echo '{"version": 2}' >summary.json`)
	if _, err := undo.Restore(m.Home, "0a1b2c3d", nil); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkKeep compares a call that deletes nothing with one that deletes 1,000 files of 4 KiB.
func BenchmarkKeep(b *testing.B) {
	m := newMachine(b)
	m.cap.MaxMegabytes = 5
	for i := range 1000 {
		m.Write(fmt.Sprint("data/", i), strings.Repeat("x", 4<<10))
	}
	b.Run("nothing", func(b *testing.B) {
		actions := m.judge("go build ./... && git status").Actions
		b.ReportAllocs()
		for b.Loop() {
			undo.Threats(actions)
		}
	})
	b.Run("1000-copies", func(b *testing.B) {
		for b.Loop() {
			if id, err := m.keep("make && rm -r data"); id == "" {
				b.Fatal(err)
			}
		}
	})
}
