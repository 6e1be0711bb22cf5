//go:build unix

package undo_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/tidwall/gjson"

	"sayso/backend/protect/undo"
	"sayso/backend/protect/undo/snapshot"
	"sayso/test/testkit"
)

// machine sends calls through the real hook, as Claude Code does, and really runs them.
type machine struct {
	*testkit.Machine
	t       testing.TB
	session string
	// silent is set for an agent that says nothing after a call.
	silent bool
	calls  int
}

func newMachine(t testing.TB) *machine {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	m := &machine{Machine: testkit.New(t), t: t, session: "one"}
	t.Cleanup(m.EndUndoWorkers)
	return m
}

func (m *machine) sh(command string) string {
	m.t.Helper()
	result := m.Run("bash", "-ec", command)
	if result.ExitCode != 0 {
		m.t.Fatalf("%s: %+v", command, result)
	}
	return result.Stdout
}

// byHand changes files as the person does: some time after the last call has ended.
func (m *machine) byHand(command string) {
	m.t.Helper()
	time.Sleep(30 * time.Millisecond)
	m.sh(command)
	time.Sleep(30 * time.Millisecond)
}

func (m *machine) hook(event string, fields map[string]any) *exec.Cmd {
	payload := map[string]any{"hook_event_name": event, "session_id": m.session, "cwd": m.Repo, "permission_mode": "default"}
	maps.Copy(payload, fields)
	text, _ := json.Marshal(payload)
	hook := m.Command("sayso-hook", "claude")
	hook.Dir, hook.Stdin = string(m.Home), strings.NewReader(string(text))
	return hook
}

func (m *machine) event(event string, fields map[string]any) gjson.Result {
	m.t.Helper()
	output, err := m.hook(event, fields).Output()
	testkit.Check(m.t, err)
	return gjson.GetBytes(output, "hookSpecificOutput")
}

func (m *machine) prompt(text string) { m.event("UserPromptSubmit", map[string]any{"prompt": text}) }

func (m *machine) call(tool string, input map[string]any) map[string]any {
	m.calls++
	return map[string]any{"tool_name": tool, "tool_input": input, "tool_use_id": fmt.Sprint("toolu_", m.calls)}
}

func (m *machine) bash(command string) map[string]any {
	return m.call("Bash", map[string]any{"command": command})
}

// judge returns the decision about a command and its reason, and does not run it.
func (m *machine) judge(command string) (decision, reason string) {
	m.t.Helper()
	reply := m.event("PreToolUse", m.bash(command))
	return reply.Get("permissionDecision").Str, reply.Get("permissionDecisionReason").Str
}

// through runs a call unless it is refused, as if the person said yes to any prompt, and returns the decision.
func (m *machine) through(call map[string]any, run func()) string {
	m.t.Helper()
	decision := m.event("PreToolUse", call).Get("permissionDecision").Str
	if decision == "ask" {
		m.AwaitUndoWorkers() // The person reads the prompt.
	}
	if decision != "deny" {
		if run(); !m.silent {
			m.event("PostToolUse", call)
		}
	}
	return decision
}

// run runs a command that must succeed.
func (m *machine) run(command string) string {
	m.t.Helper()
	decision := m.through(m.bash(command), func() { m.sh(command) })
	if decision == "deny" {
		m.t.Fatalf("%s was refused", command)
	}
	return decision
}

// write is the Write tool.
func (m *machine) write(name, content string) {
	m.t.Helper()
	file := filepath.Join(m.Repo, name)
	m.through(m.call("Write", map[string]any{"file_path": file, "content": content}), func() {
		if os.MkdirAll(filepath.Dir(file), 0o755) == nil {
			_ = os.WriteFile(file, []byte(content), 0o644) // The tool may fail, as on a folder.
		}
	})
}

func (m *machine) set(key string, value any) { testkit.Check(m.t, m.Home.SetConfig(key, value)) }

func (m *machine) list() []undo.Snapshot {
	m.t.Helper()
	snapshots, err := undo.List(m.Home, "")
	testkit.Check(m.t, err)
	return snapshots
}

func (m *machine) target(id string) undo.Target { return undo.Target{ID: id, Dir: m.Repo} }

func (m *machine) checked(report *undo.Report, err error) *undo.Report {
	m.t.Helper()
	if testkit.Check(m.t, err); len(report.Failed) > 0 {
		m.t.Fatalf("failed: %v", report.Failed)
	}
	return report
}

func (m *machine) restore(id string) *undo.Report {
	m.t.Helper()
	return m.checked(undo.Restore(m.t.Context(), m.Home, m.target(id), nil))
}

func (m *machine) rewind(id string) *undo.Report {
	m.t.Helper()
	return m.checked(undo.Rewind(m.t.Context(), m.Home, m.target(id), "", nil))
}

func (m *machine) latest(kind snapshot.Kind) string {
	m.t.Helper()
	snapshots := m.list()
	i := slices.IndexFunc(snapshots, func(s undo.Snapshot) bool { return s.Kind == kind })
	if i < 0 {
		m.t.Fatalf("no %s among %+v", kind, snapshots)
	}
	return snapshots[i].ID
}

func (m *machine) expect(files map[string]string) {
	m.t.Helper()
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(m.Repo, name)); string(got) != want {
			m.t.Errorf("%s holds %.80q, want %.80q", name, got, want)
		}
	}
}

// tree describes each entry of a folder, but for its .git, by its mode and its content or target.
func (m *machine) tree(dir string) map[string]string {
	m.t.Helper()
	tree, root := map[string]string{}, filepath.Join(m.Repo, dir)
	testkit.Check(m.t, filepath.Walk(root, func(file string, info fs.FileInfo, err error) error {
		name, _ := filepath.Rel(root, file)
		if name == ".git" && info.IsDir() {
			return fs.SkipDir
		}
		if target, notLink := os.Readlink(file); notLink == nil {
			tree[name] = "-> " + target
		} else if err == nil && name != "." && name != ".git" {
			content, _ := os.ReadFile(file)
			tree[name] = fmt.Sprintf("%v %s", info.Mode(), content)
		}
		return err
	}))
	return tree
}

func differences(got, want map[string]string) (lines []string) {
	all := maps.Clone(got)
	maps.Copy(all, want)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if got[name] != want[name] {
			lines = append(lines, fmt.Sprintf("%q is %.60q, want %.60q", name, got[name], want[name]))
		}
	}
	return lines
}

func (m *machine) expectTree(dir string, want map[string]string) {
	m.t.Helper()
	if lines := differences(m.tree(dir), want); len(lines) > 0 {
		m.t.Fatal(strings.Join(lines[:min(len(lines), 10)], "\n"))
	}
}

// enlarge gives the worktree more files than a hook looks at itself.
func (m *machine) enlarge() {
	for i := range 1100 {
		m.Write(fmt.Sprintf("many/%d/%d", i%10, i), fmt.Sprint(i))
	}
	m.sh("git add many && git commit -qm many")
}

// barWatchers leaves the worktree to scans, as on a system that has no watchers.
func (m *machine) barWatchers() {
	testkit.Check(m.t, m.store().Create())
	held, err := m.store().LockWatcher()
	testkit.Check(m.t, err)
	m.t.Cleanup(func() { held.Close() })
}

// holdScans keeps every scan of the worktree waiting until it is released.
func (m *machine) holdScans() (release func() error) {
	locks, _ := filepath.Glob(m.Home.Path(snapshot.Folder, "trees", "*", "lock"))
	lock := flock.New(locks[0])
	testkit.Check(m.t, lock.Lock())
	return lock.Close
}

func (m *machine) tidy() {
	m.AwaitUndoWorkers()
	testkit.Check(m.t, undo.Tidy(m.Home))
}

func (m *machine) diskUse() (used int64) {
	testkit.Check(m.t, filepath.Walk(m.Home.Path(snapshot.Folder), func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			used += snapshot.DiskUse(info)
		}
		return err
	}))
	return used
}
