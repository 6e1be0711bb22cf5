//go:build wine

// Package wine_test runs the Windows hook under Wine.
package wine_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

// forwarder is a DLL with no code. Go needs ProcessPrng, which Wine 8 has only under an older name.
const forwarder = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"

func run(t *testing.T, env []string, argv ...string) {
	t.Helper()
	command := exec.Command(argv[0], argv[1:]...)
	command.Env = env
	// Wine's server would keep a pipe open.
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	if err := command.Run(); err != nil {
		output, _ := os.ReadFile(log.Name())
		t.Fatalf("%s: %v\n%s", argv[0], err, output)
	}
}

// newWindows returns the environment of a new Windows, with the hook in C:\ and the cases' home in C:\Users\dev.
func newWindows(t *testing.T) []string {
	home, dir := fixture.New(t), t.TempDir()
	drive := dir + "/prefix/drive_c"
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "WINEPREFIX=" + dir + "/prefix", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe="}
	run(t, env, "mkdir", "-p", dir+"/prefix", dir+"/d/data")
	run(t, env, "wineserver", "--persistent")
	t.Cleanup(func() { run(t, env, "sh", "-c", "wineserver --kill; wineserver --wait") })
	run(t, env, "wine", "wineboot", "--init")
	if err := os.WriteFile(dir+"/forwarder.def", []byte(forwarder), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, env, "x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", drive+"/windows/system32/bcryptprimitives.dll", dir+"/forwarder.def")
	run(t, append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0"), "go", "build", "-o", drive+"/", "sayso/backend/cmd/sayso-hook")
	run(t, env, "cp", "-a", home.Dir, drive+"/users/dev")
	run(t, env, "touch", dir+"/d/data/report.txt")
	run(t, env, "ln", "-s", dir+"/d", dir+"/prefix/dosdevices/d:")
	return env
}

// payload is what Claude Code sends for a case.
func payload(t *testing.T, text string) string {
	tool, input := "Bash", any(map[string]string{"command": text})
	if script, isPowerShell := strings.CutPrefix(text, "PS> "); isPowerShell {
		tool, input = "PowerShell", map[string]string{"command": script}
	} else if name, raw, _ := strings.Cut(text, " "); strings.HasPrefix(name, "@") {
		tool, input = name[1:], json.RawMessage(raw)
	}
	data, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "session", "tool_use_id": "call", "permission_mode": "default",
		"cwd": `C:\Users\dev\app`, "tool_name": tool, "tool_input": input,
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWindowsCases(t *testing.T) {
	env := newWindows(t)
	_, cases := fixture.ReadCases(t, "../../backend/engine/testdata/cases/windows.txt")
	for _, c := range cases {
		hook := exec.Command("wine", `C:\sayso-hook.exe`, "claude", "--home", `C:\Users\dev`)
		hook.Env, hook.Stdin = env, strings.NewReader(payload(t, c.Call))
		output, err := hook.Output()
		reply := gjson.GetBytes(output, "hookSpecificOutput")
		decisions := map[string]policy.Decision{"allow": policy.Allow, "ask": policy.Ask, "deny": policy.Deny}
		if got := decisions[reply.Get("permissionDecision").Str]; err != nil || !c.Accepts(got) {
			t.Errorf("windows.txt:%d: want %s, got %s (%v): %s\n%s", c.Line, c.Want, got, err, c.Call, reply.Get("permissionDecisionReason"))
		}
	}
	t.Logf("%d cases", len(cases))
}
