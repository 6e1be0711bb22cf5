//go:build !windows

package install

func shortPath(file string) string { return file }
