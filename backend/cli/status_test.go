//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

func TestStatus(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	says := func(lines ...string) {
		t.Helper()
		got := m.Sayso("status")
		for _, line := range lines {
			if !strings.Contains(got, line) {
				t.Errorf("%q is not in:\n%s", line, got)
			}
		}
	}
	says("Not protected: no agent is set up.", "sayso setup", "The inbox is closed")

	m.Sayso("setup", "--yes", "--agent", "claude")
	m.Sayso("config", "set", "undo.max_megabytes", "1")
	m.Write("data.bin", strings.Repeat("x", 100<<10))
	m.StartDaemon()
	agent := m.Agent("s")
	agent.Bash("go test ./...").Expect(policy.Allow)
	agent.Bash("sayso status").Expect(policy.Allow)
	says("Protected: Claude Code. The preset is autonomous", "Nothing is waiting.", "in ~/app: data.bin (100.0 KB)")

	agent.Bash("git push origin main")
	m.WaitForAsks(1)
	says("1 ask", "main on origin, in app")
	if got := gjson.Get(m.Sayso("status", "--json"), "[protected,waiting.0.asks,too_large_for_undo.0.files.0.path]").Raw; got != `[true,1,"data.bin"]` {
		t.Errorf("got %s", got)
	}

	m.Sayso("config", "set", "approvals", "yolo")
	says("Not protected: the mode is yolo.")
	testkit.Check(t, os.Remove(filepath.Join(string(m.Home), ".claude", "settings.json")))
	says("Not protected: the hook for Claude Code is off.", "sayso doctor")
}
