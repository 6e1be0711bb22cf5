//go:build !windows

package workspace

func fromShell(name string) string { return name }
