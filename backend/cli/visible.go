package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"sayso/backend/inbox/ipc"
	"sayso/backend/text/display"
)

// visibleRepository is the one repository whose past calls the caller may read, or "" for the person, who may read all.
func (s *session) visibleRepository(cmd *cobra.Command) (string, error) {
	own, isAgent := ipc.OwnRepositories(s.home, os.Getpid())
	switch {
	case !isAgent:
		return "", nil
	case len(own) == 0:
		return "", errors.New("an agent may read only the calls of its own repository, and no hook has said which that is: ask the person")
	}
	repository := own[len(own)-1]
	if here, err := s.currentRepository(); err == nil && slices.Contains(own, here) {
		repository = here
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "This command runs below an agent, so it shows only %s.\n", display.Line(repository))
	return repository, nil
}
