// Sayso's command line.
package main

import (
	"os"

	"sayso/backend/cli"
)

func main() { os.Exit(cli.Main()) }
