//go:build !bindings

// Command sayso-desktop is Sayso's window, tray icon and notifications.
package main

import (
	"cmp"
	"embed"
	"flag"
	"fmt"
	"os"
	"runtime"

	"sayso/app"
	"sayso/backend/agents/setup"
)

//go:embed all:frontend/dist
var assets embed.FS

// The linker sets version.
var version = "unknown"

func main() {
	hidden := flag.Bool("hidden", false, "start in the tray, with the window closed")
	printVersion := flag.Bool("version", false, "print the version")
	flag.Parse()
	if *printVersion {
		fmt.Println("sayso-desktop", version)
		return
	}
	if runtime.GOOS == "darwin" && os.Getenv("TERM") == "" {
		setup.AdoptLoginShell(cmp.Or(os.Getenv("SHELL"), "/bin/zsh"))
	}
	if err := app.Run(assets, *hidden); err != nil {
		fmt.Fprintln(os.Stderr, "sayso-desktop:", err)
		os.Exit(1)
	}
}
