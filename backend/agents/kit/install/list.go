package install

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/store/jsonedit"
)

// Listed is a file with lists of strings, in which Sayso keeps some entries.
// Entries returns those of each list, by its dotted path. An entry that the person
// had already stays theirs.
func (j *Job) Listed(f JSONFile, entries func() map[string][]string) Part {
	return Part{
		Path: f.Path,
		Add: f.editor(func(d *jsonedit.Document) error {
			wanted := entries()
			if err := j.unlist(d, wanted); err != nil {
				return err
			}
			earlier := j.Record.Listed
			j.Record.Listed = nil
			for _, list := range slices.Sorted(maps.Keys(wanted)) {
				path := strings.Split(list, ".")
				for _, entry := range wanted[list] {
					missing := indexIn(d, path, entry) < 0
					if missing {
						if err := d.Append(entry, path...); err != nil {
							return err
						}
					}
					if missing || slices.Contains(earlier[list], entry) {
						Put(&j.Record.Listed, list, append(j.Record.Listed[list], entry))
					}
				}
			}
			return nil
		}),
		Strip: f.editor(func(d *jsonedit.Document) error { return j.unlist(d, nil) }),
	}
}

// unlist removes the entries that Sayso added, but for those to keep.
func (j *Job) unlist(d *jsonedit.Document, keep map[string][]string) error {
	for _, list := range slices.Sorted(maps.Keys(j.Record.Listed)) {
		path := strings.Split(list, ".")
		for _, entry := range j.Record.Listed[list] {
			if at := indexIn(d, path, entry); at >= 0 && !slices.Contains(keep[list], entry) {
				if err := d.Prune(append(slices.Clip(path), strconv.Itoa(at))...); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func indexIn(d *jsonedit.Document, path []string, entry string) int {
	return slices.IndexFunc(elements(d.Get(path...)), func(element gjson.Result) bool { return element.Str == entry })
}
