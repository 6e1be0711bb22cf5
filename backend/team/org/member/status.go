package member

import (
	"cmp"
	"slices"
	"time"

	"sayso/backend/analysis/workspace"
	"sayso/backend/history/audit"
	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/backend/text/display"
)

// Status is what binds the person, and where it comes from.
type Status struct {
	Sources []SourceStatus `json:"sources"`
	Terms   []org.Term     `json:"terms"`
	// Collectors are where decisions are exported, at a policy's wish or the person's.
	Collectors []audit.Collector `json:"collectors"`
}

// Problems lists what the person should know: the policies that could not be read, and the collectors that are out of reach.
func (s Status) Problems() []string {
	var problems []string
	for _, source := range s.Sources {
		problems = append(problems, source.Problem)
	}
	for _, collector := range s.Collectors {
		problems = append(problems, collector.Problem)
	}
	return slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
}

// SourceStatus is the state of one policy.
type SourceStatus struct {
	// ID is the file or the address that the policy comes from.
	ID           string       `json:"id"`
	Origin       org.Origin   `json:"origin"`
	Organization string       `json:"organization"`
	Member       string       `json:"member"`
	Standing     org.Standing `json:"standing"`
	Key          string       `json:"key,omitempty"`
	Issued       time.Time    `json:"issued,omitzero"`
	Checked      time.Time    `json:"checked,omitzero"`
	// Problem says why the last good policy is in force, and not the current one.
	Problem string `json:"problem,omitempty"`
}

// StatusIn returns what binds an agent that starts in dir. The empty dir stands for no repository.
func StatusIn(home store.Home, dir string) Status {
	// A copy that cannot be read is the source's own problem, or is mended by the next refresh.
	binding, _ := org.Load(home).WithFiles(home)
	if dir != "" {
		binding = binding.In(workspace.New(workspace.Options{Home: string(home), StartDir: dir}))
	}
	status := Status{Sources: []SourceStatus{}, Terms: binding.Terms(), Collectors: audit.Collectors(home, binding)}
	for _, source := range binding {
		s := SourceStatus{
			ID: display.Line(source.Location), Origin: source.Origin, Organization: display.Line(cmp.Or(source.Policy.Organization, "An unnamed policy")),
			Member: org.DefaultMember(home), Standing: source.Standing, Issued: source.Policy.Issued,
		}
		if m := source.Membership; m != nil {
			s.Member, s.Key, s.Checked = m.Member, m.Key, m.Checked
		}
		if source.Problem != nil {
			s.Problem = display.Line(source.Problem.Error())
		}
		status.Sources = append(status.Sources, s)
	}
	return status
}
