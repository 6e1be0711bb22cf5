package engine_test

import (
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/analysis/workspace"
	"sayso/backend/cli"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/text/words"
	"sayso/test/testkit/fixture"
)

func sayso(t *testing.T, home *fixture.Home, command string) {
	t.Helper()
	t.Setenv("HOME", home.Dir)
	t.Chdir(home.App)
	argv, err := words.Split(command)
	if err != nil {
		t.Fatal(err)
	}
	root := cli.NewRoot()
	root.SetArgs(argv[1:])
	root.SetOut(io.Discard)
	if err := root.Execute(); err != nil {
		t.Fatalf("%s: %v", command, err)
	}
}

func TestCases(t *testing.T) {
	names, judged, covered := fixture.CaseFiles(t, ".."), 0, coverage{}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			judged++
			setup, samples := fixture.ReadCases(t, name)
			home := fixture.New(t)
			for _, command := range setup {
				sayso(t, home, command)
			}
			judge := engine.New(home.Env())
			for _, s := range samples {
				caseJudge, home := judge, home
				if slices.Contains(s.Environment, "GOOS=windows") {
					home = home.OnWindows(t)
				} else if slices.Contains(s.Environment, "GOOS=darwin") {
					home = home.OnMacOS()
				}
				if s.Environment != nil {
					caseJudge = engine.New(exporting(home.Env(), s.Environment))
				}
				j := caseJudge.Judge(home.Call(s.Call))
				covered.add(j)
				if !s.Accepts(j.Decision) {
					t.Errorf("%s:%d: want %s, got %s: %s\n%s", name, s.Line, s.Want, j.Decision, s.Call, j.Reason())
				}
			}
		})
	}
	// With only some of the files, as under -run, there is nothing to conclude.
	if judged == len(names) {
		t.Run("every entry and row has a case", covered.check)
	}
}

// exporting returns the environment of an agent that has these variables, each as NAME=VALUE.
func exporting(env engine.Env, variables []string) engine.Env {
	values := map[string]string{}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		switch values[name] = value; name {
		case "TMPDIR":
			env.TempDir = value
		case "USER":
			env.User = value
		case "SHELL":
			env.Platform.Shell = value
		case "GOOS":
			env.Platform.System = workspace.System(value)
		}
	}
	env.Getenv = func(name string) string { return values[name] }
	env.Environ = func() []string { return variables }
	return env
}

func TestCasesDoNotSeeTheRealMachine(t *testing.T) {
	outside, err := os.MkdirTemp("", "sayso") //nolint:usetesting // The fixture shows the cases what lies in the test's own folder.
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(outside)
	if err := os.WriteFile(outside+"/push.sh", []byte("git push --force"), 0o600); err != nil {
		t.Fatal(err)
	}
	j := fixture.New(t).Judge("sh " + outside + "/push.sh")
	if j.Decision == policy.Deny || j.Workspace.Exists(outside) {
		t.Errorf("%s was seen: %s", outside, j.Reason())
	}
}

// shellCases returns a third of the shell commands that the default preset gives one of the answers.
// They are picked by their text, so a new case does not change which others are picked.
func shellCases(t testing.TB, answers ...string) []string {
	var commands []string
	for _, name := range fixture.CaseFiles(t, "..") {
		setup, samples := fixture.ReadCases(t, name)
		for _, s := range samples {
			picked := crc32.ChecksumIEEE([]byte(s.Call))%3 == 0
			if picked && setup == nil && s.Environment == nil && slices.Contains(answers, s.Want) && s.Call[0] != '@' && !strings.HasPrefix(s.Call, "PS> ") {
				commands = append(commands, s.Call)
			}
		}
	}
	return commands
}
