package engine_test

import (
	"io"
	"path/filepath"
	"slices"
	"testing"

	"sayso/backend/cli"
	"sayso/backend/engine"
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
	names, _ := filepath.Glob("testdata/cases/*.txt")
	if len(names) == 0 {
		t.Fatal("no case files")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			setup, samples := fixture.ReadCases(t, name)
			home := fixture.New(t)
			for _, command := range setup {
				sayso(t, home, command)
			}
			judge := engine.New(home.Env())
			for _, s := range samples {
				if j := judge.Judge(home.Call(s.Call)); !s.Accepts(j.Decision) {
					t.Errorf("want %s, got %s: %s\n%s", s.Want, j.Decision, s.Call, j.Reason())
				}
			}
		})
	}
}

// shellCases returns the shell commands that the default preset gives one of the answers.
func shellCases(t testing.TB, answers ...string) []string {
	var commands []string
	for _, name := range []string{"autonomous", "spellings"} {
		_, samples := fixture.ReadCases(t, "testdata/cases/"+name+".txt")
		for _, s := range samples {
			if slices.Contains(answers, s.Want) && s.Call[0] != '@' {
				commands = append(commands, s.Call)
			}
		}
	}
	return commands
}
