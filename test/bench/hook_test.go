package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/text/words"
	"sayso/test/testkit"
	"sayso/test/testkit/fixture"
)

var (
	traffic = flag.String("traffic", "", `a JSON Lines file of {"command": …} to time, in place of the harmless test cases`)
	calls   = flag.Int("calls", 2000, "how many calls each program gets")
	peers   []string
)

func init() {
	flag.Func("peer", "the command line of another hook for Claude Code; may be repeated", func(command string) error {
		peers = append(peers, command)
		return nil
	})
}

func commands(b *testing.B) []string {
	var all []string
	if *traffic == "" {
		_, cases := fixture.ReadCases(b, "../../backend/engine/testdata/cases/autonomous.txt")
		for _, c := range cases {
			if c.Want == "allow" && c.Call[0] != '@' {
				all = append(all, c.Call)
			}
		}
		return all
	}
	text, err := os.ReadFile(*traffic)
	testkit.Check(b, err)
	for line := range bytes.Lines(text) {
		var row struct{ Command string }
		testkit.Check(b, json.Unmarshal(line, &row))
		all = append(all, row.Command)
	}
	return all
}

// contender is one program and its times.
type contender struct {
	name       string
	argv       []string
	all, light []time.Duration
}

func (c *contender) time(b *testing.B, home *fixture.Home, payload string, light bool) {
	input, feed, err := os.Pipe()
	testkit.Check(b, err)
	defer input.Close()
	go func() {
		feed.WriteString(payload)
		feed.Close()
	}()
	hook := exec.Command(c.argv[0], c.argv[1:]...)
	hook.Dir, hook.Stdin, hook.Env = home.App, input, []string{"HOME=" + home.Dir, "USER=dev", "PATH=" + os.Getenv("PATH")}
	start := time.Now()
	_, err = hook.Output()
	took := time.Since(start)
	if hook.ProcessState == nil {
		b.Fatal(err)
	}
	if c.all = append(c.all, took); light {
		c.light = append(c.light, took)
	}
}

// race gives each program the same calls in turn, so that load falls on all alike.
func race(b *testing.B, home *fixture.Home) {
	field := []*contender{
		{name: "empty Go program", argv: []string{baseline(b, "empty")}},
		{name: "sayso-hook", argv: []string{shipped(b, "sayso-hook"), "claude"}},
	}
	for _, peer := range peers {
		argv, err := words.Split(peer)
		testkit.Check(b, err)
		field = append(field, &contender{name: filepath.Base(argv[0]), argv: argv})
	}
	all := commands(b)
	texts, light := make([]string, *calls), make([]bool, *calls)
	for i := range texts {
		call := home.Call(all[i*max(1, len(all) / *calls)%len(all)])
		texts[i], light[i] = call.Text(), !engine.New(home.Env()).Judge(call).Workspace.DugDeep()
	}
	for _, c := range field {
		program, err := exec.LookPath(c.argv[0])
		testkit.Check(b, err)
		dropCachedPages(b, program)
	}
	for i, text := range texts {
		payload, _ := json.Marshal(map[string]any{
			"session_id": "5f0c1f0e-6f6b-4a57-9a55-0d3c5a1b7e21", "transcript_path": home.Dir + "/.claude/projects/app/session.jsonl", "cwd": home.App,
			"permission_mode": "default", "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": map[string]string{"command": text}, "tool_use_id": "toolu_01",
		})
		for turn := range field {
			field[(i+turn)%len(field)].time(b, home, string(payload), light[i])
		}
	}
	base := quantile(field[0].all, 0.5)
	fmt.Printf("\n%d calls, %d of which need neither git nor a walk (light)\n%-18s %10s %8s %16s %14s\n",
		*calls, len(field[0].light), "", "median ms", "× empty", "light p99 ×", "all p99 ×")
	for _, c := range field {
		median := quantile(c.all, 0.5)
		fmt.Printf("%-18s %10.3f %8.2f %15.2f %13.2f\n", c.name, median, median/base, quantile(c.light, 0.99)/base, quantile(c.all, 0.99)/base)
	}
	b.ReportMetric(quantile(field[1].all, 0.5)/base, "×empty")
	b.ReportMetric(0, "ns/op")
}

// setUpHome has the files that sayso setup leaves.
func setUpHome(b *testing.B) *fixture.Home {
	home := fixture.New(b)
	home.Run(words.Join([]string{shipped(b, "sayso"), "setup", "--yes", "--agent", "claude", "--preset", policy.DefaultPreset}))
	return home
}

func BenchmarkHook(b *testing.B) { race(b, setUpHome(b)) }

// BenchmarkLargeHome has a repository of 200,000 files, 1,000 rules and 1,000 saved actions.
func BenchmarkLargeHome(b *testing.B) {
	home := setUpHome(b)
	home.Run(`for d in {1..2000}; do mkdir -p lib/d$d; touch lib/d$d/f{1..100}.js; done; git add lib; git commit -qm files -- lib`)
	testkit.Check(b, store.Home(home.Dir).UpdatePermissions(func(p *policy.Permissions) error {
		forms := []string{"bash prefix tool# run", "bash exact deploy# --all", "read glob private#/**", "write glob generated#/*.go", "fetch prefix host#.example.com"}
		for i := range 1000 {
			rule, err := policy.ParseRule(strings.ReplaceAll(forms[i%len(forms)], "#", fmt.Sprint(i)), policy.Allow+policy.Decision(i%3), policy.FromUser)
			testkit.Check(b, err)
			p.Rules = append(p.Rules, rule)
		}
		return nil
	}))
	testkit.Check(b, store.Home(home.Dir).UpdateSaved(func(saved []policy.Saved) ([]policy.Saved, error) {
		for i := range 1000 {
			scope := policy.Scope{Name: policy.ScopeCommand, Key: fmt.Sprint("other", i, " run"), Label: "a command"}
			saved = append(saved, policy.Saved{ID: fmt.Sprint("s-", i), Decision: policy.Allow, Kind: policy.KindBash, Scope: scope, Lifetime: policy.Forever})
		}
		return saved, nil
	}))
	race(b, home)
}
