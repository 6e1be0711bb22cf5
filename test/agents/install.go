//go:build agents

package agents

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"sayso/test/testkit"
)

// platform is this machine in the names of npm packages, as in linux-x64.
var platform = runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

// Program returns the client's own program. It installs the maker's package the first time.
func (c *Client) Program(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(cacheDir(t), strings.NewReplacer("/", "-", "@", "-").Replace(strings.TrimPrefix(c.npmPackage, "@")))
	lock := flock.New(dir + ".lock")
	testkit.Check(t, lock.Lock())
	defer lock.Close()
	if _, err := os.Stat(dir); err != nil {
		partial := dir + ".part"
		install := exec.Command("npm", "install", "--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund", "--no-save", c.npmPackage)
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("could not install %s: %v\n%s", c.npmPackage, err, output)
		}
		testkit.Check(t, os.Rename(partial, dir))
	}
	found, _ := filepath.Glob(filepath.Join(dir, "node_modules", c.program))
	if len(found) == 0 {
		t.Fatalf("%s has no %s: delete the folder to install it again", dir, c.program)
	}
	return found[0]
}

func cacheDir(t testing.TB) string {
	t.Helper()
	userCache, _ := os.UserCacheDir()
	dir, err := filepath.Abs(cmp.Or(os.Getenv("SAYSO_AGENTS_CACHE"), filepath.Join(userCache, "sayso", "test-agents")))
	testkit.Check(t, err)
	testkit.Check(t, os.MkdirAll(dir, 0o755))
	return dir
}
