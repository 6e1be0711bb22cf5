package engine_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/cli"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/testkit/fixture"
	"sayso/backend/words"
)

type sample struct{ want, call string }

// readCases returns a case file's set-up commands and its cases. testdata/cases/README.md has the format.
func readCases(t testing.TB, name string) (setup []string, samples []sample) {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(string(text), "\n") {
		switch want, call, _ := strings.Cut(line, " "); {
		case want == "$":
			setup = append(setup, call)
		case strings.HasPrefix(line, "    |"):
			samples[len(samples)-1].call += "\n" + line[min(len(line), 6):]
		case line != "" && line[0] != '#':
			samples = append(samples, sample{want, strings.TrimSpace(call)})
		}
	}
	return setup, samples
}

func (s sample) accepts(got policy.Decision) bool {
	return s.want == got.String() || s.want == "stop" && got >= policy.Ask
}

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
			setup, samples := readCases(t, name)
			home := fixture.New(t)
			for _, command := range setup {
				sayso(t, home, command)
			}
			judge := engine.New(home.Env())
			for _, s := range samples {
				if j := judge.Judge(home.Call(s.call)); !s.accepts(j.Decision) {
					t.Errorf("want %s, got %s: %s\n%s", s.want, j.Decision, s.call, j.Reason())
				}
			}
		})
	}
}

// shellCases returns the shell commands that the default preset gives one of the answers.
func shellCases(t testing.TB, answers ...string) []string {
	var commands []string
	for _, name := range []string{"autonomous", "spellings"} {
		_, samples := readCases(t, "testdata/cases/"+name+".txt")
		for _, s := range samples {
			if slices.Contains(answers, s.want) && s.call[0] != '@' {
				commands = append(commands, s.call)
			}
		}
	}
	return commands
}
