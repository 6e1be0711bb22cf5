// Package job runs a repository's shell commands, and leaves none of their processes behind.
package job

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// grace is how long a command has to end by itself, once it was asked to.
const grace = 3 * time.Second

// Run runs shell text in dir with no input, until it ends or ctx does. Env adds to this process's environment.
func Run(ctx context.Context, dir, text string, env []string, output io.Writer) error {
	shell := "bash"
	if _, err := exec.LookPath(shell); err != nil {
		shell = "sh"
	}
	cmd := exec.CommandContext(ctx, shell, "-c", text)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, append(os.Environ(), env...), output, output, grace
	// A child that keeps the output open says nothing about the command's own result.
	if err := runTree(cmd); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}
