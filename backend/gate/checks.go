package gate

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/job"
	"sayso/backend/mask"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
)

const (
	changedVariable = "SAYSO_CHANGED_FILES"
	// maxVariable is just under what Linux takes for one variable.
	maxVariable = 128<<10 - 64
)

// checkRunner runs the checks of the base in the branch's worktree.
type checkRunner struct {
	*branch
	options    Options
	changes    []*change
	config     team.Config
	configText []byte
}

func (r *checkRunner) run(ctx context.Context, command string) Result {
	result := newResult(KindCheck, command)
	r.options.Starting(command)
	env, err := r.environment()
	if err == nil {
		err = r.permit(command)
	}
	var output job.Tail
	if err == nil {
		result.Scope, err = r.scoped(ctx, command, func(text string) error { return job.Run(ctx, r.repo.Worktree, text, env, &output) })
	}
	if err != nil {
		result.Output = mask.Text(strings.TrimSpace(colours.ReplaceAllString(output.String(), "")))
		result.add(Violation{Rule: string(KindCheck), File: team.ConfigPath, Line: r.lineOf(command), Message: "the check failed: " + err.Error()})
		result.add(r.placesIn(result.Output)...)
	}
	return result
}

// permit keeps the gate from running for an agent what the agent may not run itself.
func (r *checkRunner) permit(command string) error {
	if r.options.Agent == nil {
		return nil
	}
	env := engine.NewEnv(r.options.Home)
	env.Launch = *r.options.Agent
	j := engine.New(env).Judge(&action.Call{
		Tool: engine.ToolBash, Dir: r.repo.Worktree, Requests: []action.Request{{Op: action.OpShell, Target: command}},
	})
	// In auto the sandbox bounds what is allowed, and in off the agent's own prompt does. Neither is around an MCP server.
	unbounded := r.options.Unconfined && (j.Policy.Mode == policy.ModeAuto || j.Policy.Mode == policy.ModeOff)
	if unbounded && !slices.Contains(j.Policy.Checks, command) {
		return fmt.Errorf("it was not run, since in %s mode this tool runs only the checks that the person accepted with `sayso trust`. Run `sayso gate` as a command", j.Policy.Mode)
	}
	if j.Decision > policy.Allow {
		return fmt.Errorf("it was not run, since an agent may not run it unasked. %s The person can run the gate, or accept the checks with `sayso trust`", j.Reason())
	}
	return nil
}

func (r *checkRunner) environment() ([]string, error) {
	paths := make([]string, len(r.changes))
	for i, c := range r.changes {
		// One path must not pass for two.
		if paths[i] = c.path; strings.ContainsAny(c.path, "\r\n") {
			paths[i] = strconv.Quote(c.path)
		}
	}
	list := strings.Join(paths, "\n")
	if len(list) <= maxVariable {
		return []string{changedVariable + "=" + list}, nil
	}
	// A check would pass the files that a shortened list leaves out.
	if users, _ := r.git("grep", "--files-with-matches", "--fixed-strings", changedVariable, r.base.commit); users != "" {
		return nil, errors.New("the changed paths do not fit in " + changedVariable + ": split the branch")
	}
	return nil, nil
}

func (r *checkRunner) lineOf(command string) int {
	index := slices.Index(r.config.Checks, command)
	return store.LineAt(r.configText, gjson.GetBytes(r.configText, "checks."+strconv.Itoa(index)).Index)
}

var (
	colours = regexp.MustCompile(`\x1b\[[0-9;]*[mK]|\r`)
	// compilerLine is how compilers, linters and test runners name a place.
	compilerLine = regexp.MustCompile(`(?m)^\s*([^\s:]+):(\d+)(?::\d+)?:\s+(.+)$`)
)

// placesIn finds the lines of the worktree that a check's output complains about.
func (r *checkRunner) placesIn(output string) []Violation {
	var found []Violation
	for _, match := range compilerLine.FindAllStringSubmatch(output, -1) {
		file := strings.TrimPrefix(strings.TrimPrefix(filepath.ToSlash(match[1]), r.repo.Worktree+"/"), "./")
		number, err := strconv.Atoi(match[2])
		if err == nil && filepath.IsLocal(file) && exists(filepath.Join(r.repo.Worktree, file)) {
			found = append(found, Violation{Rule: string(KindCheck), File: file, Line: number, Message: match[3]})
		}
	}
	return found
}
