package tmux

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestOnlyWhatTmuxWouldSetNamesAPane(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "default")
	for _, test := range []struct {
		server, pane string
		want         Pane
	}{
		{socket + ",812,0", "%12", Pane{"%12", socket}},
		{"", "%12", Pane{}},
		{socket + ",812,0", "", Pane{}},
		{socket + ",812,0", "%1 ; kill-server", Pane{}},
		{"-L,812,0", "%1", Pane{}},
		{socket + "\x1b[2J,812,0", "%1", Pane{}},
	} {
		env := map[string]string{"TMUX": test.server, "TMUX_PANE": test.pane}
		if got := PaneOf(func(name string) string { return env[name] }); got != test.want {
			t.Errorf("%q: got %q", env, got)
		}
	}
}

func TestShowSwitchesToThePaneOrSaysHowToAttach(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no tmux")
	}
	dir := t.TempDir()
	standIn := "#!/bin/sh\n[ \"$*\" = \"-S " + dir + "/attached switch-client -t %3\" ] || { echo 'no current client' >&2; exit 1; }\n"
	if err := os.WriteFile(dir+"/tmux", []byte(standIn), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	if err := (Pane{"%3", dir + "/attached"}).Show(); err != nil {
		t.Error(err)
	}
	if err := (Pane{"%3", dir + "/detached"}).Show(); err == nil || !strings.Contains(err.Error(), "attach -t %3") {
		t.Errorf("got %v", err)
	}
}
