package engine_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/engine"
	"sayso/test/testkit/fixture"
)

// The cases that name no system or shell must get the same answers on a Mac, where zsh reads them too.
func TestCasesOnMacOS(t *testing.T) {
	namesPlatform := func(variable string) bool {
		return strings.HasPrefix(variable, "GOOS=") || strings.HasPrefix(variable, "SHELL=")
	}
	for _, name := range fixture.CaseFiles(t, "..") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			setup, samples := fixture.ReadCases(t, name)
			home := fixture.New(t).OnMacOS()
			for _, command := range setup {
				sayso(t, home, command)
			}
			for _, s := range samples {
				if slices.ContainsFunc(s.Environment, namesPlatform) {
					continue
				}
				j := engine.New(exporting(home.Env(), append([]string{"GOOS=darwin"}, s.Environment...))).Judge(home.Call(s.Call))
				if !s.Accepts(j.Decision) {
					t.Errorf("%s:%d: want %s, got %s: %s\n%s", name, s.Line, s.Want, j.Decision, s.Call, j.Reason())
				}
			}
		})
	}
}
