package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Each of these costs every call of every agent some start-up time. Run make bench before adding one.
var linkedModules = []string{
	"github.com/bmatcuk/doublestar/v4", "github.com/gofrs/flock", "github.com/moby/sys/atomicwriter", "github.com/moby/sys/sequential",
	"github.com/pelletier/go-toml/v2", "github.com/tdewolff/parse/v2", "github.com/tidwall/gjson", "github.com/tidwall/match", "github.com/tidwall/pretty",
	"golang.org/x/sys", "golang.org/x/text", "mvdan.cc/sh/v3", "sayso",
}

var heavyPackages = []string{"net", "net/http", "text/template", "log/slog", "crypto/rand", "math/big", "runtime/cgo"}

func TestTheHookLinksOnlyWhatADecisionNeeds(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{with .Module}}{{.Path}}{{end}}")
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux")
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		name, module, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(heavyPackages, name) || module != "" && !slices.Contains(linkedModules, module) {
			t.Errorf("the hook links %s", name)
		}
	}
}
