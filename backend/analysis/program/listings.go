package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

func orHere(names []string) []string {
	if len(names) == 0 {
		return []string{"."}
	}
	return names
}

// passSomeLines is the output of a filter: a listing stays one, though only a part of it may be left.
func (c *call) passSomeLines() {
	var roots []string
	for line := range strings.Lines(c.Stdin.Text) {
		line = strings.TrimSuffix(line, "\n")
		if listing, rest, listed := c.sh.Listed(line); listed && rest == "" && len(line)+1 >= len(c.Stdin.Text) {
			if listing.Tree != nil {
				tree := *listing.Tree
				tree.Partial, listing.Tree = true, &tree
			}
			c.output.Text = c.sh.List(listing) + "\n"
			return
		}
		if !c.exists(line) {
			return
		}
		roots = append(roots, c.state.Abs(line))
	}
	if len(roots) > 0 {
		c.printsListing(roots, nil)
	}
}

func (c *call) printsListing(names []string, tree *action.Tree) {
	c.output.Text = c.listing(names, tree, false) + "\n"
}

func (c *call) listing(names []string, tree *action.Tree, foldersOnly bool) string {
	roots := make([]string, len(names))
	for i, name := range names {
		roots[i] = c.state.Abs(name)
	}
	return c.sh.List(shell.Listing{Roots: roots, Tree: tree, FoldersOnly: foldersOnly})
}
