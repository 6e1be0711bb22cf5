package daemon

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/unix"
)

// releaseMemory gives back the spare heap, and unmaps the program's own pages.
// Most of those ran only at start-up, and the system maps the rest again as they are used.
func releaseMemory() {
	program, _ := os.Executable()
	mappings, _ := os.ReadFile("/proc/self/smaps")
	debug.FreeOSMemory()
	var start, end uintptr
	for line := range strings.Lines(string(mappings)) {
		if strings.HasSuffix(line, " "+program+"\n") {
			var access string
			if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &access); err != nil || strings.Contains(access, "w") {
				end = start
			}
		} else if changed, found := strings.CutPrefix(line, "Anonymous:"); found {
			// Pages that the loader changed cannot be read from the file again.
			if end > start && strings.TrimSpace(changed) == "0 kB" {
				_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
			}
			end = start
		}
	}
}
