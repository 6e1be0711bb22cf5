package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/team/profile"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// Kind is what a result is about.
type Kind string

// The kinds of result.
const (
	KindPack  Kind = "pack"
	KindCheck Kind = "check"
	// KindRules is a failure to load the profile, a pack or the list of checks.
	KindRules Kind = "rules"
	KindMerge Kind = "merge"
)

// Report is the outcome of the gate.
type Report struct {
	Passed  bool   `json:"passed"`
	Profile string `json:"profile,omitempty"`
	// Branch is empty for a detached head.
	Branch     string `json:"branch"`
	Commit     string `json:"commit"`
	Base       string `json:"base"`
	BaseCommit string `json:"base_commit"`
	Changed    int    `json:"changed_files"`
	// Uncommitted counts the changed and new files that no pack has seen.
	Uncommitted int      `json:"uncommitted_files"`
	Results     []Result `json:"results"`
	Notes       []string `json:"notes"`
	Merged      bool     `json:"merged"`
}

// Result is the outcome of one pack or check.
type Result struct {
	// ID is a pack's name or a check's command.
	ID         string      `json:"id"`
	Kind       Kind        `json:"kind"`
	Passed     bool        `json:"passed"`
	Violations []Violation `json:"violations"`
	// Omitted counts the violations beyond those listed.
	Omitted int `json:"omitted,omitempty"`
	// Scope says how far a pytest check was narrowed, or why it was not.
	Scope string `json:"scope,omitempty"`
	// Output is the end of what a failed check printed.
	Output string `json:"output,omitempty"`
}

// Violation is one reason for a failure.
type Violation struct {
	ID string `json:"id"`
	// Rule is the pack's key, or else the result's kind.
	Rule    string `json:"rule"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Text is the start of the line, with tokens masked.
	Text string `json:"text,omitempty"`
}

const (
	maxViolations = 1000
	maxText       = 200
)

func newResult(kind Kind, id string) Result {
	return Result{ID: id, Kind: kind, Passed: true, Violations: []Violation{}}
}

// failure is the result that an error gives.
func failure(kind Kind, id string, err error) Result {
	result := newResult(kind, id)
	for _, problem := range profile.Problems(err) {
		result.add(Violation{Rule: string(kind), File: problem.File, Line: problem.Line, Message: problem.Message})
	}
	return result
}

func (r *Result) add(violations ...Violation) {
	for _, v := range violations {
		r.Passed = false
		if len(r.Violations) == maxViolations {
			r.Omitted++
			continue
		}
		v.ID = fmt.Sprintf("%s#%d", r.ID, len(r.Violations)+1)
		v.Text = display.Cut(mask.Text(strings.TrimSpace(v.Text)), maxText)
		r.Violations = append(r.Violations, v)
	}
}

func (r *Report) add(result Result) {
	r.Results = append(r.Results, result)
	r.Passed = r.Passed && result.Passed
}

// text spells a result for a terminal or a model, with at most limit violations.
func (r Result) text(limit int) string {
	verdict := "FAIL"
	if r.Passed {
		verdict = "pass"
	}
	lines := []string{fmt.Sprintf("%s  %s %s", verdict, r.Kind, display.Line(r.ID))}
	indent := func(text string) { lines = append(lines, "      "+text) }
	if r.Scope != "" {
		indent(display.Line(r.Scope))
	}
	shown := r.Violations[:min(limit, len(r.Violations))]
	for _, v := range shown {
		indent(display.Line(v.place() + v.Message))
		if v.Text != "" {
			indent("  " + display.Line(v.Text))
		}
	}
	if more := r.Omitted + len(r.Violations) - len(shown); more > 0 {
		indent(fmt.Sprintf("and %d more", more))
	}
	for text := range strings.Lines(display.Text(r.Output)) {
		indent("| " + strings.TrimSuffix(text, "\n"))
	}
	return strings.Join(lines, "\n")
}

func (v Violation) place() string {
	switch {
	case v.File == "":
		return ""
	case v.Line == 0:
		return v.File + ": "
	default:
		return fmt.Sprintf("%s:%d: ", v.File, v.Line)
	}
}

// String lists each result, then the notes and the verdict.
func (r *Report) String() string {
	verdict := "fails the gate"
	switch {
	case r.Merged:
		verdict = "passes the gate, and is merged"
	case r.Passed && r.Uncommitted > 0:
		verdict = "passes the gate, leaving out its uncommitted work"
	case r.Passed:
		verdict = "passes the gate"
	}
	var text strings.Builder
	for _, result := range r.Results {
		fmt.Fprintln(&text, result.text(maxViolations))
	}
	last := fmt.Sprintf("%s %s (%s on top of %s).", cmp.Or(r.Branch, r.Commit), verdict, display.Count(r.Changed, "changed file"), r.Base)
	for _, note := range append(slices.Clone(r.Notes), last) {
		fmt.Fprintln(&text, display.Line(note))
	}
	return text.String()
}
