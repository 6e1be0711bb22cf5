package manage

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/policy/describe"
	"sayso/backend/team/profile"
)

// Trial is a call to judge without running it.
type Trial struct {
	// Kind is empty for a shell command.
	Kind policy.Kind `json:"kind,omitempty"`
	// Text is a command, a path, a URL, or a tool's name, which its input may follow in JSON.
	Text string `json:"text"`
	// PowerShell is set for a command in that language.
	PowerShell bool `json:"powershell,omitempty"`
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
	// Dir is where the call was tried.
	Dir string `json:"dir"`
	// Agent is the first of the agents that are set up, and Others are those of them that get another verdict than it does.
	Agent  string       `json:"agent,omitempty"`
	Others []Difference `json:"others"`
}

// Difference is one agent's verdict. Each has folders of its own, and setup may have turned its prompts off.
type Difference struct {
	Agent    string          `json:"agent"`
	Decision policy.Decision `json:"decision"`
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
	kind, err := parseKind(cmp.Or(trial.Kind, policy.KindBash))
	if err != nil {
		return Outcome{}, err
	}
	if strings.TrimSpace(trial.Text) == "" {
		return Outcome{}, errors.New("there is nothing to judge: give a command, a path, a URL or a tool's name")
	}
	dir := m.Dir
	if trial.Dir != "" {
		if dir, err = m.Home.Folder(m.Dir, trial.Dir); err != nil {
			return Outcome{}, err
		}
	}
	call := m.call(kind, trial.Text, dir)
	if trial.PowerShell && kind == policy.KindBash {
		call.Tool, call.Requests[0].Op = "PowerShell", action.OpPowerShell
	}
	if kind == policy.KindMCP || kind == policy.KindOther {
		if call, err = toolCall(kind, trial.Text, dir); err != nil {
			return Outcome{}, err
		}
	}
	env := engine.NewEnv(m.Home)
	if env.Launch, err = profile.Launch(m.Home, dir, trial.Profile); err != nil {
		return Outcome{}, err
	}
	callers := m.callers(dir)
	outcome := outcomeOf(callers[0].judge(env, *call))
	outcome.Dir, outcome.Agent, outcome.Others = dir, callers[0].name, []Difference{}
	for _, other := range callers[1:] {
		if decision := other.judge(env, *call).Decision; decision != outcome.Decision {
			outcome.Others = append(outcome.Others, Difference{other.name, decision})
		}
	}
	return outcome, nil
}

// Repository names the repository that holds a folder, as rules and saved actions do.
func (m Manager) Repository(folder string) (string, error) {
	dir, err := m.Home.Folder(m.Dir, folder)
	if err != nil {
		return "", err
	}
	return m.engine(nil).Context(dir).Workspace.Repository(), nil
}

// RuleRepository is Repository for a folder to which a rule is confined.
func (m Manager) RuleRepository(folder string) (string, error) {
	repository, err := m.Repository(folder)
	if err == nil && m.engine(nil).Context(repository).Workspace.Repo() == nil {
		err = checkHoldsNoRepositories(repository)
	}
	return repository, err
}

func outcomeOf(j *engine.Judgement) Outcome {
	outcome := Outcome{Decision: j.Decision, Reason: j.Reason(), Mode: j.Policy.Mode, Preset: j.Policy.Preset, Parts: []Part{}, Consequences: []string{}}
	// A part comes up more than once where a command is judged for each way that it could go.
	text, listed := j.Call.Text(), map[string]bool{}
	for _, finding := range j.Findings {
		part := partOf(finding, text)
		if key := fmt.Sprint(part.Span, part.What, part.Via, part.Decision, part.Reason); !listed[key] {
			listed[key], outcome.Parts = true, append(outcome.Parts, part)
		}
	}
	if j.Decision >= policy.Ask {
		texts, _ := j.Consequences()
		outcome.Consequences = append(outcome.Consequences, texts...)
	}
	return outcome
}

func partOf(finding policy.Finding, text string) Part {
	part := Part{What: "the call as a whole", Decision: finding.Decision, Rules: []string{}, Reason: finding.Reason}
	if finding.Decision == policy.Deny {
		part.Instead = finding.Instead
	}
	if a := finding.Action; a != nil {
		part.Span, part.What, part.Via = a.Span, cmp.Or(a.Effect, a.String()), a.Via
		end := min(a.Span.End, len(text))
		part.Text = text[min(a.Span.Start, end):end]
	}
	for _, rule := range finding.Rules {
		part.Rules, part.Reason = append(part.Rules, rule.ID), describe.Reworded(cmp.Or(part.Reason, rule.StockReason()), rule)
	}
	if finding.Saved != nil {
		part.Saved = finding.Saved.ID
	}
	return part
}
