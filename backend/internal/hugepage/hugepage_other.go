//go:build !linux

package hugepage

// CacheProgram does nothing here.
func CacheProgram() {}
