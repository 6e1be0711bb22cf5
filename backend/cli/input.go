package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sayso/backend/store"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func addYesFlag(cmd *cobra.Command, yes *bool) {
	cmd.Flags().BoolVarP(yes, "yes", "y", false, "do not ask for confirmation")
}

// confirm asks a question unless yes is set, and returns an error for any answer but yes.
func confirm(cmd *cobra.Command, yes bool, question string) error {
	if yes {
		return nil
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s [y/N] ", question)
	answer, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	switch answer = strings.ToLower(strings.TrimSpace(answer)); {
	case answer == "y" || answer == "yes":
		return nil
	case err != nil:
		fmt.Fprintln(cmd.ErrOrStderr())
		return errors.New("nobody answered, so nothing was changed: pass --yes to go ahead")
	default:
		return errors.New("nothing was changed")
	}
}

// readInput returns standard input without its last line break.
func readInput(cmd *cobra.Command) (string, error) {
	data, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), store.MaxFileSize+1))
	if err != nil {
		return "", err
	}
	if len(data) > store.MaxFileSize {
		return "", fmt.Errorf("the input is larger than the limit of %d MiB", store.MaxFileSize>>20)
	}
	text, err := store.Text(data)
	return strings.TrimRight(string(text), "\r\n"), err
}

// readSecret reads a secret from the terminal without showing it, or else from standard input.
func readSecret(cmd *cobra.Command, prompt string) (string, error) {
	if !isTerminal(os.Stdin) {
		secret, err := readInput(cmd)
		return strings.TrimSpace(secret), err
	}
	fmt.Fprint(cmd.ErrOrStderr(), prompt)
	secret, err := term.ReadPassword(int(os.Stdin.Fd()))
	fmt.Fprintln(cmd.ErrOrStderr())
	return strings.TrimSpace(string(secret)), err
}
