package member

import (
	"cmp"
	"time"

	"sayso/backend/display"
	"sayso/backend/org"
	"sayso/backend/store"
	"sayso/backend/workspace"
)

// Status is what binds the person, and where it comes from.
type Status struct {
	Sources []SourceStatus `json:"sources"`
	Terms   []org.Term     `json:"terms"`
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
	status := Status{Sources: []SourceStatus{}, Terms: binding.Terms()}
	for _, source := range binding {
		s := SourceStatus{
			ID: display.Line(source.Location), Origin: source.Origin, Organization: display.Line(cmp.Or(source.Policy.Organization, source.Name())),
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
