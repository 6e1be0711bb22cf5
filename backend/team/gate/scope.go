package gate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/team"
	"sayso/backend/team/gate/deps"
	"sayso/backend/text/display"
	"sayso/backend/text/words"
)

const (
	graphFolder = "graphify-out/"
	graphFile   = graphFolder + "graph.json"
	// graphDepth replaces graphify's own 2, which misses a test that is three calls away.
	graphDepth = "1000"
	// maxMapped is where asking about each file would take longer than it saves.
	maxMapped = 100
	// noTestsCollected is an exit status of pytest.
	noTestsCollected = 5
)

var (
	pytestFile = regexp.MustCompile(`(^|/)(test_[^/]*|[^/]*_test)\.py$`)
	// affectedLine is as in "- test_total() [calls] tests/test_cart.py:L3".
	affectedLine = regexp.MustCompile(`(?m)^- .*? \[\w+\] (.+?)(?::L[\d-]+)?\r?$`)
)

// scoped runs a check, narrowed where it can be. For one of pytest it returns a note on its scope.
func (r *checkRunner) scoped(ctx context.Context, command string, run func(string) error) (scope string, err error) {
	args, isPytest := pytestArgs(command)
	if !isPytest || r.config.ScopedChecks != team.Infer {
		return "", run(command)
	}
	tests, err := r.affectedTests(ctx, args)
	if err != nil {
		return "in full: " + err.Error(), run(command)
	}
	err = run(strings.TrimSpace(command) + " " + words.Join(tests))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == noTestsCollected {
		return "in full: the check selects no test in the files that the changes reach", run(command)
	}
	return "narrowed to " + display.Count(len(tests), "test file"), err
}

// pytestArgs returns the arguments of a command that does nothing but run pytest.
func pytestArgs(command string) ([]string, bool) {
	argv, err := words.Split(command)
	start := slices.IndexFunc(argv, func(word string) bool { return action.ProgramName(word) == "pytest" || word == "py.test" })
	if err != nil || start < 0 || strings.ContainsAny(command, "#;&") {
		return nil, false
	}
	byRunner := start > 1 && slices.Contains([]string{"uv", "poetry", "pdm", "hatch", "pipenv", "rye"}, argv[0]) && argv[1] == "run"
	byPython := start > 1 && strings.HasPrefix(action.ProgramName(argv[0]), "py") && argv[start-1] == "-m"
	return argv[start+1:], start == 0 || byRunner || byPython
}

// namesPaths takes the value of an option that it does not know for a path.
func namesPaths(args []string) bool {
	valued := []string{"-k", "-m", "-n", "-p", "-o", "-r", "-W", "--tb", "--maxfail", "--durations", "--timeout", "--color", "--junitxml", "--dist"}
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") && (i == 0 || !slices.Contains(valued, args[i-1])) {
			return true
		}
	}
	return false
}

// affectedTests lists the test files that the changes can reach. Its error says why all must run.
func (r *checkRunner) affectedTests(ctx context.Context, args []string) ([]string, error) {
	graph := r.graph()
	switch {
	case namesPaths(args):
		return nil, errors.New("the check names paths itself")
	case slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--cov-fail-under") }):
		return nil, errors.New("the check measures the coverage of all tests")
	case r.onBase():
		return nil, errors.New("this is the base branch")
	case graph == "":
		return nil, errors.New("the repository has no " + graphFile)
	case len(r.changes) > maxMapped:
		return nil, fmt.Errorf("more than %d files changed", maxMapped)
	}
	var reached []string
	for _, c := range r.changes {
		if bearsOnEveryTest(c.path) || bearsOnEveryTest(c.oldPath) {
			return nil, fmt.Errorf("%s changed", c.path)
		}
	}
	for _, c := range r.changes {
		tests, err := r.reachedFrom(ctx, graph, c)
		if err != nil {
			return nil, err
		}
		reached = append(reached, tests...)
	}
	reached = slices.DeleteFunc(reached, func(file string) bool { return !exists(filepath.Join(r.repo.Worktree, file)) })
	slices.Sort(reached)
	switch {
	case len(reached) == 0:
		return nil, errors.New("the changes reach no test")
	case slices.ContainsFunc(reached, func(file string) bool { return strings.ContainsAny(file, "[:") || strings.ContainsAny(file[:1], "-@") }):
		return nil, errors.New("pytest would misread the name of a test file")
	}
	return slices.Compact(reached), nil
}

// graph finds the graph, which git often ignores, so that only the main worktree has it.
func (r *checkRunner) graph() string {
	for _, worktree := range []string{r.repo.Worktree, r.repo.Main()} {
		if file := filepath.Join(worktree, graphFile); exists(file) {
			return file
		}
	}
	return ""
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// bearsOnEveryTest holds for configuration, lockfiles, the graph itself, and code that runs with no import of it.
func bearsOnEveryTest(file string) bool {
	name := path.Base(file)
	configures := []string{"conftest.py", "__init__.py", "sitecustomize.py", "pytest.ini", ".pytest.ini", "pytest.toml", "tox.ini", "noxfile.py", ".python-version"}
	return slices.Contains(configures, name) || deps.IsManifest(file) || strings.HasPrefix(file, graphFolder) ||
		path.Ext(name) == ".lock" || strings.HasPrefix(name, "pylock.") || strings.Contains(name, "-lock.")
}

func (r *checkRunner) reachedFrom(ctx context.Context, graph string, c *change) ([]string, error) {
	if slices.Contains([]string{".md", ".rst"}, path.Ext(c.path)) && !testFolder.MatchString(c.path) {
		return nil, nil
	}
	graphify := exec.CommandContext(ctx, "graphify", "affected", c.oldPath, "--depth", graphDepth, "--graph", graph)
	graphify.Dir = r.repo.Worktree
	output, err := graphify.Output()
	var tests []string
	for _, match := range affectedLine.FindAllStringSubmatch(string(output), -1) {
		if path.Base(match[1]) == "conftest.py" {
			return nil, fmt.Errorf("%s reaches the fixtures in %s", c.path, match[1])
		}
		if pytestFile.MatchString(match[1]) {
			tests = append(tests, match[1])
		}
	}
	switch {
	case pytestFile.MatchString(c.path):
		// A new test file is not in the graph, and need not be.
		return append(tests, c.path), nil
	case err != nil:
		return nil, fmt.Errorf("graphify could not map %s (%w)", c.path, err)
	case tests == nil:
		return nil, fmt.Errorf("the graph leads from %s to no test", c.path)
	default:
		return tests, nil
	}
}
