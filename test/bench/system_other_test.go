//go:build !linux

package bench

import (
	"os"
	"testing"
)

func dropCachedPages(*testing.B, string) {}

func pageFaults(*os.ProcessState) int64 { return 0 }

func forbidHugePages(*testing.B) {}
