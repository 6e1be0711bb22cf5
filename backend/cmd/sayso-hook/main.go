// Command sayso-hook is started by a coding agent for each call, and answers it.
package main

import (
	"os"

	"sayso/backend/hook"
	"sayso/backend/internal/hugepage"
	_ "sayso/backend/internal/warmup"
)

func main() {
	status := hook.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	hugepage.CacheProgram()
	os.Exit(status)
}
