package heap

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	// The hook gets through the first pages before another core is awake.
	headStart = 80 << 10
	// expected is about what the rest of start-up and an everyday call allocate.
	expected = 256 << 10
	// populateWrite is MADV_POPULATE_WRITE. It changes no content, and merely fails where nothing is mapped.
	populateWrite = 23
)

// frontier is the first allocation of its size, so it lies where the unused heap begins.
var frontier *[2048]byte

func init() {
	if runtime.NumCPU() == 1 {
		return
	}
	frontier = new([2048]byte)
	start := (uintptr(unsafe.Pointer(frontier)) + headStart) &^ uintptr(syscall.Getpagesize()-1)
	go syscall.RawSyscall(syscall.SYS_MADVISE, start, expected, populateWrite) //nolint:errcheck // Before Linux 5.14 it fails, and the pages come one by one.
}
