package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Tests change their environment and folder, and Go needs the first ones.
var (
	startEnv    = os.Environ()
	startDir, _ = os.Getwd()
)

// Programs returns the folder that holds sayso, sayso-hook and standin. They are built
// in the checkout's cache, so the tests of all packages share one build.
var Programs = sync.OnceValues(func() (string, error) {
	root := startDir
	for !exists(filepath.Join(root, "test", "testkit")) {
		if root == filepath.Dir(root) {
			return "", fmt.Errorf("%s is not in Sayso's checkout", startDir)
		}
		root = filepath.Dir(root)
	}
	dir := filepath.Join(root, "build", "cache", "test-programs")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", dir, "./backend/cmd/...", "./test/testkit/standin")
	build.Dir, build.Env = root, append([]string{}, startEnv...)
	build.Env = append(build.Env, "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("could not build the programs: %w\n%s", err, output)
	}
	return dir, nil
})

// Program returns the path of sayso, sayso-hook or standin.
func Program(t testing.TB, name string) string {
	t.Helper()
	dir, err := Programs()
	Check(t, err)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
