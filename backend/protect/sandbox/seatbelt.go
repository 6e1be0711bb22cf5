package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"sayso/backend/action"
)

// SeatbeltArgs spells the bounds as arguments of macOS's sandbox-exec, in whose
// profile the last matching rule wins. Paths go in as parameters, so none is read as code.
func (b Bounds) SeatbeltArgs() []string {
	var args []string
	subpaths := func(files ...string) string {
		var filters strings.Builder
		for _, file := range files {
			name := fmt.Sprintf("P%d", len(args)/2)
			args = append(args, "-D", name+"="+file)
			fmt.Fprintf(&filters, " (subpath (param %q))", name)
		}
		return filters.String()
	}
	profile := `(version 1) (allow default) (deny file-write*)` +
		` (allow file-write* (regex #"^/dev/(ttys[0-9]+|fd/[0-9]+|stdout|stderr)$")` + subpaths(b.Writable...) + `)` +
		` (deny file-write*` + subpaths(b.Home) + `)`
	if inHome := slices.DeleteFunc(slices.Clone(b.Writable), func(file string) bool { return file == b.Home || !action.Within(b.Home, file) }); len(inHome) > 0 {
		profile += ` (allow file-write*` + subpaths(inHome...) + `)`
	}
	// A rule with no filter would match everything.
	if hidden := subpaths(b.Hidden...); hidden != "" {
		profile += ` (deny file-read-data file-write*` + hidden + `) (deny network-outbound` + hidden + `)`
	}
	return append(args, "-p", profile)
}
