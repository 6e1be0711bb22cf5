package bench

import (
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"sayso/test/testkit"
)

// dropCachedPages makes Linux read a program back from disk, as after a restart.
// A file that was just written lies in larger pages, and starts faster than it will for users.
func dropCachedPages(b *testing.B, program string) {
	file, err := os.Open(program)
	testkit.Check(b, err)
	defer file.Close()
	testkit.Check(b, file.Sync())
	testkit.Check(b, unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED))
}

// forbidHugePages holds for this process and all that it starts.
func forbidHugePages(b *testing.B) { testkit.Check(b, unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0)) }

// pageFaults is steadier than time on a busy machine.
func pageFaults(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Minflt }
