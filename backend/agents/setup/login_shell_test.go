package setup_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"sayso/backend/agents/setup"
	"sayso/test/testkit"
)

func TestAnAppWithoutAShellsPathFindsTheAgents(t *testing.T) {
	home := t.TempDir()
	zsh, err := exec.LookPath("zsh")
	testkit.Check(t, err)
	for name, content := range map[string]string{
		".zshrc":         "printf welcome; export PATH=$HOME/node/bin:$PATH CODEX_HOME=$HOME/moved OTHER=1",
		"node/bin/codex": "",
	} {
		testkit.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700))
		testkit.Check(t, os.WriteFile(filepath.Join(home, name), []byte(content), 0o700))
	}
	for name, value := range map[string]string{"HOME": home, "ZDOTDIR": home, "PATH": "/usr/bin:/bin", "CODEX_HOME": "", "OTHER": ""} {
		t.Setenv(name, value)
	}
	setup.AdoptLoginShell(zsh)
	if found, _ := exec.LookPath("codex"); found != home+"/node/bin/codex" || os.Getenv("CODEX_HOME") != home+"/moved" || os.Getenv("OTHER") != "" {
		t.Errorf("codex is %q, in %q", found, os.Getenv("CODEX_HOME"))
	}
}
