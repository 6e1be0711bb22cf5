package program

import (
	"path"
	"strconv"
	"strings"

	"sayso/backend/action"
)

// The readers whose output is known beforehand, so that a substitution has a value.

func basename(c *call) {
	if name := c.operand(0); len(c.flags) == 0 && name != "" && action.Known(path.Base(name)+c.operand(1)) {
		c.prints(strings.TrimSuffix(path.Base(name), c.operand(1)))
	}
}

func dirname(c *call) {
	name := c.operand(0)
	if listing, _, listed := c.sh.Listed(name); listed && listing.Tree != nil {
		c.output.Text = c.listing(listing.Roots, &action.Tree{Partial: true}, true) + "\n"
	}
	if len(c.operands) != 1 || !action.Known(name) {
		return
	}
	// Unlike path.Dir, dirname leaves ".." alone.
	folder, _ := path.Split(strings.TrimRight(name, "/"))
	switch trimmed := strings.TrimRight(folder, "/"); {
	case trimmed != "":
		c.prints(trimmed)
	case strings.HasPrefix(name, "/"):
		c.prints("/")
	default:
		c.prints(".")
	}
}

func realpath(c *call) {
	resolves := c.Argv[0] == "realpath" && len(c.flags) == 0 || c.has("canonicalize", "e", "m") && len(c.flags) == 1
	if file, known := c.resolve(c.operand(0)); known && resolves && len(c.operands) == 1 {
		c.output.Text = file + "\n"
	}
}

// which prints a place for the program in which it keeps its name and meaning.
func which(c *call) {
	if name := c.operand(0); len(c.operands) == 1 && !strings.Contains(name, "/") {
		c.output.Text = "/usr/bin/" + name + "\n"
	}
}

// sequence spells out a short count, as for a loop.
func sequence(c *call) {
	const longest = 20
	first, last := "1", c.operand(0)
	if len(c.operands) == 2 {
		first, last = c.operand(0), c.operand(1)
	}
	from, fromErr := strconv.Atoi(first)
	to, toErr := strconv.Atoi(last)
	if fromErr != nil || toErr != nil || len(c.flags) > 0 || len(c.operands) > 2 || from < 0 || to-from >= longest {
		return
	}
	c.output.Text = ""
	for n := from; n <= to; n++ {
		c.output.Text += strconv.Itoa(n) + "\n"
	}
}
