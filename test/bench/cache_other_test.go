//go:build !linux

package bench

import "testing"

func dropCachedPages(b *testing.B, program string) {
	b.Log("only Linux can drop the cached pages of", program)
}
