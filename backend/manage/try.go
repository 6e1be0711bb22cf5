package manage

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
)

// Trial is a call to judge without running it.
type Trial struct {
	// Kind is empty for a shell command.
	Kind policy.Kind `json:"kind,omitempty"`
	// Text is a command, a path, a URL or a tool's name.
	Text string `json:"text"`
	// Dir is where an agent would make the call. It is empty for the manager's folder.
	Dir     string `json:"dir,omitempty"`
	Profile string `json:"profile,omitempty"`
}

// Outcome is the verdict about a trial, and why.
type Outcome struct {
	Decision policy.Decision `json:"decision"`
	Reason   string          `json:"reason,omitempty"`
	Mode     policy.Mode     `json:"mode"`
	Preset   string          `json:"preset"`
	Parts    []Part          `json:"parts"`
	// Consequences say what a call that asks or is refused would cost.
	Consequences []string `json:"consequences"`
}

// Part is one thing that a call does, with its own verdict.
type Part struct {
	// Span is the part's place in the trial's text, in bytes, and Text is what stands there.
	Span action.Span `json:"span"`
	Text string      `json:"text"`
	// What says what the part does, as in "deletes /tmp/x".
	What string `json:"what"`
	// Via names the script or inline program in which the part was found.
	Via      string          `json:"via,omitempty"`
	Decision policy.Decision `json:"decision"`
	// Rules are the ids of the rules that decided, and Saved that of the saved action.
	Rules   []string `json:"rules"`
	Saved   string   `json:"saved,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Instead string   `json:"instead,omitempty"`
}

// Try judges a call as the hook would. It runs nothing and records nothing.
func (m Manager) Try(trial Trial) (Outcome, error) {
	call, err := m.call(trial)
	if err != nil {
		return Outcome{}, err
	}
	if info, err := os.Stat(call.Dir); err != nil || !info.IsDir() {
		return Outcome{}, fmt.Errorf("%s is no folder: name the one in which the agent would work", call.Dir)
	}
	return outcomeOf(m.engine(nil).Judge(call)), nil
}

var requestOfKind = map[policy.Kind]struct {
	op   action.Op
	tool string
}{
	policy.KindBash:  {action.OpShell, "Bash"},
	policy.KindRead:  {action.OpRead, "Read"},
	policy.KindWrite: {action.OpWrite, "Write"},
	policy.KindEdit:  {action.OpEdit, "Edit"},
	policy.KindFetch: {action.OpFetch, "WebFetch"},
	policy.KindMCP:   {op: action.OpMCP},
	policy.KindOther: {op: action.OpOther},
}

// call spells a trial as an agent would. The call is never nil.
func (m Manager) call(trial Trial) (*action.Call, error) {
	kind := cmp.Or(policy.Kind(strings.ToLower(string(trial.Kind))), policy.KindBash)
	form, known := requestOfKind[kind]
	request := action.Request{Op: form.op, Target: trial.Text}
	if isFileKind(kind) {
		request.Target, request.New = m.expandHome(trial.Text), "text"
	}
	dir := m.expandHome(trial.Dir)
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(m.Dir, dir)
	}
	call := &action.Call{Tool: cmp.Or(form.tool, trial.Text), Dir: dir, StartDir: dir, Requests: []action.Request{request}}
	switch {
	case !known:
		return call, fmt.Errorf("%q is no kind: use read, write, edit, bash, fetch, mcp or other", trial.Kind)
	case strings.TrimSpace(trial.Text) == "":
		return call, errors.New("there is nothing to judge: give a command, a path, a URL or a tool's name")
	default:
		return call, nil
	}
}

func isFileKind(kind policy.Kind) bool {
	return kind == policy.KindRead || kind == policy.KindWrite || kind == policy.KindEdit
}

func (m Manager) expandHome(path string) string {
	if below, found := action.Below("~", path); found {
		return filepath.Join(string(m.Home), below)
	}
	return path
}

func outcomeOf(j *engine.Judgement) Outcome {
	outcome := Outcome{Decision: j.Decision, Reason: j.Reason(), Mode: j.Policy.Mode, Preset: j.Policy.Preset, Parts: []Part{}, Consequences: []string{}}
	for _, finding := range j.Findings {
		outcome.Parts = append(outcome.Parts, partOf(finding, j.Call.Text()))
	}
	if j.Decision >= policy.Ask {
		texts, _ := j.Consequences()
		outcome.Consequences = append(outcome.Consequences, texts...)
	}
	return outcome
}

func partOf(finding policy.Finding, text string) Part {
	part := Part{What: "the call as a whole", Decision: finding.Decision, Rules: []string{}, Reason: finding.Reason, Instead: finding.Instead}
	if a := finding.Action; a != nil {
		part.Span, part.What, part.Via = a.Span, cmp.Or(a.Effect, a.String()), a.Via
		end := min(a.Span.End, len(text))
		part.Text = text[min(a.Span.Start, end):end]
	}
	for _, rule := range finding.Rules {
		part.Rules = append(part.Rules, rule.ID)
	}
	if finding.Saved != nil {
		part.Saved = finding.Saved.ID
	}
	return part
}
