// Package warmup grows the main goroutine's stack once, while it is shallow. Each
// later growth would page in the runtime's tables for every function on the stack.
//
// It imports nothing, so that Go initializes it before the packages that would
// outgrow the first stack.
package warmup

// frameSize makes the stack 32 KiB, which holds the analysis of an everyday command.
const frameSize = 24 << 10

func init() { reserve(-1) }

// reserve has a large frame, for which the runtime makes room on entry.
//
//go:noinline
func reserve(index int) byte {
	if index < 0 {
		return 0
	}
	var frame [frameSize]byte
	return frame[index]
}
