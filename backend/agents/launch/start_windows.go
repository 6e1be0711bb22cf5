package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

// start waits for the agent, since Windows cannot replace a process.
func start(program string, args, env []string) (int, error) {
	// cmd.exe would read a profile's text as commands.
	isBatch := slices.Contains([]string{".cmd", ".bat"}, strings.ToLower(filepath.Ext(program)))
	if isBatch && strings.ContainsAny(strings.Join(args, ""), "\"%&<>^|\n") {
		return 0, fmt.Errorf("%s is a batch file, which cannot take these arguments safely: give the path of the agent's own .exe", program)
	}
	// Ctrl+C is the agent's to handle.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	agent := exec.Command(program, args...)
	agent.Env, agent.Stdin, agent.Stdout, agent.Stderr = env, os.Stdin, os.Stdout, os.Stderr
	err := agent.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}
