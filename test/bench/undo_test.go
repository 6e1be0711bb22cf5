//go:build unix

package bench

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
	"sayso/backend/protect/undo/snapshot"
	"sayso/test/testkit"
)

// The sessions of an agent's calls, and of those that they are compared with.
const (
	working = "s"
	probe   = agent.ProbeSession
)

// undoBench times the hook in a machine of its own. All that its calls name lies in there.
type undoBench struct {
	*testkit.Machine
	b     *testing.B
	calls int
}

func newUndoBench(b *testing.B) *undoBench {
	u := &undoBench{Machine: testkit.New(b), b: b}
	b.Cleanup(u.EndUndoWorkers)
	b.ReportMetric(0, "ns/op")
	return u
}

func (u *undoBench) time(command *exec.Cmd) (time.Duration, string) {
	start := time.Now()
	output, err := command.Output()
	took := time.Since(start)
	testkit.Check(u.b, err)
	return took, string(output)
}

func (u *undoBench) sh(command string) time.Duration {
	took, _ := u.time(u.Command("bash", "-ec", command))
	return took
}

func (u *undoBench) sayso(args ...string) (time.Duration, string) {
	return u.time(u.Command(shipped(u.b, "sayso"), args...))
}

// hook returns how long an event took, and the decision.
func (u *undoBench) hook(session, event string, fields map[string]any) (time.Duration, string) {
	payload := map[string]any{"hook_event_name": event, "session_id": session, "cwd": u.Repo, "permission_mode": "default"}
	maps.Copy(payload, fields)
	text, _ := json.Marshal(payload)
	hook := u.Command(shipped(u.b, "sayso-hook"), "claude")
	hook.Stdin = strings.NewReader(string(text))
	took, output := u.time(hook)
	return took, gjson.Get(output, "hookSpecificOutput.permissionDecision").Str
}

func (u *undoBench) call(tool string, input map[string]any) map[string]any {
	u.calls++
	return map[string]any{"tool_name": tool, "tool_input": input, "tool_use_id": fmt.Sprint("toolu_", u.calls)}
}

func (u *undoBench) bash(command string) map[string]any {
	return u.call("Bash", map[string]any{"command": command})
}

// around returns what the hooks before and after a call take together.
func (u *undoBench) around(session string, call map[string]any, run func()) time.Duration {
	before, _ := u.hook(session, "PreToolUse", call)
	run()
	after, _ := u.hook(session, "PostToolUse", call)
	return before + after
}

func (u *undoBench) prompt() time.Duration {
	took, _ := u.hook(working, "UserPromptSubmit", map[string]any{"prompt": "Go on with the next part of the task."})
	return took
}

func (u *undoBench) write(session, name, content string) time.Duration {
	file := filepath.Join(u.Repo, name)
	return u.around(session, u.call("Write", map[string]any{"file_path": file, "content": content}), func() {
		if session != probe {
			u.Write(file, content)
		}
	})
}

func report(what string, times ...time.Duration) {
	fmt.Printf("%-64s %10.2f ms\n", what, quantile(times, 0.5))
}

// noise is text that compresses less than source does.
func noise(r *rand.Rand, size int) string {
	text := make([]byte, size)
	for i := range text {
		text[i] = byte(' ' + r.IntN(95))
	}
	return string(text)
}

// BenchmarkUndoLargeRepository has 200,000 files, of which 200 are changed. What undo adds is the difference to
// a probe, which the hook judges and neither records nor keeps.
func BenchmarkUndoLargeRepository(b *testing.B) {
	const rounds = 15
	u, r := newUndoBench(b), rand.New(rand.NewPCG(1, 1))
	for i := range 200_000 {
		u.Write(fmt.Sprintf("lib/d%d/f%d.js", i/100, i%100), fmt.Sprintln("// file", i%100))
	}
	u.sh("git add lib; git -c gc.auto=0 commit -qm files; for d in {1..200}; do echo changed $d >>lib/d$d/f1.js; done; sleep 1; git status")
	start := time.Now()
	u.prompt()
	u.AwaitUndoWorkers()
	report("The first scan, off the agent's path", time.Since(start))
	times := map[string][]time.Duration{}
	note := func(what string, took time.Duration) { times[what] = append(times[what], took) }
	for i := range rounds {
		note("status", u.sh("git status"))
		start := time.Now()
		note("turn", u.prompt())
		u.AwaitUndoWorkers()
		note("scan", time.Since(start))
		for range 15 {
			name := fmt.Sprintf("lib/d%d/f2.js", i)
			note("edit probe", u.write(probe, name, noise(r, 8000)))
			note("edit", u.write(working, name, noise(r, 8000)))
		}
		for name, command := range map[string]string{"test": "npm test", "rm": "rm -rf scratch", "git": "git switch -c topic"} {
			u.sh("mkdir -p scratch; echo x >scratch/file")
			note(name+" probe", u.around(probe, u.bash(command), func() {}))
			note(name, u.around(working, u.bash(command), func() { u.Write("lib/d0/f3.js", noise(r, 100)) }))
			u.AwaitUndoWorkers()
		}
		u.prompt()
		for range 5 {
			note("at once", u.around(working, u.bash("npm test"), func() { u.Write("lib/d0/f3.js", noise(r, 8000)) }))
		}
		u.AwaitUndoWorkers()
	}
	added := func(name string) time.Duration {
		return time.Duration((quantile(times[name], 0.5) - quantile(times[name+" probe"], 0.5)) * float64(time.Millisecond))
	}
	report("git status", times["status"]...)
	report("The start of a turn", times["turn"]...)
	report("Its scan, off the agent's path", times["scan"]...)
	report("Added to an edit, before and after", added("edit"))
	report("Added to npm test", added("test"))
	report("Added to the delete of a small folder", added("rm"))
	report("Added to a git command that changes files", added("git"))
	times["at once probe"] = times["test probe"]
	report("Added to npm test that follows a prompt or another call at once", added("at once"))
	report("The slowest of those, whole", slices.Max(times["at once"]))
	took, _ := u.sayso("undo", "rewind", "last", "--turn", "--yes")
	report("sayso undo rewind", took)
}

// BenchmarkUndoStorage has 1,000 turns that each replace five files of 4 KB.
func BenchmarkUndoStorage(b *testing.B) {
	const turns, files, size = 1000, 5, 4000
	u, r := newUndoBench(b), rand.New(rand.NewPCG(2, 2))
	name := func(i int) string { return fmt.Sprintf("src/part%d/file%d.js", i/20, i) }
	for i := range 400 {
		u.Write(name(i), noise(r, size))
	}
	u.sh("git add src; git commit -qm files")
	var used int64
	for turn := range turns {
		u.prompt()
		for range files {
			u.write(working, name(r.IntN(400)), noise(r, size))
		}
		if turn%10 == 9 {
			u.AwaitUndoWorkers()
			used = max(used, diskUse(u.Home.Path(snapshot.Folder)))
		}
	}
	fmt.Printf("The store took at most %.2f times the %d MB that changed\n", float64(used)/(turns*files*size), turns*files*size/1_000_000)
	took, list := u.sayso("undo", "list", "--json")
	report("sayso undo list", took)
	took, _ = u.sayso("undo", "show", "last", "--turn")
	report("sayso undo show, of a turn", took)
	took, _ = u.sayso("undo", "rewind", "--yes", gjson.Get(list, "@reverse.0.id").Str)
	report("sayso undo rewind, by all the turns", took)
	if status := u.Git("status", "--porcelain"); status != "" {
		b.Errorf("the rewind left %s", status)
	}
}

func diskUse(folder string) (used int64) {
	filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			used += snapshot.DiskUse(info)
		}
		return nil
	})
	return used
}

// BenchmarkUndoDeletes times the hook before deletes of many files, and before one while git hangs.
func BenchmarkUndoDeletes(b *testing.B) {
	u := newUndoBench(b)
	fill := func(dir string, count int) {
		for i := range count {
			u.Write(fmt.Sprintf("%s/d%d/f%d", dir, i/500, i), fmt.Sprint(dir, i))
		}
		u.sh("sync")
	}
	judge := func(what, command, want string) {
		took, decision := u.hook(working, "PreToolUse", u.bash(command))
		if report(what, took); decision != want {
			b.Errorf("%s: got %s", command, decision)
		}
	}
	fill("../photos", 40_000)
	judge("An ask to delete 40,000 files in home", "rm -rf ~/photos", "ask")
	fill("unseen", 100_000)
	judge("rm -rf of 100,000 untracked files that no scan has seen", "rm -rf unseen", "allow")
	report("The rm itself", u.sh("rm -rf unseen"))
	u.AwaitUndoWorkers()
	fill("seen", 100_000)
	u.prompt()
	u.AwaitUndoWorkers()
	judge("rm -rf of 100,000 untracked files that a scan has", "rm -rf seen", "allow")
	report("The rm itself", u.sh("rm -rf seen"))
	took, _ := u.sayso("undo", "restore", "last")
	report("sayso undo restore", took)
	u.sh("test -f seen/d199/f99999; rm -r seen; touch a b c d")
	u.prompt()
	u.AwaitUndoWorkers()
	fmt.Printf("The store takes %d MB for both\n", diskUse(u.Home.Path(snapshot.Folder))>>20)
	testkit.Check(b, os.Remove(filepath.Join(u.Repo, ".git", "index")))
	u.sh("mkfifo .git/index")
	judge("rm a b c d while git hangs", "rm a b c d", "ask")
}
