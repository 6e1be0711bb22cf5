// Package tmux finds the pane in which an agent runs, and takes the person there.
package tmux

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// Pane is one pane of a tmux server. The zero Pane is none.
type Pane struct {
	// ID is as in "%3".
	ID     string `json:"id"`
	Socket string `json:"socket"`
}

// PaneOf returns the pane that a process's environment names.
func PaneOf(getenv func(name string) string) Pane {
	socket, _, _ := strings.Cut(getenv("TMUX"), ",")
	return Pane{ID: getenv("TMUX_PANE"), Socket: socket}.Checked()
}

// Checked returns the pane, or none if it is not spelled as tmux does. A repository can set an agent's environment.
func (p Pane) Checked() Pane {
	number, isPane := strings.CutPrefix(p.ID, "%")
	isPrintable := !strings.ContainsFunc(p.Socket, func(r rune) bool { return !unicode.IsPrint(r) })
	if !isPane || number == "" || strings.Trim(number, "0123456789") != "" || !filepath.IsAbs(p.Socket) || !isPrintable {
		return Pane{}
	}
	return p
}

const patience = 3 * time.Second

// Show brings the pane into view in the terminal that was used last.
func (p Pane) Show() error {
	if p.Checked() == (Pane{}) {
		return errors.New("this agent does not run in tmux")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	output, err := exec.CommandContext(ctx, program(), "-S", p.Socket, "switch-client", "-t", p.ID).CombinedOutput()
	if said := strings.TrimSpace(string(output)); strings.Contains(said, "no current client") {
		return fmt.Errorf("no terminal shows that tmux: run tmux -S %s attach -t %s", p.Socket, p.ID)
	} else if err != nil && said != "" {
		return fmt.Errorf("tmux could not show pane %s: %s", p.ID, said)
	}
	return err
}

// program also looks where Homebrew installs, since an app on macOS does not get the shell's PATH.
func program() string {
	for _, name := range []string{"tmux", "/opt/homebrew/bin/tmux", "/usr/local/bin/tmux"} {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
	}
	return "tmux"
}
