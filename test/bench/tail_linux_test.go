package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"sayso/test/testkit"
)

// standIn is a folder that the hook takes for the whole machine, so that a call can name / and /usr.
type standIn struct {
	b           *testing.B
	root, shell string
}

const (
	standInHome    = "/home/dev"
	standInProject = standInHome + "/app"
)

func newStandIn(b *testing.B) *standIn {
	s := &standIn{b, b.TempDir(), "bash"}
	testkit.Check(b, os.MkdirAll(s.root+standInProject, 0o700))
	testkit.Check(b, exec.Command("cp", shipped(b, "sayso-hook"), s.root).Run())
	b.ReportMetric(0, "ns/op")
	return s
}

// fill writes small files into a folder, ten to a subfolder as in a real /usr.
func fill(b *testing.B, folder string, count int) {
	content := []byte(strings.Repeat("a line of some installed file\n", 100))
	for i := range count {
		dir := fmt.Sprintf("%s/package%d/part%d", folder, i/200, i/10%20)
		if i%10 == 0 {
			testkit.Check(b, os.MkdirAll(dir, 0o755))
		}
		testkit.Check(b, os.WriteFile(filepath.Join(dir, fmt.Sprintf("file%d.txt", i%10)), content, 0o644))
	}
}

// judge reports the median of three starts of the hook, and its memory.
func (s *standIn) judge(what, want, tool string, input map[string]string) {
	text := payload(standInHome, standInProject, tool, input)
	var times []time.Duration
	var cpu time.Duration
	var peak int64
	for range 3 {
		hook := exec.Command("/sayso-hook", "claude")
		hook.Dir, hook.Env = standInProject, []string{"HOME=" + standInHome, "USER=dev", "SHELL=/bin/" + s.shell}
		hook.SysProcAttr = &syscall.SysProcAttr{
			Chroot: s.root, Cloneflags: syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		r := feed(s.b, hook, text, func() { peak = max(peak, peakMemory(hook.Process.Pid)) })
		if r.decision != want {
			s.b.Errorf("%s: got %q, want %s", what, r.decision, want)
		}
		times, cpu = append(times, r.took), cpu+r.state.UserTime()+r.state.SystemTime()
	}
	fmt.Printf("%-56s %6.0f ms %6d ms of CPU %5d MiB\n", what, quantile(times, 0.5), cpu.Milliseconds()/3, peak>>10)
}

// peakMemory watches a process until it ends, and returns KiB. What the kernel reports afterwards includes the parent's memory.
func peakMemory(pid int) (peak int64) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, line, isRunning := strings.Cut(string(status), "VmHWM:")
		if _, err := fmt.Sscan(line, &peak); !isRunning || err != nil {
			return peak
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func (s *standIn) bash(what, want, command string) {
	s.judge(what, want, "Bash", map[string]string{"command": command})
}

// BenchmarkTailFolders times calls that name large folders, on a machine of 240,000 files.
func BenchmarkTailFolders(b *testing.B) {
	s := newStandIn(b)
	fill(b, s.root+"/usr/lib", 170_000)
	fill(b, s.root+"/usr/share/doc", 30_000)
	fill(b, s.root+standInHome+"/photos", 40_000)
	syscall.Sync()
	s.bash("rm -rf of 40,000 files in home", "ask", "rm -rf ~/photos")
	s.bash("rm -rf /usr/share/doc, 30,000 files", "ask", "rm -rf /usr/share/doc")
	s.bash("find / -name x -delete", "ask", "find / -name x -delete")
	s.bash("grep -r TODO /usr, 200,000 files", "allow", "grep -r TODO /usr")
	grep, start := exec.Command("grep", "-r", "TODO", s.root+"/usr"), time.Now()
	_ = grep.Run() // It finds nothing, and so fails.
	cpu := grep.ProcessState.UserTime() + grep.ProcessState.SystemTime()
	fmt.Printf("%-56s %6d ms %6d ms of CPU\n", "That grep itself", time.Since(start).Milliseconds(), cpu.Milliseconds())
}

// lines repeats a format, which is given the line's number, up to a size.
func lines(format string, size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size-len(format)-10; i++ {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

// BenchmarkTailShells times the same work in each shell, at four sizes.
func BenchmarkTailShells(b *testing.B) {
	s := newStandIn(b)
	for _, size := range []int{1e3, 1e4, 1e5, 1e6} {
		for _, s.shell = range []string{"bash", "zsh"} {
			s.bash(fmt.Sprintf("%d KB of %s", size/1e3, s.shell), "allow", lines(`n=%d; cat "src/part$n.txt" | grep -c TODO > "out/$n.txt"`, size))
		}
		s.judge(fmt.Sprintf("%d KB of PowerShell", size/1e3), "allow", "PowerShell", map[string]string{
			"command": lines(`$n = %d; Get-Content "src/part$n.txt" | Select-String TODO > "out/$n.txt"`, size),
		})
	}
	s.judge("4 MB of PowerShell, which pass the limit", "ask", "PowerShell", map[string]string{"command": lines(`Add-Content notes/log.txt "line %d"`, 4e6)})
}

// BenchmarkTailPayloads times very large calls. It comes last, since it leaves this process large, and slow to fork.
func BenchmarkTailPayloads(b *testing.B) {
	s := newStandIn(b)
	s.bash("1 MB of separate commands", "allow", lines("echo line %d >> notes/log.txt", 1e6))
	s.bash("4 MB of separate commands, which pass the limit", "ask", lines("echo line %d >> notes/log.txt", 4e6))
	s.bash("4 MB in a here-document", "allow", "cat > big.txt <<'END'\n"+lines("line %d", 4e6)+"END")
	s.bash("330 KB of commands with secrets", "allow", lines("API_TOKEN=ghp_%036d ./run --verbose", 330e3))
	s.judge("A Write of 120 MiB", "allow", "Write", map[string]string{
		"file_path": standInProject + "/big.txt", "content": lines(`line %d of a "large" file, with escapes in it`, 120<<20),
	})
}
