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

	"sayso/backend/words"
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

func (l *Launch) command(program string) string {
	return words.Join(slices.Concat([]string{program, Verb, l.Ticket, l.Home, l.StartDir, l.TempDir}, l.AgentDirs, []string{"--"}))
}

// ParseLaunch reads the launcher's arguments, and returns the command that follows them.
func ParseLaunch(args []string) (*Launch, []string, error) {
	const fixed = 4
	end := slices.Index(args, "--")
	if end < fixed || end == len(args)-1 || strings.Trim(args[0], "0123456789abcdef") != "" {
		return nil, nil, errors.New("the hook starts this mode by itself, for commands in auto mode")
	}
	return &Launch{Ticket: args[0], Home: args[1], StartDir: args[2], TempDir: args[3], AgentDirs: args[fixed:end]}, args[end+1:], nil
}

const (
	guardEnd  = ` "$0" "$@"; `
	copyStart = "; false && { :; "
	copyEnd   = "\n\n}; (exit $SAYSO_STATUS)"
)

// InPlace rewrites a command for an agent that starts a bash or zsh for each. A
// guard makes that shell start over inside the sandbox, as the same process with
// the same script, and the second time round it lets the command through. So all
// that the agent does around the command still works, and its own rules read the
// command as it was.
func (l *Launch) InPlace(program, command string) string {
	return `[ "${` + variable + `-}" = ` + l.Ticket + ` ] || exec ` + l.command(program) +
		` "${BASH:-$ZSH_ARGZERO}" -c "${BASH_EXECUTION_STRING:-$ZSH_EXECUTION_STRING}"` + guardEnd + command
}

// InChild rewrites a command for a shell that has to stay outside the sandbox. A
// child shell runs it, and hands back its folder and nothing else, since the outer
// shell would run whatever more it took. A copy that never runs follows, for the
// agent's own rules to read.
func (l *Launch) InChild(program, command string) string {
	script := "{ :; " + command + "\n\n} 7>&-; set -- $?; pwd >&7; exit $1"
	file := words.Join([]string{l.folderFile()})
	return `{ ` + l.command(program) + ` "${BASH:-${ZSH_NAME:-sh}}" -c ` + words.Join([]string{script}) + ` 6<&-; SAYSO_STATUS=$?; ` +
		`IFS= read -r SAYSO_DIR <&6 && [ "$SAYSO_DIR" != "$PWD" ] && cd -- "$SAYSO_DIR"; } 7>` + file + ` 6<` + file + copyStart + command + copyEnd
}

// folderFile carries the child's folder. The launcher removes its name once the outer shell has it open.
func (l *Launch) folderFile() string { return path.Join(l.TempDir, "sayso-"+l.Ticket) }

// Original returns the command that text was rewritten from. An agent can spell
// such text too, so this proves nothing about what the text does.
func Original(text string) (command string, wrapped bool) {
	if strings.HasPrefix(text, `[ "${`+variable) {
		if _, command, wrapped = strings.Cut(text, guardEnd); wrapped {
			return command, true
		}
	}
	if body, ends := strings.CutSuffix(text, copyEnd); ends {
		if _, command, wrapped = strings.Cut(body, copyStart); wrapped {
			return command, true
		}
	}
	return text, false
}

// Exec replaces this process with a command that is held to the bounds. It returns only with an error.
func (l *Launch) Exec(b Bounds, argv []string) error {
	_ = os.Remove(l.folderFile())
	program, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	if b.TempDir != "" {
		err = os.Setenv("TMPDIR", b.TempDir)
	}
	if err := errors.Join(err, os.Setenv(variable, l.Ticket)); err != nil {
		return err
	}
	return confine(b, program, argv)
}
