package files

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// The readers whose output is known beforehand, so that a substitution has a value.

func basename(c *program.Call) {
	name, suffix := c.Operand(0).Text(), c.Operand(1).Text()
	if len(c.Flags) == 0 && name != "" && action.Known(path.Base(name)+suffix) {
		c.Stdout().Answer(word.Of(strings.TrimSuffix(path.Base(name), suffix)))
	}
}

func dirname(c *program.Call) {
	name := c.Operand(0)
	if listing, _ := name.CutListing(); listing != nil && listing.Tree != nil {
		c.Stdout().PrintLine(c.Listing(listing.Roots, &action.Tree{Partial: true}, true))
	}
	if len(c.Operands) != 1 || !name.IsKnown() {
		return
	}
	// Unlike path.Dir, dirname leaves ".." alone.
	folder, _ := path.Split(name.TrimRight("/").Text())
	switch trimmed := strings.TrimRight(folder, "/"); {
	case trimmed != "":
		c.Stdout().Answer(word.Of(trimmed))
	case name.HasPrefix("/"):
		c.Stdout().Answer(word.Of("/"))
	default:
		c.Stdout().Answer(word.Of("."))
	}
}

func realpath(c *program.Call) {
	if len(c.Flags) == 0 {
		printResolved(c)
	}
	readlink(c)
}

func readlink(c *program.Call) {
	if c.Has("canonicalize", "e", "m") && len(c.Flags) == 1 {
		printResolved(c)
	}
}

func printResolved(c *program.Call) {
	if file, known := c.Disk().Resolve(c.Operand(0)); known && len(c.Operands) == 1 {
		c.Stdout().PrintLine(word.Of(file))
	}
}

// Which prints a place for a program in which it keeps its name and meaning.
func Which(c *program.Call) {
	if name := c.Operand(0); len(c.Operands) == 1 && !name.Contains("/") {
		c.Stdout().PrintLine(c.Plan().MakeUp(word.Concat(word.Of("/usr/bin/"), name)))
	}
}

func whoami(c *program.Call) { c.Stdout().Answer(c.Env().Get("USER")) }

func printenv(c *program.Call) {
	if len(c.Operands) == 0 {
		c.Stdout().Produce(program.Variables)
		return
	}
	c.Stdout().Produce(program.NoOutput)
	for _, name := range c.Operands {
		c.Stdout().Add(c.Env().Get(name.Text()).Append("\n"))
	}
}

// sequence spells out a short count, as for a loop.
func sequence(c *program.Call) {
	const longest = 20
	first := "1"
	if len(c.Operands) == 2 {
		first = c.Operand(0).Text()
	}
	from, fromErr := strconv.Atoi(first)
	to, toErr := strconv.Atoi(c.LastOperand().Text())
	if fromErr != nil || toErr != nil || len(c.Flags) > 0 || len(c.Operands) > 2 || from < 0 || to-from >= longest {
		return
	}
	c.Stdout().Produce(program.NoOutput)
	for n := from; n <= to; n++ {
		c.Stdout().Add(word.Of(strconv.Itoa(n) + "\n"))
	}
}

func listProcesses(c *program.Call) { c.Stdout().PrintLine(word.From(word.Processes{})) }

// findProcesses prints ids that are known by the pattern that found them.
func findProcesses(c *program.Call) { printProcesses(c, c.Has("x")) }

func findProcessesByName(c *program.Call) { printProcesses(c, true) }

func printProcesses(c *program.Call, exact bool) {
	if pattern := c.LastOperand(); !pattern.IsEmpty() && !c.Has("P", "n", "o") {
		c.Stdout().PrintLine(word.From(word.Processes{Pattern: pattern.Text(), Exact: exact}))
	}
}

// listOpenFiles is findProcesses for "lsof -c NAME", unless -a narrows it.
func listOpenFiles(c *program.Call) {
	if c.Has("c") && !c.Has("a") {
		c.Stdout().PrintLine(word.From(word.Processes{Pattern: "^" + c.Value("c").Text()}))
	}
}

// printVariablesIn follows env.NAME, $ENV.NAME and env(NAME) in a filter of jq or yq, and env alone.
func printVariablesIn(c *program.Call, filter word.Word) {
	if !filter.Fits("*env*|*ENV*") {
		return
	}
	// With each dot as a word of its own, the field .env differs from the function env.
	terms := strings.FieldsFunc(strings.ReplaceAll(filter.Text(), ".", " . "), func(r rune) bool { return strings.ContainsRune(" |,()[]{}:\"\\+", r) })
	for i, term := range terms {
		if !word.IsAmong(term, "env $ENV strenv") || i > 0 && terms[i-1] == "." {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(terms[i+1:]), func(term string) bool { return term == "." })
		if len(rest) > 0 && rest[0] == strings.ToUpper(rest[0]) {
			c.Stdout().Add(c.Env().Get(rest[0]).Taint())
		} else {
			c.Stdout().Add(c.Env().Listing())
		}
	}
}
