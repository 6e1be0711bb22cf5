package mcp

import (
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// arguments are those of one call. They go by their names in lower case and
// without separators, so that file_path and filePath are both "filepath".
type arguments struct {
	raw     string
	members []member
}

type member struct {
	name  string
	value gjson.Result
}

func parseArguments(json string) arguments {
	a := arguments{raw: json}
	a.add(gjson.Parse(json), true)
	return a
}

// add also looks into the one object in which some servers wrap the arguments.
func (a *arguments) add(object gjson.Result, isOutermost bool) {
	object.ForEach(func(key, value gjson.Result) bool {
		name := strings.Join(verb.Words(key.Str), "")
		a.members = append(a.members, member{name, value})
		if isOutermost && value.IsObject() && words.Set("params parameters arguments args input").Has(name) {
			a.add(value, false)
		}
		return true
	})
}

// get returns the first argument that has one of the names.
func (a *arguments) get(names words.Set) gjson.Result {
	for _, m := range a.members {
		if names.Has(m.name) {
			return m.value
		}
	}
	return gjson.Result{}
}

// texts returns every string that arguments of these names hold, alone or in a list.
func (a *arguments) texts(names words.Set) []string {
	var all []string
	for _, m := range a.members {
		if !names.Has(m.name) {
			continue
		}
		for _, item := range m.value.Array() {
			if item.Str != "" {
				all = append(all, item.Str)
			}
		}
	}
	return all
}

func (a *arguments) text(names words.Set) string {
	if all := a.texts(names); len(all) > 0 {
		return all[0]
	}
	return ""
}

func (a *arguments) isTrue(names words.Set) bool { return a.get(names).Type == gjson.True }
