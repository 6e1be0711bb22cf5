package verify

import (
	"cmp"
	"fmt"
	"slices"

	"sayso/backend/store"
	"sayso/backend/team"
)

// RecordPath is where a worktree keeps its results. They stand apart from the
// rules, whose trust would end with every run.
const RecordPath = team.Folder + "/verified.json"

const recordVersion = 1

// Status is what came of trying a command.
type Status string

// The statuses.
const (
	Worked Status = "worked"
	Failed Status = "failed"
	NotRun Status = "not-run"
)

// Phrase is the status as a person reads it.
func (s Status) Phrase() string {
	switch s {
	case Worked:
		return "worked"
	case Failed:
		return "ran and failed"
	default:
		return "not run"
	}
}

// Result is the record of one allow. It is committed, so it holds no output.
type Result struct {
	// Rule is the short form of the allow.
	Rule    string  `json:"id"`
	Command string  `json:"command"`
	Status  Status  `json:"status"`
	Date    string  `json:"date"`
	Seconds float64 `json:"seconds"`
	Detail  string  `json:"detail,omitempty"`
}

// Label is the command, or the rule where it spells none.
func (r Result) Label() string { return cmp.Or(r.Command, r.Rule) }

// Duration spells how long the command ran, if it did.
func (r Result) Duration() string {
	if r.Status == NotRun {
		return ""
	}
	return fmt.Sprintf("%.1f s", r.Seconds)
}

// Record is the content of verified.json.
type Record struct {
	Version int      `json:"version"`
	Results []Result `json:"results"`
}

// Read returns a worktree's record, which is empty before the first run.
func Read(tree *team.Worktree) (Record, error) {
	var record Record
	err := store.ReadJSON(tree.Root+"/"+RecordPath, recordVersion, &record)
	return record, err
}

// Of returns the result for an allow as it is now written.
func (r Record) Of(rule team.Rule) Result {
	i := slices.IndexFunc(r.Results, func(result Result) bool { return result.Rule == rule.Subject() && result.Command == CommandOf(rule) })
	if i < 0 {
		return Result{Rule: rule.Subject(), Command: CommandOf(rule), Status: NotRun}
	}
	return r.Results[i]
}
