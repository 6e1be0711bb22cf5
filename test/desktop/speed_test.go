//go:build desktoptest && linux

package desktop

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"sayso/test/testkit"
)

// Each benchmark ends on a pixel of the real window. The pauses let the app come to rest between rounds.
const rest = 300 * time.Millisecond

// Colours from frontend/src/style.css.
var (
	diffRemoved = color.RGBA{0xfd, 0xea, 0xea, 0xff}
	diffAdded   = color.RGBA{0xe3, 0xf5, 0xe9, 0xff}
	chartAllow  = color.RGBA{0xb9, 0xbc, 0xcd, 0xff}
)

// measure reports the mean time of timed, which follows prepare in each round.
func measure(b *testing.B, prepare, timed func()) {
	b.Helper()
	for b.Loop() {
		b.StopTimer()
		prepare()
		time.Sleep(rest)
		b.StartTimer()
		timed()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.Elapsed().Microseconds())/1000/float64(b.N), "ms/op")
}

// BenchmarkAskToScreen runs from the start of the hook's process to the card.
func BenchmarkAskToScreen(b *testing.B) {
	d := ready(b).WithBus().StartApp()
	d.AwaitWindow(true)
	agent := d.Agent("one")
	pending := agent.Bash("deploy first")
	d.AwaitCard(true)
	measure(b, func() {
		pending.Kill()
		d.AwaitCard(false)
	}, func() {
		pending = agent.Bash("deploy production")
		d.AwaitCard(true)
	})
}

// Benchmark500Waiting has 500 groups wait behind one that shows a diff.
func Benchmark500Waiting(b *testing.B) {
	d := ready(b).WithBus().StartApp()
	d.AwaitWindow(true)
	agent := d.Agent("one")
	write := func(name, text string) *testkit.Pending {
		return agent.Call("Write", map[string]any{"file_path": filepath.Join(d.Repo, "src", name), "content": text})
	}
	d.Write("src/old.txt", "text\n")
	awaitDiff := func(present bool) { d.Screen.Await("the diff to come or go", diffAdded, 200, present) }
	write("new.txt", "text\n")
	awaitDiff(true)
	for i := range 500 {
		agent.Bash(fmt.Sprint("tool-", i))
	}
	d.WaitForAsks(501)

	b.Run("turn to a card", func(b *testing.B) {
		measure(b, func() {
			d.Press("Down")
			awaitDiff(false)
		}, func() {
			d.Press("Up")
			awaitDiff(true)
		})
	})
	// The new ask joins the open card's group, and so adds a second diff to it.
	b.Run("ask to screen", func(b *testing.B) {
		var pending *testkit.Pending
		measure(b, func() {
			if pending != nil {
				pending.Kill()
			}
			d.Screen.Await("the ask to go", diffRemoved, 200, false)
		}, func() {
			pending = write("old.txt", "")
			d.Screen.Await("the ask", diffRemoved, 200, true)
		})
	})
}

// BenchmarkMillionRows runs from the key that opens the history to its chart.
func BenchmarkMillionRows(b *testing.B) {
	d := ready(b)
	testkit.SeedHistory(b, d.Home, 1_000_000)
	d.WithBus().StartApp().AwaitWindow(true)
	awaitChart := func(present bool) { d.Screen.Await("the chart to come or go", chartAllow, 24, present) }
	measure(b, func() {
		d.Press("ctrl+1")
		awaitChart(false)
	}, func() {
		d.Press("ctrl+2")
		awaitChart(true)
	})
}

// BenchmarkSessions runs from the key that opens the sessions to their list. Each turn edits five files, and a session has 20 turns.
func BenchmarkSessions(b *testing.B) {
	for _, turns := range []int{200, 2000} {
		b.Run(fmt.Sprint(turns, " turns"), func(b *testing.B) {
			d := ready(b)
			b.Cleanup(d.EndUndoWorkers)
			agent := d.Agent("one")
			for turn := range turns {
				agent.Session = fmt.Sprint("session ", turn/20)
				agent.Event("UserPromptSubmit", map[string]any{"prompt": "Go on with the next part of the task."}).Wait()
				for i := range 5 {
					file := filepath.Join(d.Repo, "src", fmt.Sprint("file", (5*turn+i)%400))
					input := map[string]any{"file_path": file, "content": fmt.Sprint("turn ", turn)}
					edit := agent.Call("Write", input)
					edit.Wait()
					d.Write(file, fmt.Sprint("turn ", turn))
					agent.Event("PostToolUse", map[string]any{"tool_name": "Write", "tool_input": input, "tool_use_id": edit.CallID}).Wait()
				}
			}
			d.WithBus().StartApp().AwaitWindow(true)
			awaitList := func(present bool) { d.Screen.Await("the sessions to come or go", Surface, 600, present) }
			measure(b, func() {
				d.Press("ctrl+1")
				awaitList(false)
			}, func() {
				d.Press("ctrl+9")
				awaitList(true)
			})
			d.Screen.Save("sessions")
			start := time.Now()
			d.Sayso("undo", "list")
			b.ReportMetric(float64(time.Since(start).Milliseconds()), "ms-undo-list")
		})
	}
}

// BenchmarkWindowFromTray runs from the click on "Open Sayso" to the page.
func BenchmarkWindowFromTray(b *testing.B) {
	d := ready(b).WithBus().StartApp()
	d.AwaitWindow(true)
	open := d.AwaitMenu("Open Sayso")
	measure(b, d.CloseWindow, func() {
		d.ClickMenu(open)
		d.AwaitWindow(true)
	})
}

// BenchmarkHiddenApp weighs the app with WebKit's processes, as it waits in the tray after a login.
func BenchmarkHiddenApp(b *testing.B) {
	d := ready(b).WithBus().StartApp("--hidden")
	time.Sleep(15 * time.Second)
	cpu := func() float64 { return sum(d.App.Process.Pid, "task/*/schedstat", `^(\d+)`) / 1e6 }
	before := cpu()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((cpu()-before)/float64(b.N), "ms-CPU/s")
	// PSS includes the system's libraries, which here no other program shares.
	b.ReportMetric(sum(d.App.Process.Pid, "smaps_rollup", `Pss: +(\d+)`)/1024, "MB-PSS")
	b.ReportMetric(sum(d.App.Process.Pid, "smaps_rollup", `Pss_Anon: +(\d+)`)/1024, "MB-own")
}

// sum adds up a number from the files in /proc of each process in a group.
func sum(group int, files, pattern string) (total float64) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		pid, _ := strconv.Atoi(filepath.Base(process))
		if its, _ := syscall.Getpgid(pid); its != group {
			continue
		}
		paths, _ := filepath.Glob(filepath.Join(process, files))
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			if found := regexp.MustCompile(pattern).FindSubmatch(text); found != nil {
				value, _ := strconv.ParseFloat(string(found[1]), 64)
				total += value
			}
		}
	}
	return total
}
