package daemon_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"sayso/backend/history"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// A limit of zero on the size of files fails every write, as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	m, daemon := asking(t)
	limitFiles := func(pid int, size uint64) {
		testkit.Check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	agent := m.Agent("s1")
	call := agent.Fetch("https://saved.example/")
	m.Answer(allow(policy.Forever, onlyGroup(m).ID))
	call.Expect(policy.Allow)
	latest(t, m)

	limitFiles(daemon.PID(), 0)
	call = agent.Fetch("https://example.com/")
	id := onlyGroup(m).ID
	expectError(t, m, allow(policy.Forever, id), "could not be saved")
	m.Answer(allow(policy.Once, id))
	call.Expect(policy.Allow)
	waitForNotice(m, "not in the history yet")
	if page, _ := m.Client.History().Find(history.Query{}); len(page.Records) != 2 {
		t.Errorf("once there was room, the history had %+v", page.Records)
	}

	limitFiles(agent.PID(), 0)
	agent.Fetch("https://saved.example/").Expect(policy.Allow)
	agent.Call("Read", map[string]any{"file_path": m.Write(".env", "")}).Expect(policy.Deny)
}

// BenchmarkIdleDaemon reports the memory of "sayso daemon", and its use of the processor once the work is done.
func BenchmarkIdleDaemon(b *testing.B) {
	const settle, watch = 8 * time.Second, 10 * time.Second
	m := testkit.New(b)
	m.SetRules("standard")
	testkit.SeedHistory(b, m.Home, 100_000)
	pid := m.StartDaemon().PID()
	calls := holdMany(m, 500, 500)
	reportMemory := func(when string) {
		status := fmt.Sprintf("/proc/%d/status", pid)
		b.ReportMetric(procField(b, status, "VmRSS:")/1024, "resident-MB-"+when)
		b.ReportMetric(procField(b, status, "RssAnon:")/1024, "private-MB-"+when)
	}
	reportMemory("500-asks")
	for _, group := range m.WaitForAsks(len(calls)).Groups {
		m.Answer(allow(policy.Once, group.ID))
	}
	for _, call := range calls {
		call.Expect(policy.Allow)
	}
	time.Sleep(settle)
	used := func() (nanos float64) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		for _, thread := range threads {
			nanos += procField(b, thread, "")
		}
		return nanos
	}
	before := used()
	time.Sleep(watch)
	b.ReportMetric((used()-before)/1e6/watch.Seconds(), "CPU-ms/s-idle")
	reportMemory("idle")
	call := m.Agent("later").Fetch("https://example.com/")
	m.Answer(allow(policy.Once, onlyGroup(m).ID))
	call.Expect(policy.Allow)
	b.ReportMetric(0, "ns/op")
}

// procField is the number that follows a label.
func procField(b *testing.B, path, label string) float64 {
	text, err := os.ReadFile(path)
	testkit.Check(b, err)
	_, rest, _ := strings.Cut(string(text), label)
	number, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	testkit.Check(b, err)
	return number
}
