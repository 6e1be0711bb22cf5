package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"sayso/test/testkit"
)

// TestScripts runs each file in testdata/script with $HOME at $WORK/home.
func TestScripts(t *testing.T) {
	programs := filepath.Dir(testkit.Program(t, "sayso"))
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/script",
		Setup: func(env *testscript.Env) error { return setUpHome(env, programs) },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo": makeRepository,
		},
	})
}

func setUpHome(env *testscript.Env, programs string) error {
	home := filepath.Join(env.WorkDir, "home")
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "USER": "dev",
		"PATH":                programs + string(os.PathListSeparator) + env.Getenv("PATH"),
		"GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME":     "dev", "GIT_AUTHOR_EMAIL": "dev@example.com",
		"GIT_COMMITTER_NAME": "dev", "GIT_COMMITTER_EMAIL": "dev@example.com",
		// No script may reach the keychain of the person who runs the tests.
		"DBUS_SESSION_BUS_ADDRESS": "disabled:",
	} {
		env.Setenv(name, value)
	}
	return os.MkdirAll(home, 0o700)
}

// makeRepository is "repo DIR". It commits the files in DIR to main, pushes
// them to a bare origin, and changes into DIR.
func makeRepository(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: repo DIR")
	}
	dir := ts.MkAbs(args[0])
	origin := filepath.Join(ts.Getenv("WORK"), "remotes", filepath.Base(dir)+".git")
	ts.Check(os.MkdirAll(dir, 0o700))
	ts.Check(ts.Chdir(dir))
	for _, command := range [][]string{
		{"init", "-q", "--bare", "-b", "main", origin},
		{"init", "-q", "-b", "main"},
		{"add", "."},
		{"commit", "-q", "--allow-empty", "-m", "Start"},
		{"remote", "add", "origin", origin},
		{"push", "-q", "-u", "origin", "main"},
		{"remote", "set-head", "origin", "main"},
	} {
		ts.Check(ts.Exec("git", command...))
	}
}
