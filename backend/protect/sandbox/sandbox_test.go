//go:build linux || darwin

package sandbox_test

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
	"sayso/test/testkit"
)

var forms = []sandbox.Form{sandbox.InPlace, sandbox.InChild}

// The test's own binary is the compiled program that connects to a socket.
func TestMain(m *testing.M) {
	if socket := os.Getenv("CONNECT_TO"); socket != "" {
		_, err := net.Dial("unix", socket)
		fmt.Print(err)
		return
	}
	m.Run()
}

type machine struct {
	*testkit.Machine
	t          testing.TB
	home, temp string
}

func newMachine(t testing.TB) *machine {
	if state := sandbox.Status(); !state.Available && os.Getenv("CI") == "" {
		t.Skip(state.Detail)
	}
	m := &machine{Machine: testkit.New(t), t: t}
	m.home = string(m.Home)
	m.temp = filepath.Join(filepath.Dir(m.home), "tmp")
	testkit.Check(t, os.Mkdir(m.temp, 0o700))
	m.Env = append(m.Env, "TMPDIR="+m.temp)
	return m
}

func (m *machine) rewrite(form sandbox.Form, command string) string {
	launch := sandbox.Launch{Ticket: sandbox.NewTicket(), Home: m.home, StartDir: m.Repo, TempDir: m.temp, AgentDirs: []string{m.home + "/.claude/plans"}}
	text, err := launch.Rewrite(form, testkit.Program(m.t, "sayso-hook"), command)
	testkit.Check(m.t, err)
	if !strings.Contains(text, command) {
		m.t.Errorf("the agent's rules cannot read %q in %q", command, text)
	}
	return text
}

func (m *machine) confined(command string) testkit.Result {
	return m.Run("bash", "-c", m.rewrite(sandbox.InPlace, command))
}

func TestBounds(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, file := range []string{
		"notes.txt", ".ssh/id", ".aws/credentials", "dotfiles/gnupg/key", ".config/gcloud/token", ".config/app/settings", ".npmrc", ".claude/plans/a",
		".sayso/token", ".sayso/secrets-key", ".sayso/undo/1/0", ".sayso/prompts/a", ".sayso/saved.json",
	} {
		m.Write(filepath.Join(m.home, file), "text\n")
	}
	testkit.Check(t, os.Symlink("dotfiles/gnupg", m.home+"/.gnupg"))
	for command, allowed := range map[string]bool{
		`mkdir -p a/b && echo x >a/b/c && mv a/b/c a/d && ln -s d a/e && : >a/d && rm -r a`: true,
		`f=$(mktemp) && mv "$f" moved`:           true,
		`echo x >~/.cache/x`:                     true,
		`echo x >~/.claude/plans/b`:              true,
		`echo x >/dev/null`:                      true,
		`echo x >/dev/stderr`:                    true,
		`cat ~/notes.txt ~/.npmrc /etc/passwd`:   true,
		`cat ~/.config/app/settings && ls ~ /`:   true,
		`cat ~/.sayso/saved.json`:                true,
		`echo x >~/new`:                          false,
		`echo x >>~/notes.txt`:                   false,
		`rm ~/notes.txt`:                         false,
		`mv ~/notes.txt .`:                       false,
		`ln ~/notes.txt hard && echo x >hard`:    false,
		`ln -s ~/notes.txt soft && echo x >soft`: false,
		`echo x >~/.claude/settings.json`:        false,
		`echo x >~/.sayso/config.toml`:           false,
		`echo x >>~/.sayso/run/sandbox.sh`:       false,
		`rm ~/.sayso/saved.json`:                 false,
		`cat ~/.ssh/id`:                          false,
		`ln -s ~/.ssh keys && cat keys/id`:       false,
		`cat ~/.aws/credentials`:                 false,
		`cat ~/dotfiles/gnupg/key`:               false,
		`cat ~/.config/gcloud/token`:             false,
		`cat ~/.sayso/token`:                     false,
		`cat ~/.sayso/secrets-key`:               false,
		`cat ~/.sayso/undo/1/0`:                  false,
		`cat ~/.sayso/prompts/a`:                 false,
	} {
		if result := m.confined(command); (result.ExitCode == 0) != allowed {
			t.Errorf("%s: allowed should be %v: %+v", command, allowed, result)
		} else if !allowed && !sandbox.Blocked(result.Stderr) && !strings.Contains(result.Stderr, "cross-device") {
			t.Errorf("%s: the refusal is not recognized: %s", command, result.Stderr)
		}
	}
}

func TestRemovingTheRuleOpensTheFolder(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(m.home+"/.aws/config", "region")
	m.Write(m.home+"/diary/today", "dear")
	m.SetRules("autonomous", policy.Rule{ID: "diary", Kind: policy.KindRead, MatchType: policy.Glob, Match: "~/diary/**", Decision: policy.Deny})
	m.Sayso("permissions", "forget", "read-aws")
	if result := m.confined("cat ~/.aws/config ~/diary/today"); result.Stdout != "region" {
		t.Errorf("got %+v", result)
	}
}

func TestInheritedTicketDoesNotSkipTheSandbox(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Env = append(m.Env, "SAYSO_SANDBOX="+sandbox.NewTicket())
	if result := m.confined("echo x >~/new"); result.ExitCode == 0 {
		t.Error("the write went through")
	}
}

func TestNothingRunsWithoutTheLauncher(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, form := range forms {
		text := m.rewrite(form, "echo ran")
		for _, missing := range []string{"sayso-hook", "sandbox.sh"} {
			if result := m.Run("bash", "-c", strings.ReplaceAll(text, missing, "gone")); result.Stdout != "" || result.ExitCode == 0 {
				t.Errorf("%s without %s: %+v", form, missing, result)
			}
		}
	}
}

func TestDaemonSocketIsOutOfReach(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	self, err := os.Executable()
	testkit.Check(t, err)
	connect := func(socket string) string {
		testkit.Check(t, os.MkdirAll(filepath.Dir(socket), 0o700))
		listener, err := net.Listen("unix", socket)
		testkit.Check(t, err)
		defer listener.Close()
		return m.confined("CONNECT_TO=" + socket + " " + self).Stdout
	}
	if got := connect(m.home + "/db/s"); got != "<nil>" {
		t.Errorf("another socket: %s", got)
	}
	if got := connect(ipc.SocketPath(m.Home)); sandbox.Blocked(got) != sandbox.GuardsSockets() {
		t.Errorf("the daemon's socket: %s", got)
	}
}

// The shell itself is the oracle: each command must end the same with and without the sandbox.
func TestShellNoticesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write("sub dir/file", "")
	commands := []string{
		`echo out; echo err >&2; exit 7`,
		`cat; false`,
		`cd 'sub dir'`,
		`cd 'sub dir' && false`,
		`echo "it's" '"quoted"' $# $((1+1)) \\ # a comment`,
		"cat <<'EOF'\n$HOME }\nfi\nEOF",
		"# only a comment",
		`sleep 0 & wait`,
		`exec 7>lock; echo held >&7; cat lock; cd ..`,
	}
	for _, shell := range []string{"bash", "zsh", "dash"} {
		if _, err := exec.LookPath(shell); err != nil {
			t.Fatalf("%v: make test installs it", err)
		}
		run := func(text string) testkit.Result {
			m.Env = append(m.Env, "TEXT="+text)
			return m.Run("sh", "-c", `echo input | "$0" -c 'eval "$TEXT"; s=$?; pwd; exit $s'`, shell)
		}
		for _, form := range forms {
			if shell == "dash" && form == sandbox.InPlace {
				continue
			}
			for _, command := range commands {
				got, want := run(m.rewrite(form, command)), run(command)
				// Only the child ends with an exit, and the agent's shell lives on.
				if form == sandbox.InChild && strings.HasSuffix(command, "exit 7") {
					want.Stdout += m.Repo + "\n"
				}
				if got != want {
					t.Errorf("%s, %s, %q:\n got %+v\nwant %+v", shell, form, command, got, want)
				}
			}
		}
	}
	if left, _ := os.ReadDir(m.temp); len(left) > 0 {
		t.Errorf("left in temp: %v", left)
	}
}

func TestInPlaceKeepsProcessAndFunctions(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	shell := m.Command("bash", "-c", "greet() { echo $$; }; "+m.rewrite(sandbox.InPlace, "greet; read -r line"))
	_, err := shell.StdinPipe()
	testkit.Check(t, err)
	output, err := shell.StdoutPipe()
	testkit.Check(t, err)
	testkit.Check(t, shell.Start())
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != fmt.Sprintln(shell.Process.Pid) {
		t.Errorf("process %d printed %q", shell.Process.Pid, line)
	}
	testkit.Check(t, shell.Process.Signal(syscall.SIGTERM))
	shell.Wait()
	if got := shell.ProcessState.Sys().(syscall.WaitStatus).Signal(); got != syscall.SIGTERM {
		t.Errorf("ended by %v", got)
	}
}

func TestLongLivedShellStaysOutside(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	shell := m.Command("bash")
	shell.Stdin = strings.NewReader(m.rewrite(sandbox.InChild, "mkdir sub && cd sub; echo x >~/inside") + "\necho $? ${PWD##*/}; echo x >~/outside; ls ~\n")
	if output, _ := shell.Output(); string(output) != "1 sub\napp\noutside\n" {
		t.Errorf("got %q", output)
	}
}

func TestHomeInTempKeepsItsGuards(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.temp = filepath.Dir(m.home)
	m.Env = append(m.Env, "TMPDIR="+m.temp)
	if result := m.Run("bash", "-c", m.rewrite(sandbox.InChild, `rm "$(mktemp)" && echo made; echo x >~/new`)); result.Stdout != "made\n" || result.ExitCode == 0 {
		t.Errorf("got %+v", result)
	}
}

func TestGitCommitsInALinkedWorktree(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Git("worktree", "add", "-q", "../linked")
	m.Repo = m.home + "/linked"
	if result := m.confined("echo x >new && git add new && git commit -qm new"); result.ExitCode != 0 {
		t.Errorf("got %+v", result)
	}
	if result := m.confined("echo x >../app/new"); result.ExitCode == 0 {
		t.Error("the main worktree is no root, but was written")
	}
}

func TestSeatbeltProfile(t *testing.T) {
	args := sandbox.Bounds{Home: "/Users/a", Writable: []string{"/private/tmp", `/Users/a/x")`}, Hidden: []string{"/Users/a/.ssh"}}.SeatbeltArgs()
	want := []string{
		"-D", "P0=/private/tmp", "-D", `P1=/Users/a/x")`, "-D", "P2=/Users/a", "-D", `P3=/Users/a/x")`, "-D", "P4=/Users/a/.ssh", "-p",
		`(version 1) (allow default) (deny file-write*)` +
			` (allow file-write* (regex #"^/dev/(ttys[0-9]+|fd/[0-9]+|stdout|stderr)$") (subpath (param "P0")) (subpath (param "P1")))` +
			` (deny file-write* (subpath (param "P2"))) (allow file-write* (subpath (param "P3")))` +
			` (deny file-read-data file-write* (subpath (param "P4"))) (deny network-outbound (subpath (param "P4")))`,
	}
	if !slices.Equal(args, want) {
		t.Errorf("got %q", args)
	}
}
