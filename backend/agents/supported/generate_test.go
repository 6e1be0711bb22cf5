package supported_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
	"sayso/test/testkit"
)

var update = flag.Bool("update", false, "rewrite the generated tables and testdata/events.txt")

const header = "// Code generated from the descriptors by go generate ./backend/agents/supported. DO NOT EDIT.\n\n"

// The hook and the guards cannot import the descriptors, so they get tables that are made from them.
func TestGeneratedTables(t *testing.T) {
	for path, source := range map[string]string{"../adapters/generated.go": adaptersSource(), "../footprint/generated.go": footprintSource()} {
		want, err := format.Source([]byte(header + source))
		testkit.Check(t, err)
		if *update {
			testkit.Check(t, os.WriteFile(path, want, 0o600))
		}
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run go generate ./backend/agents/supported", path)
		}
	}
}

func adaptersSource() string {
	var imports, all, cases strings.Builder
	for _, d := range supported.All {
		adapter := d.ID + ".Adapter{}"
		fmt.Fprintf(&imports, "%s %q\n", d.ID, reflect.TypeOf(d.Adapter).PkgPath())
		fmt.Fprintf(&all, "%s,\n", adapter)
		fmt.Fprintf(&cases, "case %s:\nreturn %s\n", strings.Join(quoted([]string{d.ID, d.Programs[0]}), ", "), adapter)
	}
	return fmt.Sprintf(`package adapters

import (
"sayso/backend/agents/agent"
%s)

// All lists every agent's adapter.
var All = []agent.Adapter{
%s}

// Find returns the adapter of the agent with that ID or program, or nil.
func Find(name string) agent.Adapter {
switch name {
%sdefault:
return nil
}
}
`, &imports, &all, &cases)
}

var footprintTables = []struct {
	name, about string
	of          func(*kit.Descriptor) []string
}{
	{"Settings", "globs of the files that install or switch off an agent's hooks", func(d *kit.Descriptor) []string {
		return slices.Concat(d.Footprint.Settings, []string{d.Folder.System.Linux, d.Folder.System.Darwin})
	}},
	{"Credentials", "globs of the files that hold the agents' tokens", func(d *kit.Descriptor) []string { return d.Footprint.Credentials }},
	{"Processes", "the agents' names in a list of processes", func(d *kit.Descriptor) []string { return append([]string{d.ID}, d.Footprint.Processes...) }},
	{"SkipFlags", "globs of the arguments that start an agent without its hooks", func(d *kit.Descriptor) []string { return d.Footprint.SkipFlags }},
	{"SkipSettings", "globs of the settings that switch hooks off from a command line", func(d *kit.Descriptor) []string { return d.Footprint.SkipSettings }},
	{"SkipVariables", "the variables that move an agent's hooks or keep them from loading", func(d *kit.Descriptor) []string {
		return append([]string{d.Folder.Variable}, d.Footprint.SkipVariables...)
	}},
	{"ShellReaders", "the IDs of the agents that have no tool that reads but their shell", func(d *kit.Descriptor) []string {
		if d.Footprint.ReadsThroughShell {
			return []string{d.ID}
		}
		return nil
	}},
}

func footprintSource() string {
	var source strings.Builder
	source.WriteString("package footprint\n")
	for _, table := range footprintTables {
		var all []string
		for _, d := range supported.All {
			all = append(all, table.of(d)...)
		}
		fmt.Fprintf(&source, "\n// %s are %s.\nvar %[1]s = []string{\n%[3]s,\n}\n", table.name, table.about, strings.Join(quoted(all), ",\n"))
	}
	// The table of programs wants a constant.
	var commands []string
	for _, d := range supported.All {
		if !d.Footprint.IsEditor {
			commands = slices.Concat(commands, d.Programs[:1], d.Footprint.Commands)
		}
	}
	fmt.Fprintf(&source, "\n// Commands are the programs that start an agent, separated by spaces.\nconst Commands = %q\n", strings.Join(commands, " "))
	return source.String()
}

// quoted returns each text once as a Go string, and leaves out the empty one.
func quoted(texts []string) []string {
	var all []string
	for _, text := range texts {
		if literal := strconv.Quote(text); text != "" && !slices.Contains(all, literal) {
			all = append(all, literal)
		}
	}
	return all
}
