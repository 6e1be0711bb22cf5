package process

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// TestMain lets the test program play an agent that is killed, and the hook that it leaves behind.
func TestMain(m *testing.M) {
	switch role, how, _ := strings.Cut(os.Getenv("ROLE"), " "); role {
	case "agent":
		hook := playing("hook " + how)
		hook.Stdin, hook.Stderr = os.Stdin, os.Stderr
		if how == "detached" {
			hook.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
			hook.StdoutPipe()
		}
		hook.Run()
	case "hook":
		fmt.Fprintln(os.Stderr, "started")
		io.Copy(io.Discard, os.Stdin)
		agent, found := Agent(os.Getpid())
		fmt.Fprintln(os.Stderr, found, agent.PID)
	default:
		m.Run()
	}
}

func playing(role string) *exec.Cmd {
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), "ROLE="+role)
	return command
}

func TestWhoeverAdoptsAHookIsNoAgent(t *testing.T) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	defer unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
	for _, how := range []string{"detached", "in the agent's session"} {
		agent := playing("agent " + how)
		input, release, _ := os.Pipe()
		output, report, _ := os.Pipe()
		output.SetDeadline(time.Now().Add(time.Minute))
		agent.Stdin, agent.Stderr, agent.SysProcAttr = input, report, &syscall.SysProcAttr{Setsid: true}
		if err := agent.Start(); err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewReader(output)
		lines.ReadString('\n')
		agent.Process.Kill()
		agent.Wait()
		release.Close()
		if line, err := lines.ReadString('\n'); line != "false 0\n" {
			t.Errorf("a hook %s found %q, %v", how, line, err)
		}
	}
}

func TestARecordOfTheFirstProcessIsIgnored(t *testing.T) {
	agents := Agents(t.TempDir())
	first := Process{ID: ID{PID: 1, Start: 7}, title: "sleep"}
	manager := Process{ID: ID{PID: 1 << 30, Start: 7}, title: "systemd"}
	for _, reaper := range []Process{first, manager} {
		agents.Remember(reaper.ID, "/app")
		if _, found := agents.Among([]Process{reaper}); found {
			t.Errorf("%+v counts as an agent", reaper)
		}
	}
}
