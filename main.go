//go:build !bindings

// Command sayso-desktop is Sayso's window, tray icon and notifications.
package main

import (
	"embed"
	"flag"
	"fmt"
	"os"

	"sayso/app"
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
	if err := app.Run(assets, *hidden); err != nil {
		fmt.Fprintln(os.Stderr, "sayso-desktop:", err)
		os.Exit(1)
	}
}
