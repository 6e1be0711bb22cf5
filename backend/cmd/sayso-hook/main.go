// Command sayso-hook is started by a coding agent for each call, and answers it.
package main

import (
	"os"

	"sayso/backend/hook"
)

func main() {
	reserveStack(false)
	os.Exit(hook.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// reserveStack grows the stack once, while it is shallow. Growing it in the middle
// of a parse pages in the runtime's tables for every function on it.
//
//go:noinline
func reserveStack(use bool) byte {
	if use {
		var frame [24 << 10]byte
		return frame[len(os.Args)]
	}
	return 0
}
