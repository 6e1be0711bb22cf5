package ipc

import (
	"fmt"

	"sayso/backend/analysis/workspace"
	"sayso/backend/internal/process"
	"sayso/backend/store"
)

// CheckPerson returns ErrRefused for a process that is an agent or descends from one.
func CheckPerson(home store.Home, pid int) error {
	ancestry := process.Ancestry(pid)
	if len(ancestry) == 0 {
		return fmt.Errorf("%w: the caller's process cannot be seen from here", ErrRefused)
	}
	if agent, found := home.SeenAgents().Among(ancestry); found {
		return fmt.Errorf("%w: the caller descends from an agent (%s, process %d). If this is a terminal inside an editor, use the Sayso window or a terminal outside the editor",
			ErrRefused, agent.Name(), agent.PID)
	}
	return nil
}

// OwnRepositories lists the repositories in which the agent behind a process was started, the
// latest last. An agent may read what Sayso knows of those, and of no other.
func OwnRepositories(home store.Home, pid int) (repositories []string, isAgent bool) {
	agent, isAgent := home.SeenAgents().Among(process.Ancestry(pid))
	if !isAgent {
		return nil, false
	}
	for _, folder := range home.SeenAgents().Folders(agent.ID) {
		repositories = append(repositories, workspace.New(workspace.Options{Home: string(home), StartDir: folder}).Repository())
	}
	return repositories, true
}
