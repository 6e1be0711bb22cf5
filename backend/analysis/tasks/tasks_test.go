package tasks

import (
	"strings"
	"testing"

	"sayso/backend/action"
)

func render(recipes []Recipe) string {
	var lines []string
	for _, recipe := range recipes {
		lines = append(lines, recipe.Text)
	}
	return action.Show(strings.Join(lines, "; "))
}

// runMake reads a Makefile beside which lies other.mk.
func runMake(text string, targets, settings []string) []Recipe {
	steps := 100_000
	read := func(name string) string {
		return map[string]string{"other.mk": "OUT = other", "Makefile": text}[name]
	}
	return Make(text, targets, settings, "/app", read, func(n int) bool { steps -= n; return steps > 0 })
}

var makefiles = []struct{ text, targets, settings, want string }{
	{"a: b\n\t@echo $@\nb:\n\t-echo b", "", "", "echo b; echo a"},
	{"\uFEFFa:\r\n\techo 1 \\\r\n2\r\n", "a", "", "echo 1  2"},
	{"a: b\n\techo a\nb: a\n\techo b", "a", "", "echo b; echo a"},
	{".DEFAULT_GOAL := b\na: ; echo a\nb: ; echo b", "", "", "echo b"},
	{"OUT ?= dist\nOUT += more\na:\n\t$(RM) ${OUT} $$x $(OTHER)", "a", "", "rm -f dist more $x …"},
	{"OUT = dist\na:\n\trm $(OUT)", "a", "OUT=/", "rm /"},
	{"A = 1\nB := $(A)\nA = 2\na:\n\techo $(A) $(B)", "a", "", "echo 2 1"},
	{"OUT = a\nifdef X\nOUT = b\nendif\na:\n\trm $(OUT)", "a", "", "rm …"},
	{"include other.mk\na:\n\trm $(OUT)", "a", "", "rm other"},
	{"include Makefile\nA = $(A)$(A)", "", "", ""},
	{"define wipe\nrm a\nrm b\nendef\na:\n\t$(wipe)", "a", "", "rm a; rm b"},
	{"drop-%:\n\tdropdb $*", "drop-shop", "", "dropdb shop"},
	{"NOW := $(shell date)\na:", "a", "", "date"},
	{".ONESHELL:\na:\n\tcd b\n\trm c", "a", "", "cd b\nrm c"},
}

func TestMake(t *testing.T) {
	for _, test := range makefiles {
		if got := render(runMake(test.text, strings.Fields(test.targets), strings.Fields(test.settings))); got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func FuzzMake(f *testing.F) {
	for _, test := range makefiles {
		f.Add(test.text, test.targets)
	}
	f.Fuzz(func(_ *testing.T, text, targets string) { runMake(text, strings.Fields(targets), nil) })
}

var justfiles = []struct{ text, args, want string }{
	{"a: b\n  @echo a\nb:\n  echo b", "", "echo b; echo a"},
	{"out := 'dist'\na:\n  rm {{ out }} {{other}}", "a", "rm dist …"},
	{"a dir='x':\n  rm {{dir}}", "a", "rm x"},
	{"a dir:\n  rm {{dir}}\nb:\n  echo b", "a y b", "rm y; echo b"},
	{"alias w := wipe\nwipe:\n  rm a", "w", "rm a"},
	{"a:\n  #!/bin/sh\n  cd b\n  rm c", "a", "#!/bin/sh\ncd b\nrm c"},
	{"a:\n  echo a", "missing", ""},
}

func TestJust(t *testing.T) {
	for _, test := range justfiles {
		if got := render(Just(test.text, strings.Fields(test.args))); got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func FuzzJust(f *testing.F) {
	for _, test := range justfiles {
		f.Add(test.text, test.args)
	}
	f.Fuzz(func(_ *testing.T, text, args string) { Just(text, strings.Fields(args)) })
}

func mise(text, name string) string { return render(Mise(text, name)) }

var manifests = []struct {
	read       func(text, name string) string
	text, want string
}{
	{PackageScript, `{"scripts": {"a.b": "first", "a.b": "last"}}`, "last"},
	{PackageScript, "\uFEFF" + `{"scripts": {"a.b": ["one", "two"]}}`, "one\ntwo"},
	{PackageScript, `{"scripts": {"a": {"b": "nested"}}}`, ""},
	{DenoTask, `{"tasks": {"a.b": "short"}}`, "short"},
	{DenoTask, `{"tasks": {"a.b": {"command": "long"}}}`, "long"},
	{mise, "[tasks]\nc = 'first'\n[tasks.'a.b']\ndepends = ['c']\nrun = ['one', 'two']", "first; one; two"},
	{mise, "\uFEFF[tasks]\r\n'a.b' = 'one'\r\n", "one"},
	{mise, "[tasks", ""},
}

func TestManifests(t *testing.T) {
	for _, test := range manifests {
		if got := test.read(test.text, "a.b"); got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func FuzzManifests(f *testing.F) {
	for _, test := range manifests {
		f.Add(test.text, "a.b")
	}
	f.Fuzz(func(_ *testing.T, text, name string) {
		PackageScript(text, name)
		DenoTask(text, name)
		Mise(text, name)
	})
}
