package doctor

import (
	"context"
	"fmt"
	"slices"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/analysis/workspace"
)

// checkSwitches looks for the settings that keep the agent from running the hook.
func (e *exam) checkSwitches(context.Context) []Check {
	var checks []Check
	for _, s := range e.descriptor.Checkup.OffSwitches {
		if e.managed != nil && !s.StopsManaged {
			continue
		}
		for _, file := range e.filesOf(s) {
			if s.IsSetIn(file) {
				text := fmt.Sprintf("%s switches the hook off: %s is %v.", file, s.Key, s.Value)
				checks = append(checks, Check{"switch:" + file + ":" + s.Key, Problem, text, "Remove that setting."})
			}
		}
	}
	return checks
}

func (e *exam) filesOf(s kit.OffSwitch) []string {
	var files []string
	add := func(dir string, globs []string) {
		if dir == "" {
			return
		}
		for _, file := range agent.FilesIn(dir, globs) {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	system := e.Machine
	system.Managed = true
	add(e.Machine.Dir(e.descriptor), s.Personal)
	add(system.Dir(e.descriptor), s.System)
	add(e.Dir, s.Project)
	add(workspace.New(workspace.Options{Home: string(e.Machine.Home), StartDir: e.dir()}).Worktree(), s.Project)
	return files
}
