package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// Verb is the first argument of sayso-hook as the launcher.
const Verb = "sandbox"

// variable holds the ticket in a confined command's environment.
const variable = "SAYSO_SANDBOX"

// Launch is what the hook tells the launcher, which works out the bounds from it.
type Launch struct {
	// Ticket is new for each call, so that no environment can claim to be confined already.
	Ticket                  string
	Home, StartDir, TempDir string
	AgentDirs               []string
}

// NewTicket returns a Launch's ticket.
func NewTicket() string { return fmt.Sprintf("%016x", rand.Uint64()) }

// ParseLaunch reads the launcher's arguments, and returns the command that follows them.
func ParseLaunch(args []string) (*Launch, []string, error) {
	const fixed = 4
	end := slices.Index(args, "--")
	if end < fixed || end == len(args)-1 || strings.Trim(args[0], "0123456789abcdef") != "" {
		return nil, nil, errors.New("the hook starts this mode by itself, for commands in auto mode")
	}
	return &Launch{Ticket: args[0], Home: args[1], StartDir: args[2], TempDir: args[3], AgentDirs: args[fixed:end]}, args[end+1:], nil
}

// folderFile carries a child shell's folder back.
func (l *Launch) folderFile() string { return path.Join(l.TempDir, "sayso-"+l.Ticket) }

// Exec replaces this process with a command that is held to the bounds. It returns only with an error.
func (l *Launch) Exec(b Bounds, argv []string) error {
	_ = os.Remove(l.folderFile())
	program, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	if b.TempDir != "" {
		err = errors.Join(os.Setenv("TMPDIR", b.TempDir), os.Setenv("TMPPREFIX", b.TempDir+"/zsh"))
	}
	if err := errors.Join(err, os.Setenv(variable, l.Ticket)); err != nil {
		return err
	}
	return confine(b, program, argv)
}
