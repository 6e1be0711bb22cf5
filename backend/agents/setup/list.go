package setup

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/store/jsonedit"
)

// listed is a file with lists of strings, in which Sayso keeps some entries.
// Entries returns those of each list, by its dotted path. An entry that the person
// had already stays theirs.
func (j *job) listed(f jsonFile, entries func() map[string][]string) part {
	return part{
		path: f.path,
		add: f.editor(func(d *jsonedit.Document) error {
			wanted := entries()
			if err := j.unlist(d, wanted); err != nil {
				return err
			}
			earlier := j.record.Listed
			j.record.Listed = nil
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
						put(&j.record.Listed, list, append(j.record.Listed[list], entry))
					}
				}
			}
			return nil
		}),
		strip: f.editor(func(d *jsonedit.Document) error { return j.unlist(d, nil) }),
	}
}

// unlist removes the entries that Sayso added, but for those to keep.
func (j *job) unlist(d *jsonedit.Document, keep map[string][]string) error {
	for _, list := range slices.Sorted(maps.Keys(j.record.Listed)) {
		path := strings.Split(list, ".")
		for _, entry := range j.record.Listed[list] {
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
