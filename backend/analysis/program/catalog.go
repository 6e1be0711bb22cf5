package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Catalog is all that is known of programs.
type Catalog struct {
	// Tables are searched in order. That takes no index, and so no work at start-up.
	Tables [][]Entry
	// Unknown follows a program that has no entry.
	Unknown Handler
	// Finish adds where a command lands, once its entry or Unknown has followed it. MayHarm does
	// so for a harm that it only may do, and Redirected for each file that a redirect writes.
	Finish     Handler
	MayHarm    func(c *Call, harm *action.Action)
	Redirected func(*Call, command.Redirect)
	// OnDisk follows a program that is named by its path, after its entry if it has one.
	OnDisk Handler
}

// Lookup returns the entry of a program, or nil.
func (c *Catalog) Lookup(name string) *Entry {
	if entry := c.find(name); entry != nil {
		return entry
	}
	// A version or a variant may follow the name, as in python3.12 and mkfs.ext4.
	if unversioned := strings.TrimRight(name, "0123456789.-"); unversioned != name {
		if entry := c.find(unversioned); entry != nil {
			return entry
		}
	}
	if family, _, hasVariant := strings.Cut(name, "."); hasVariant {
		return c.find(family + ".*")
	}
	return nil
}

func (c *Catalog) find(name string) *Entry {
	for _, table := range c.Tables {
		if entry := find(table, name); entry != nil {
			return entry
		}
	}
	return nil
}

// Parse reads the arguments of a program by its entry, which may be nil.
func Parse(entry *Entry, args []word.Word) *cmdline.Line {
	if entry == nil {
		return cmdline.Parse(nil, args)
	}
	return cmdline.Parse(entry, args)
}
