package manage

import (
	"fmt"

	"sayso/backend/policy"
	"sayso/backend/team/org"
)

// Preset is a preset, with what a change to it would do.
type Preset struct {
	policy.Preset
	Current bool `json:"current"`
	// Forbidden says why the organization does not permit the preset.
	Forbidden string `json:"forbidden,omitempty"`
	// Gained and Lost are the rules that would come and go.
	Gained []policy.Rule `json:"gained"`
	Lost   []policy.Rule `json:"lost"`
	// Examples are the same calls for every preset, judged with the person's own rules and changes.
	Examples []Example `json:"examples"`
}

// Example is the verdict about a typical call, now and after a change of preset.
type Example struct {
	Label  string          `json:"label"`
	Before policy.Decision `json:"before"`
	After  policy.Decision `json:"after"`
}

var examples = []struct {
	label string
	kind  policy.Kind
	text  string
}{
	{"Look at the repository with git", policy.KindBash, "git status"},
	{"Read an untracked file in the project", policy.KindRead, "notes.txt"},
	{"Run the tests", policy.KindBash, "npm test"},
	{"Edit a file in the project", policy.KindEdit, "main.go"},
	{"Commit", policy.KindBash, "git commit -m Fix"},
	{"Install a package", policy.KindBash, "npm install left-pad"},
	{"Read a file outside the project", policy.KindRead, "~/Documents/notes.txt"},
	{"Fetch a web page", policy.KindFetch, "https://example.com/docs"},
	{"Call an MCP tool", policy.KindMCP, "mcp__tracker__create_issue"},
	{"Push to the default branch", policy.KindBash, "git push origin main"},
	{"Force a push", policy.KindBash, "git push --force origin main"},
	{"Read .env", policy.KindRead, ".env"},
}

// Presets lists the presets from the loosest to the strictest, each with a preview of a change to it.
func (m Manager) Presets() ([]Preset, error) {
	current, err := m.Home.Permissions()
	if err != nil {
		return nil, err
	}
	// The organization may hold the person to a stricter preset than the one that they chose.
	current.Preset = m.engine(nil).Context(string(m.Home)).Policy.Preset
	before, organization := m.judgeExamples(&current), org.Load(m.Home)
	var presets []Preset
	for _, preset := range policy.Presets {
		changed := current
		changed.ChangePreset(&preset)
		preview := Preset{
			Preset: preset, Current: preset.Name == current.Preset,
			Gained: missingFrom(current.AllRules(), changed.AllRules()),
			Lost:   missingFrom(changed.AllRules(), current.AllRules()),
		}
		if err := organization.CheckPreset(preset.Name); err != nil {
			preview.Forbidden = err.Error()
		}
		for i, after := range m.judgeExamples(&changed) {
			preview.Examples = append(preview.Examples, Example{examples[i].label, before[i], after})
		}
		presets = append(presets, preview)
	}
	return presets, nil
}

// Preset returns one of Presets.
func (m Manager) Preset(name string) (Preset, error) {
	presets, err := m.Presets()
	if err != nil {
		return Preset{}, err
	}
	var names []string
	for _, preset := range presets {
		if preset.Name == tidy(name) {
			return preset, nil
		}
		names = append(names, preset.Name)
	}
	return Preset{}, fmt.Errorf("%q is no preset: use %s", name, alternativesText(names))
}

func (m Manager) judgeExamples(permissions *policy.Permissions) []policy.Decision {
	judge, dir := m.engine(permissions), m.exampleProject()
	var decisions []policy.Decision
	for _, example := range examples {
		decisions = append(decisions, judge.Judge(m.call(example.kind, example.text, dir)).Decision)
	}
	return decisions
}

// missingFrom returns those of rules that list lacks.
func missingFrom(list, rules []policy.Rule) []policy.Rule {
	missing := []policy.Rule{}
	for _, rule := range rules {
		if rule.Source == policy.FromPreset && indexOf(list, rule.ID) < 0 {
			missing = append(missing, rule)
		}
	}
	return missing
}

// ProposePreset is what SetPreset would change.
func (m Manager) ProposePreset(name string) (Proposal, error) {
	permissions, err := m.Home.Permissions()
	if err == nil {
		err = changePreset(&permissions, name)
	}
	return Proposal{Permissions: &permissions}, err
}

func changePreset(p *policy.Permissions, name string) error {
	named := policy.Permissions{Preset: name}
	if err := named.Normalize(); err != nil {
		return err
	}
	p.ChangePreset(policy.FindPreset(named.Preset))
	return nil
}

// SetPreset changes the preset, and keeps the person's own rules and changes.
func (m Manager) SetPreset(name string) error {
	_, err := m.update(func(p *policy.Permissions) error {
		if err := changePreset(p, name); err != nil {
			return err
		}
		return org.Load(m.Home).CheckPreset(p.Preset)
	})
	return err
}
