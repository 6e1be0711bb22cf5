// Command manual writes the man pages of sayso into a folder. It is a program of
// its own so that sayso links no Markdown renderer.
package main

import (
	"log"
	"os"

	"github.com/spf13/cobra/doc"

	"sayso/backend/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual DIR")
	}
	root := cli.NewRoot()
	root.DisableAutoGenTag = true
	header := &doc.GenManHeader{Section: "1", Source: "Sayso " + root.Version, Manual: "Sayso Manual"}
	if err := doc.GenManTree(root, header, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
