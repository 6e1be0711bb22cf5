package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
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
	small   = flag.Bool("small-pages", false, "time the programs as on a Linux that caches none in huge pages")
	shell   = flag.String("shell", "bash", "the person's login shell")
	peers   []string
)

func init() {
	flag.Func("peer", "the command line of another hook for Claude Code; may be repeated", func(command string) error {
		peers = append(peers, command)
		return nil
	})
}

// commands returns the traffic file's, or else the harmless test cases.
func commands(b *testing.B) []string {
	if *traffic != "" {
		return trafficCommands(b)
	}
	var all []string
	_, cases := fixture.ReadCases(b, "../../backend/engine/testdata/cases/autonomous.txt")
	for _, c := range cases {
		if c.Want == "allow" && c.Call[0] != '@' {
			all = append(all, c.Call)
		}
	}
	return all
}

func trafficCommands(b *testing.B) (all []string) {
	text, err := os.ReadFile(*traffic)
	testkit.Check(b, err)
	for line := range bytes.Lines(text) {
		var row struct{ Tool, Command string }
		if testkit.Check(b, json.Unmarshal(line, &row)); row.Tool == "PowerShell" {
			row.Command = "PS> " + row.Command
		}
		all = append(all, row.Command)
	}
	return all
}

// staysInFixture reports whether the real hook can be given a call. It has no stand-in machine, and
// would walk through a real folder that the call names, or copy a real file for undo.
func staysInFixture(home *fixture.Home, j *engine.Judgement) bool {
	return !slices.ContainsFunc(j.Actions, func(a *action.Action) bool {
		if a.Kind != action.Write && a.Tree == nil || action.Within(home.Dir, a.Path) || a.Path == os.DevNull {
			return false
		}
		_, err := os.Lstat(a.Path)
		return err == nil
	})
}

// payload is what Claude Code sends before a call.
func payload(home, dir, tool string, input map[string]string) []byte {
	text, _ := json.Marshal(map[string]any{
		"session_id": "5f0c1f0e-6f6b-4a57-9a55-0d3c5a1b7e21", "transcript_path": home + "/.claude/projects/app/session.jsonl",
		"cwd": dir, "permission_mode": "default", "hook_event_name": "PreToolUse",
		"tool_name": tool, "tool_input": input, "tool_use_id": "toolu_01",
	})
	return text
}

// run is one start of a hook.
type run struct {
	took     time.Duration
	decision string
	state    *os.ProcessState
}

// feed times a hook that reads a payload from a pipe, as it does from an agent.
func feed(b *testing.B, hook *exec.Cmd, payload []byte, started func()) run {
	input, pipe, err := os.Pipe()
	testkit.Check(b, err)
	defer input.Close()
	go func() {
		pipe.Write(payload)
		pipe.Close()
	}()
	var output bytes.Buffer
	hook.Stdin, hook.Stdout = input, &output
	start := time.Now()
	testkit.Check(b, hook.Start())
	started()
	_ = hook.Wait() // Some hooks refuse a call by their exit status.
	took := time.Since(start)
	return run{took, gjson.Get(output.String(), "hookSpecificOutput.permissionDecision").Str, hook.ProcessState}
}

// runIn gives a shell tool's call to a hook in the fixture's repository.
func runIn(b *testing.B, home *fixture.Home, argv []string, call *action.Call) run {
	hook := exec.Command(argv[0], argv[1:]...)
	hook.Dir, hook.Env = home.App, []string{"HOME=" + home.Dir, "USER=dev", "SHELL=/bin/" + *shell, "PATH=" + os.Getenv("PATH")}
	return feed(b, hook, payload(home.Dir, home.App, call.Tool, map[string]string{"command": call.Text()}), func() {})
}

// contender is one program and its times.
type contender struct {
	name            string
	argv            []string
	all, light, cpu []time.Duration
	faults          []int64
}

func (c *contender) note(r run, light bool) {
	c.all = append(c.all, r.took)
	c.cpu = append(c.cpu, r.state.UserTime()+r.state.SystemTime())
	c.faults = append(c.faults, pageFaults(r.state))
	if light {
		c.light = append(c.light, r.took)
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
	var given []*action.Call
	var light []bool
	for i := range *calls {
		call := home.Call(all[i*max(1, len(all) / *calls)%len(all)])
		if j := engine.New(home.Env()).Judge(call); staysInFixture(home, j) {
			given, light = append(given, call), append(light, !j.Workspace.DugDeep())
		}
	}
	if *small {
		forbidHugePages(b)
	}
	for _, c := range field {
		program, err := exec.LookPath(c.argv[0])
		testkit.Check(b, err)
		dropCachedPages(b, program)
	}
	for i, call := range given {
		for turn := range field {
			c := field[(i+turn)%len(field)]
			c.note(runIn(b, home, c.argv, call), light[i])
		}
	}
	base := quantile(field[0].all, 0.5)
	fmt.Printf("\n%d calls, %d of which need neither git nor a walk (light)\n%-18s %10s %8s %15s %13s %8s %12s\n",
		len(given), len(field[0].light), "", "median ms", "× empty", "light p99 ×", "all p99 ×", "CPU ×", "page faults")
	for _, c := range field {
		median := quantile(c.all, 0.5)
		slices.Sort(c.faults)
		fmt.Printf("%-18s %10.3f %8.2f %15.2f %13.2f %8.2f %12d\n",
			c.name, median, median/base, quantile(c.light, 0.99)/base, quantile(c.all, 0.99)/base,
			quantile(c.cpu, 0.5)/quantile(field[0].cpu, 0.5), c.faults[len(c.faults)/2])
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
