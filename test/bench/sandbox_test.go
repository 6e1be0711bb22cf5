//go:build linux || darwin

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"sayso/backend/protect/sandbox"
	"sayso/backend/text/words"
	"sayso/test/testkit"
)

// BenchmarkSandbox reports what the sandbox adds to a command, in a home of about 80 entries.
// Beside it stands what no launcher in Go can do without: its own start, and a second one of the shell.
func BenchmarkSandbox(b *testing.B) {
	// Around a home in /tmp, the sandbox would have to grant each of that folder's entries.
	cache, err := filepath.Abs("../../build/cache")
	testkit.Check(b, err)
	b.Setenv("GOTMPDIR", cache)
	home := setUpHome(b)
	home.Run(`mkdir ~/.tool{1..60}`)
	confined := func(form sandbox.Form) string {
		launch := sandbox.Launch{Ticket: sandbox.NewTicket(), Home: home.Dir, StartDir: home.App, TempDir: os.TempDir(), AgentDirs: []string{home.Dir + "/.claude/plans"}}
		text, err := launch.Rewrite(form, shipped(b, "sayso-hook"), ":")
		testkit.Check(b, err)
		return text
	}
	field := []struct {
		name, text string
		times      []time.Duration
	}{
		{name: "bash alone", text: ":"},
		{name: "a second bash", text: `exec "$BASH" -c :`},
		{name: "that through an empty launcher", text: `exec ` + words.Join([]string{baseline(b, "relay")}) + ` "$BASH" -c :`},
		{name: "the sandbox in place", text: confined(sandbox.InPlace)},
		{name: "the sandbox in a child", text: confined(sandbox.InChild)},
	}
	for range *calls {
		for i := range field {
			shell := exec.Command("bash", "-c", field[i].text)
			shell.Dir, shell.Env = home.App, []string{"HOME=" + home.Dir, "SHELL=" + shell.Path, "PATH=" + os.Getenv("PATH")}
			start := time.Now()
			testkit.Check(b, shell.Run())
			field[i].times = append(field[i].times, time.Since(start))
		}
	}
	base := quantile(field[0].times, 0.5)
	fmt.Printf("\n%-30s %10s %9s %7s\n", "", "median ms", "added ms", "× bash")
	for _, c := range field {
		median := quantile(c.times, 0.5)
		fmt.Printf("%-30s %10.2f %9.2f %7.2f\n", c.name, median, median-base, median/base)
	}
	b.ReportMetric(0, "ns/op")
}
