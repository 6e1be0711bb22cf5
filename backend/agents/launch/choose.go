package launch

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
)

// choice is the agent to start.
type choice struct {
	*kit.Descriptor
	// program is a path, or a name to look up in PATH.
	program string
}

func choose(name string) (choice, error) {
	d, err := supported.Find(name)
	if err != nil {
		return choice{}, err
	}
	return choice{d, d.Programs[0]}, nil
}

func firstInstalled() (choice, error) {
	for _, d := range supported.All {
		if _, err := exec.LookPath(d.Programs[0]); err == nil {
			return choice{d, d.Programs[0]}, nil
		}
	}
	return choice{}, errors.New("no agent that Sayso knows is in PATH: install one, or give the path of its program")
}

// chooseAgent takes the agent's name from the front of args, if it is there.
func chooseAgent(args []string, preferred string, byAgent bool) (choice, []string, error) {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		agent, err := choose(action.ProgramName(filepath.ToSlash(args[0])))
		isPath := filepath.Base(args[0]) != args[0]
		switch {
		case err != nil && strings.ContainsAny(args[0], " \n"): // a prompt
		case err != nil:
			return agent, nil, err
		case isPath && byAgent:
			return agent, nil, fmt.Errorf("an agent may not choose the program that is started: give the name %s in place of a path", agent.ID)
		case isPath:
			agent.program = args[0]
			return agent, args[1:], nil
		default:
			return agent, args[1:], nil
		}
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if preferred == "" {
		agent, err := firstInstalled()
		return agent, args, err
	}
	agent, err := choose(preferred)
	return agent, args, err
}
