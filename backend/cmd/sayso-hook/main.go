// Command sayso-hook is started by a coding agent for each call, and answers it.
package main

import (
	"os"

	"sayso/backend/hook"
	_ "sayso/backend/internal/warmup"
)

func main() {
	os.Exit(hook.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
