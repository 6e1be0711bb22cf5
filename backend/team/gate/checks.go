package gate

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/internal/job"
	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/text/mask"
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
		err = r.options.Agent.prepare(r.options.Home, r.repo.Worktree, command)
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
