package engine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
	"sayso/backend/text/dotenv"
)

const (
	maxEnvFile = 1 << 20
	maxKeys    = 100
)

// keysOf says which keys the .env file behind a deny has, since that is most often what the agent was after.
// It is empty where anything but the preset keeps the file from the agent.
func (j *Judgement) keysOf(finding policy.Finding) string {
	a := finding.Action
	byOthers := slices.ContainsFunc(finding.Rules, func(rule *policy.Rule) bool { return rule.Source != policy.FromPreset })
	if a == nil || a.Kind != action.Read || a.Provenance.Has(action.Remote) || len(finding.Rules) == 0 || byOthers {
		return ""
	}
	file := cmp.Or(finding.File, a.Path)
	if !dotenv.IsFile(file) || !action.Known(file) {
		return ""
	}
	if !j.Workspace.Exists(file) {
		return " There is no such file."
	}
	text, _ := fsys.ReadFile(j.Workspace.OnDisk(file), maxEnvFile)
	set, empty := keysIn(string(text))
	switch name := path.Base(file); {
	case len(set)+len(empty) == 0:
		return ""
	case len(empty) == 0:
		return fmt.Sprintf(" %s sets %s, and none is empty.", name, listKeys(set))
	case len(set) == 0:
		return fmt.Sprintf(" %s has only empty keys: %s.", name, listKeys(empty))
	default:
		return fmt.Sprintf(" %s sets %s, and leaves empty %s.", name, listKeys(set), listKeys(empty))
	}
}

// keysIn sorts the names by their last assignment.
func keysIn(text string) (set, empty []string) {
	seen := map[string]bool{}
	for _, entry := range slices.Backward(dotenv.Entries(text)) {
		switch {
		case seen[entry.Name]:
		case entry.Value == "":
			empty = append(empty, entry.Name)
		default:
			set = append(set, entry.Name)
		}
		seen[entry.Name] = true
	}
	slices.Reverse(set)
	slices.Reverse(empty)
	return set, empty
}

func listKeys(names []string) string {
	if len(names) > maxKeys {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxKeys], ", "), len(names)-maxKeys)
	}
	return strings.Join(names, ", ")
}
