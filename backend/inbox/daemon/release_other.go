//go:build !linux

package daemon

import "runtime/debug"

// releaseMemory gives back the spare heap.
func releaseMemory() { debug.FreeOSMemory() }
