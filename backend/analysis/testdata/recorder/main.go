// The recorder stands in for a program. It logs how it was started, and ends
// with a status that depends on its arguments.
package main

import (
	"os"
	"strings"
)

func main() {
	dir, _ := os.Readlink("/proc/self/cwd")
	input, _ := os.Readlink("/proc/self/fd/0")
	line := strings.Join(append([]string{dir, input}, os.Args...), "\x1f")
	if log, err := os.OpenFile(os.Getenv("RECORD"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
		log.WriteString(line + "\x1e")
	}
	os.Stdout.WriteString("a.txt\n")
	os.Exit(len(strings.Join(os.Args, "")) % 3 / 2)
}
