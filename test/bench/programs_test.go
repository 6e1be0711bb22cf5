// Package bench times Sayso as whole processes, beside the least that a Go program can cost.
package bench

import (
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sayso/test/testkit"
)

var bin = flag.String("bin", "../../build/bin", "the folder of sayso and sayso-hook")

// shipped returns the path of a program that make cli built.
func shipped(b *testing.B, name string) string {
	path, err := filepath.Abs(filepath.Join(*bin, name))
	testkit.Check(b, err)
	return path
}

// baseline builds the program in a folder of this package, and copies it as make cli does.
func baseline(b *testing.B, name string) string {
	path := filepath.Join(b.TempDir(), name)
	testkit.Check(b, exec.Command("sh", "-c", `CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o "$0.linked" "./$1" && install "$0.linked" "$0"`, path, name).Run())
	return path
}

// quantile is in milliseconds.
func quantile(times []time.Duration, q float64) float64 {
	slices.Sort(times)
	return times[int(q*float64(len(times)-1))].Seconds() * 1000
}
