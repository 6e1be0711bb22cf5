package bench

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/test/testkit"
	"sayso/test/testkit/fixture"
)

// workedInHome adds what years of work leave in a home: 20,000 tracked files, installed packages,
// a build's output, caches, other projects and downloads.
const workedInHome = `
	many() { for d in $(seq $2); do mkdir -p $1/part$d; done; for d in $(seq $2); do echo $1/part$d/file{1..20}.js; done | xargs touch; }
	many src 1000; git add src/part*; git -c gc.auto=0 commit -qm files -- src/part*
	many node_modules 2000; many dist 250; many ~/.cache/tool 1500; many ~/projects/other 1000; many ~/Downloads 250`

// shellCases returns the command of every case in the project.
func shellCases(b *testing.B) (all []string) {
	testkit.Check(b, filepath.WalkDir("../../backend", func(file string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(filepath.ToSlash(filepath.Dir(file)), "testdata/cases") && filepath.Ext(file) == ".txt" {
			_, cases := fixture.ReadCases(b, file)
			for _, c := range cases {
				if !strings.HasPrefix(c.Call, "@") {
					all = append(all, c.Call)
				}
			}
		}
		return err
	}))
	return all
}

// BenchmarkSlowest lists the calls that take longest to their verdict, and for an ask to its card.
// They are judged in this process, where the fixture's stand-in machine hides the real one.
func BenchmarkSlowest(b *testing.B) {
	const listed = 20
	home := fixture.New(b)
	home.Run(workedInHome)
	all := shellCases(b)
	if *traffic != "" {
		all = append(all, trafficCommands(b)...)
	}
	slices.Sort(all)
	type timed struct {
		command string
		took    time.Duration
		verdict policy.Decision
	}
	judge := func(command string) timed {
		start := time.Now()
		j := engine.New(home.Env()).Judge(home.Call(command))
		if j.Decision == policy.Ask {
			j.Needs()
			j.Consequences()
		}
		return timed{command, time.Since(start), j.Decision}
	}
	var results []timed
	var times []time.Duration
	for _, command := range slices.Compact(all) {
		result := judge(command)
		results, times = append(results, result), append(times, result.took)
	}
	slowestFirst := func(a, b timed) int { return cmp.Compare(b.took, a.took) }
	slices.SortFunc(results, slowestFirst)
	// A second run tells a slow call from one that met a busy moment.
	results = results[:2*listed]
	for i := range results {
		results[i].took = min(results[i].took, judge(results[i].command).took)
	}
	slices.SortFunc(results, slowestFirst)
	fmt.Printf("\n%d calls: median %.2f ms, p99 %.1f ms\n", len(times), quantile(times, 0.5), quantile(times, 0.99))
	for _, r := range results[:listed] {
		fmt.Printf("%6d ms  %-5s %q\n", r.took.Milliseconds(), r.verdict, display.Cut(r.command, 110))
	}
	b.ReportMetric(0, "ns/op")
}
