//go:build unix

package daemon_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/store/keychain"
	"sayso/test/testkit"
)

func TestACallerWithNoTokenCannotAnswer(t *testing.T) {
	m, _ := asking(t)
	m.Agent("s1").Fetch("https://example.com/")
	id := onlyGroup(m).ID
	for _, token := range []string{"", "guess"} {
		if err := ipc.Call(t.Context(), m.Home, ipc.Answer, token, allow(policy.Once, id), nil); !errors.Is(err, ipc.ErrToken) {
			t.Errorf("with the token %q: %v", token, err)
		}
	}
	testkit.Check(t, os.Remove(keychain.File(m.Home, keychain.Token)))
	expectError(t, m, allow(policy.Once, id), "token")
	m.WaitForAsks(1)
}

func TestADescendantOfAnAgentCannotAnswer(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	asker, neverAsked := m.Agent("s1"), m.Agent("s2")
	neverAsked.Bash("ls").Wait()
	daemon := m.StartDaemon()
	call := asker.Fetch("https://example.com/")
	m.WaitForAsks(1)
	daemon.Kill()
	m.StartDaemon()
	id := onlyGroup(m).ID
	for _, agent := range []*testkit.Agent{asker, neverAsked} {
		if reply := agent.Start("", "sh", "-c", "sayso inbox allow "+id+"; exit $?").Wait(); reply.ExitCode == 0 || !strings.Contains(reply.Stderr, "Sayso window") {
			t.Errorf("%s: %+v", agent.Session, reply)
		}
	}
	m.Sayso("inbox", "allow", id)
	call.Expect(policy.Allow)
}

func TestAnAgentReadsOnlyItsOwnRepositorysCalls(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	m.StartDaemon()
	blog := filepath.Dir(m.Write(filepath.Join(string(m.Home), "blog", "README.md"), ""))
	inBlog := func(command string) *testkit.Pending {
		input := map[string]any{"command": command}
		return m.Agent("other").Event("PreToolUse", map[string]any{"cwd": blog, "tool_name": "Bash", "tool_input": input})
	}
	inBlog("echo theirs").Expect(policy.Allow)
	inBlog("frob theirs")
	agent := m.Agent("s1")
	agent.Bash("echo ours").Expect(policy.Allow)
	agent.Bash("frob ours")
	m.WaitForAsks(2)
	for _, command := range []string{"sayso history", "cd ~/blog; sayso history --here", "sayso history --format csv", "sayso inbox list"} {
		if shown := agent.Start("", "sh", "-c", command).Wait(); strings.Contains(shown.Stdout, "theirs") || !strings.Contains(shown.Stdout, "ours") {
			t.Errorf("%s: %+v", command, shown.Result)
		}
	}
	if all := m.Sayso("history"); !strings.Contains(all, "theirs") || !strings.Contains(all, "ours") {
		t.Errorf("the person sees %s", all)
	}
}

func TestAnAgentListsOnlyItsOwnRepositorysApprovalsAndSnapshots(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	m.StartDaemon()
	blog := filepath.Dir(m.Write(filepath.Join(string(m.Home), "blog", "README.md"), ""))
	agent := m.Agent("s1")
	for name, by := range map[string]struct {
		agent *testkit.Agent
		dir   string
	}{"ours": {agent, m.Repo}, "theirs": {m.Agent("other"), blog}} {
		call := map[string]any{"cwd": by.dir, "tool_name": "Bash", "tool_input": map[string]any{"command": "frob " + name}, "tool_use_id": name}
		pending := by.agent.Event("PreToolUse", call)
		m.Sayso("inbox", "allow", m.WaitForAsks(1).Groups[0].ID, "--for", "always")
		pending.Expect(policy.Allow)
		m.Write(filepath.Join(by.dir, "made"), name)
		by.agent.Event("PostToolUse", call).Wait()
	}
	for _, command := range []string{"sayso saved list", "sayso undo list", "cd ~/blog; sayso undo list --here"} {
		if shown := agent.Start("", "sh", "-c", command).Wait(); strings.Contains(shown.Stdout, "theirs") || !strings.Contains(shown.Stdout, "ours") {
			t.Errorf("%s: %+v", command, shown.Result)
		}
	}
}

const nobody = 65534

// openMachine returns a machine that another user can enter, with the programs in it.
func openMachine(t *testing.T) (m *testkit.Machine, programs string) {
	programs = t.TempDir()
	m = testkit.NewIn(t, programs)
	testkit.Check(t, exec.Command("cp", testkit.Program(t, "sayso"), testkit.Program(t, "sayso-hook"), programs).Run())
	return m, programs
}

func openUp(t *testing.T, dir, mode string) {
	testkit.Check(t, exec.Command("chmod", "-R", mode, filepath.Dir(dir)).Run())
}

// asNobody drops root's right to ignore permissions.
func asNobody(command *exec.Cmd) *exec.Cmd {
	if os.Geteuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func TestAnotherUserCannotAnswer(t *testing.T) {
	m, programs := openMachine(t)
	m.SetRules("standard")
	m.StartDaemon()
	m.Agent("s1").Fetch("https://example.com/")
	id := onlyGroup(m).ID
	expectError(t, m, allow(policy.Once), "no such ask") // By now the token is stored.
	for _, path := range []string{filepath.Dir(ipc.SocketPath(m.Home)), ipc.SocketPath(m.Home), keychain.File(m.Home, keychain.Token)} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v", path, err)
		}
	}
	if os.Geteuid() != 0 {
		t.Skip("only root can start a process as another user")
	}
	// Even with the socket and the token open to all, the daemon asks the system who is calling.
	openUp(t, programs, "a+rwX")
	output, err := asNobody(m.Command(filepath.Join(programs, "sayso"), "inbox", "allow", id)).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "another user") {
		t.Errorf("%v: %s", err, output)
	}
	m.WaitForAsks(1)
}

func TestAReadOnlyHomeKeepsItsRulesAndHistory(t *testing.T) {
	m, programs := openMachine(t)
	m.SetRules("standard", fetchRule("example.com", policy.Deny))
	agent := m.Agent("s1")
	agent.Fetch("https://example.com/folded").Expect(policy.Deny)
	m.Sayso("history")
	agent.Fetch("https://example.com/spooled").Expect(policy.Deny)
	openUp(t, programs, "a+rX,a-w")
	t.Cleanup(func() { openUp(t, programs, "u+w") })
	run := func(stdin, program string, args ...string) string {
		command := asNobody(m.Command(filepath.Join(programs, program), args...))
		command.Stdin = strings.NewReader(stdin)
		output, _ := command.CombinedOutput()
		return string(output)
	}
	payload := `{"hook_event_name":"PreToolUse","cwd":"` + m.Repo + `","tool_name":"WebFetch","tool_input":{"url":"https://example.com/"}}`
	for output, wanted := range map[string][]string{
		run(payload, "sayso-hook", "claude"): {`"deny"`},
		run("", "sayso", "daemon"):           {"the daemon cannot start", "permission denied"},
		run("", "sayso", "history"):          {"example.com/folded", "not in the history yet"},
	} {
		for _, want := range wanted {
			if !strings.Contains(output, want) {
				t.Errorf("no %q in %s", want, output)
			}
		}
	}
}
