//go:build unix

package undo_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"sayso/backend/protect/undo"
	"sayso/backend/protect/undo/snapshot"
	"sayso/test/testkit"
)

var (
	rounds    = flag.Int("undo.rounds", 60, "rounds of the property test")
	firstSeed = flag.Uint64("undo.seed", 1, "the seed of the first worktree")
	allLarge  = flag.Bool("undo.large", false, "make every worktree of the property test a large one")
	kills     = flag.Int("undo.kills", 8, "rounds of each test that kills")
)

// roundsPerWorktree keeps rounds cheap, and lets each start from what the last one left.
const roundsPerWorktree = 10

// The test's own binary is the compiled program that Sayso cannot see into.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "wreck" {
		seed, _ := strconv.ParseUint(os.Args[2], 10, 64)
		mutate(rand.New(rand.NewPCG(seed, 0)), ".", 6)
		return
	}
	os.Exit(m.Run())
}

var names = []string{"a", "b.txt", "c.log", "src", "out", "build", "dist", "venv", ".hidden", "with space", "é", "-dash", "new\nline"}

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

func randomPath(r *rand.Rand) string {
	parts := make([]string, 1+r.IntN(3))
	for i := range parts {
		parts[i] = pick(r, names)
	}
	return "./" + filepath.Join(parts...)
}

func randomContent(r *rand.Rand) []byte {
	content := make([]byte, pick(r, []int{0, 1, 8, 8, 8, 200, 200, 5000}))
	if r.IntN(60) == 0 {
		content = make([]byte, 300_000)
	}
	alphabet := pick(r, []string{"ab\n", "ab\r\n", "a\x00\xff"})
	for i := range content {
		content[i] = alphabet[r.IntN(len(alphabet))]
	}
	return content
}

// entriesOf lists what lies in a worktree, but for its .git.
func entriesOf(root string) (entries []string) {
	filepath.WalkDir(root, func(file string, _ fs.DirEntry, _ error) error {
		name, _ := filepath.Rel(root, file)
		if name == ".git" {
			return fs.SkipDir
		}
		if name != "." {
			entries = append(entries, "./"+name)
		}
		return nil
	})
	return entries
}

func somePath(r *rand.Rand, root string) string {
	if entries := entriesOf(root); len(entries) > 0 && r.IntN(4) > 0 {
		return pick(r, entries)
	}
	return randomPath(r)
}

// mutate changes a worktree at random. Many of its changes fail, which is fine. No symlink leads out of it.
func mutate(r *rand.Rand, root string, changes int) {
	for range changes {
		old, fresh := filepath.Join(root, somePath(r, root)), filepath.Join(root, randomPath(r))
		os.MkdirAll(filepath.Dir(fresh), 0o755)
		switch r.IntN(11) {
		case 0, 1, 2:
			os.WriteFile(fresh, randomContent(r), pick(r, []fs.FileMode{0o644, 0o600, 0o755}))
		case 3, 4:
			os.WriteFile(old, randomContent(r), 0o644)
		case 5:
			os.RemoveAll(old)
		case 6:
			os.Rename(old, fresh)
		case 7:
			os.Symlink(pick(r, names), fresh)
		case 8:
			os.Chmod(old, pick(r, []fs.FileMode{0o700, 0o750, 0o755, 0o777, 0o755 | fs.ModeSetgid}))
		case 9:
			// Other bytes, with the same size and time.
			if info, err := os.Stat(old); err == nil && info.Mode().IsRegular() {
				os.WriteFile(old, []byte(strings.Repeat(pick(r, []string{"x", "y"}), int(info.Size()))), 0o644)
				os.Chtimes(old, time.Time{}, info.ModTime())
			}
		case 10:
			os.RemoveAll(old)
			os.Mkdir(old, 0o755)
		}
	}
}

// In these commands %1 and %2 stand for paths.
var (
	destroyers = []string{
		"rm -rf %1", "rm -rf %1 %2", "echo gone >%1", ": >%1", "echo gone | tee %1", "mv %1 %2", "cp %1 %2", "ln -sf a %1", "chmod -R 700 %1",
		"perl -pi -e s/a/b/g %1", "dd if=/dev/zero of=%1 bs=3 count=1 conv=notrunc", "tar cf - %1 | (mkdir -p src && cd src && tar xf -)",
		"find . -name '*.log' -delete", `perl -e 'for (glob "* */*") { open F, ">", $_ if -f }'`, "gzip -f %1",
		"../wreck wreck %n", "../wreck wreck %n", "../wreck wreck %n", "../wreck wreck %n",
		"git checkout -- .", "git reset -q --hard", "git clean -qfdx", "git stash -q && git stash drop -q", "git stash -qu", "git add -A", "git reset -q",
		"git diff --binary | git apply -R", "git rm -qrf %1", "git checkout -q other -- .", "git stash clear",
	}
	preparations = []string{
		"git add -A", "git add %1", "git add -f %1", "git add -A && git commit -qm more", "git add -A && git commit -qm more && git branch -f other",
		"git stash -q", "echo '*.log' >.gitignore", "printf 'out\\ndist\\n' >.gitignore", "git update-index --assume-unchanged %1",
	}
)

func (m *machine) fill(r *rand.Rand, command string) string {
	quote := func() string { return "'" + somePath(r, m.Repo) + "'" }
	return strings.NewReplacer("%1", quote(), "%2", quote(), "%n", fmt.Sprint(r.Uint32())).Replace(command)
}

// gitWork is the work that lies in git's own data.
func (m *machine) gitWork() (index string, stashes []string) {
	log, _ := os.ReadFile(filepath.Join(m.Repo, ".git/logs/refs/stash"))
	for line := range strings.Lines(string(log)) {
		stashes = append(stashes, strings.Fields(line)[1])
	}
	return m.Run("git", "ls-files", "-s").Stdout, stashes
}

func TestEveryByteAndModeComesBack(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	testkit.Check(t, err)
	for i := range (*rounds + roundsPerWorktree - 1) / roundsPerWorktree {
		seed := *firstSeed + uint64(i)
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m, r := newMachine(t), rand.New(rand.NewPCG(seed, 1))
			testkit.Check(t, os.Symlink(self, filepath.Join(string(m.Home), "wreck")))
			inGit, large := seed%8 != 0, seed%10 == 3 || *allLarge
			m.silent = seed%3 == 2
			// A prompt does not wait for a large scan, which then cannot tell whether a silent call or the next deleted a file.
			if m.sh("git branch other"); seed%2 == 0 || large && m.silent {
				m.set("approvals", "yolo")
			}
			if large {
				m.enlarge()
			}
			if large && seed%7 == 6 {
				m.barWatchers()
			}
			if !inGit {
				m.sh("rm -rf .git")
			}
			for range roundsPerWorktree {
				m.playRound(r, inGit)
			}
		})
	}
}

// playRound dirties the worktree, lets a turn destroy what it can, and rewinds to before that turn or one of its calls.
func (m *machine) playRound(r *rand.Rand, inGit bool) {
	mutate(r, m.Repo, 8)
	var story []string
	if inGit && r.IntN(2) == 0 {
		story = append(story, m.fill(r, pick(r, preparations)))
		m.Run("bash", "-c", story[0])
		mutate(r, m.Repo, 3)
	}
	type moment struct {
		files   map[string]string
		index   string
		stashes []string
	}
	now := func() (at moment) {
		if at.files = m.tree("."); inGit {
			at.index, at.stashes = m.gitWork()
		}
		return at
	}
	want := now()
	m.prompt("Go.")
	id, calls := "", 1+r.IntN(3)
	for i := range calls {
		byCall := i > 0 && i == calls-1 && r.IntN(2) == 0
		var before moment
		if byCall {
			before = now()
		}
		story = append(story, m.destroy(r, inGit))
		if byCall && len(differences(m.tree("."), before.files)) > 0 {
			want, id = before, undo.Last
		}
	}
	if id == "" {
		id = m.latest(snapshot.Turn)
	}
	report, err := undo.Rewind(m.t.Context(), m.Home, m.target(id), "", nil)
	got := now()
	lost := differences(got.files, want.files)
	if got.index != want.index {
		lost = append(lost, fmt.Sprintf("the index is\n%swant\n%s", got.index, want.index))
	}
	if slices.ContainsFunc(want.stashes, func(stash string) bool { return !slices.Contains(got.stashes, stash) }) {
		lost = append(lost, "a stash")
	}
	if err != nil || len(lost)+len(report.Failed)+len(report.LeftOut)+len(report.Beside) > 0 {
		m.t.Fatalf("after %q and a rewind to %s: %v %+v\n%s", story, id, err, report, strings.Join(lost[:min(len(lost), 10)], "\n"))
	}
}

func (m *machine) store() *snapshot.Tree { return (&snapshot.Store{Home: m.Home}).Tree(m.Repo) }

func (m *machine) destroy(r *rand.Rand, inGit bool) string {
	if r.IntN(6) == 0 {
		name := somePath(r, m.Repo)
		m.write(name, string(randomContent(r)))
		return "Write " + name
	}
	command := pick(r, destroyers)
	for !inGit && strings.HasPrefix(command, "git") {
		command = pick(r, destroyers)
	}
	command = m.fill(r, command)
	m.through(m.bash(command), func() { m.Run("bash", "-c", command) })
	return command
}

// killSoon runs a program with all that it starts, and kills them somewhere within the time that it usually takes.
func (m *machine) killSoon(r *rand.Rand, program *exec.Cmd, usual time.Duration) {
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	testkit.Check(m.t, program.Start())
	time.Sleep(time.Duration(r.Int64N(int64(usual))))
	syscall.Kill(-program.Process.Pid, syscall.SIGKILL)
	program.Wait()
}

func timed(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}

func (m *machine) fillWithWork(r *rand.Rand) {
	for i := range 60 {
		m.Write(fmt.Sprintf("work/%d/%d", i%5, i), fmt.Sprint(r.Uint64())+string(randomContent(r)))
	}
}

func TestKilledSnapshotsLoseNothing(t *testing.T) {
	m, r := newMachine(t), rand.New(rand.NewPCG(*firstSeed, 2))
	m.fillWithWork(r)
	scan, tidy := timed(func() { m.prompt("Go.") }), timed(m.tidy)
	type past struct {
		id    string
		files map[string]string
	}
	var all []past
	for range *kills {
		m.fillWithWork(r)
		before := m.tree(".")
		for range 3 {
			m.killSoon(r, m.hook("UserPromptSubmit", map[string]any{"prompt": "Go."}), scan)
			m.killSoon(r, m.Command("sayso-hook", "undo-worker", string(m.Home), m.Repo, "tidy"), tidy)
		}
		call := m.bash("perl -e 'unlink glob q(w*/*/*)'")
		m.event("PreToolUse", call)
		m.sh("rm work/*/*")
		m.killSoon(r, m.hook("PostToolUse", call), scan)
		m.killSoon(r, m.Command("sayso-hook", "undo-worker", string(m.Home), m.Repo, "tidy"), tidy)
		all = append(all, past{m.latest(snapshot.Call), before})
	}
	for _, then := range all {
		m.rewind(then.id)
		m.expectTree(".", then.files)
	}
}

func TestKilledRewindsLeaveNoHalfFileAndLoseNothing(t *testing.T) {
	m, r := newMachine(t), rand.New(rand.NewPCG(*firstSeed, 3))
	var usual time.Duration
	for round := range *kills + 1 {
		m.fillWithWork(r)
		before := m.tree(".")
		m.run(`perl -e 'for (glob "w*/*/*") { /1$/ ? unlink : open(F, ">", $_) && print F "newer" }'`)
		after, id := m.tree("."), m.latest(snapshot.Call)
		if round > 0 {
			m.killSoon(r, m.Command("sayso", "undo", pick(r, []string{"rewind", "restore"}), id), 1+usual/4)
			m.killSoon(r, m.Command("sayso", "undo", "rewind", "--yes", id), usual)
		}
		for name, got := range m.tree(".") {
			own := strings.TrimSuffix(name, ".restored")
			if got != before[own] && got != after[own] && !strings.Contains(name, snapshot.AsidePrefix) {
				t.Fatalf("%s holds %.40q", name, got)
			}
		}
		usual = max(usual, timed(func() { m.Sayso("undo", "rewind", "--yes", id) }))
		m.expectTree(".", before)
	}
}
