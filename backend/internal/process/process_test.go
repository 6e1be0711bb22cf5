//go:build unix

package process

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// belowShells starts cat under two shells, and returns its pid.
func belowShells(t *testing.T) int {
	t.Helper()
	script := filepath.Join(t.TempDir(), "wrapper")
	if err := os.WriteFile(script, []byte("#!/bin/sh\nsh -c 'echo $$; exec cat'\nexit\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("sh", "-c", script+"; exit")
	input, _ := command.StdinPipe()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { input.Close(); command.Wait() })
	line, _ := bufio.NewReader(output).ReadString('\n')
	pid, _ := strconv.Atoi(strings.TrimSpace(line))
	return pid
}

func TestTheAgentIsTheNearestAncestorThatIsNoShell(t *testing.T) {
	self, _ := Self()
	if agent, found := Agent(belowShells(t)); !found || agent.ID != self.ID {
		t.Errorf("the agent is %+v, and not %+v", agent, self)
	}
}

func TestAPidThatIsUsedAgainIsAnotherProcess(t *testing.T) {
	self, _ := Self()
	if earlier := (ID{self.PID, self.Start - 1}); !self.Alive() || earlier.Alive() {
		t.Errorf("alive: %v, and with another start: %v", self.Alive(), earlier.Alive())
	}
}

func TestAgentsAreRememberedUntilTheyEnd(t *testing.T) {
	agents := Agents(filepath.Join(t.TempDir(), "agents"))
	self, _ := Self()
	ended, below := Process{ID: ID{self.PID, self.Start - 1}}, Ancestry(belowShells(t))
	agents.Remember(ended.ID, "/app")
	if agent, found := agents.Among(below); found {
		t.Errorf("%+v counts as an agent", agent)
	}
	agents.Remember(self.ID, "/app")
	if agent, _ := agents.Among(below); agent.ID != self.ID {
		t.Errorf("the agent above is %+v", agent)
	}
	if _, found := agents.Among([]Process{ended}); found {
		t.Error("an agent that ended is still remembered")
	}
}
