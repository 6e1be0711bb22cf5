// Package audit exports decisions to OpenTelemetry collectors, as OTLP log
// records over HTTP. The history is its queue: each collector has a cursor into
// it, which moves only when the collector has taken a batch.
package audit

import (
	"errors"
	"os"
	"slices"
	"time"

	"sayso/backend/store"
	"sayso/backend/team/org"
)

const (
	// stateName lies in a folder of its own, since the window takes a change in Sayso's for one of the settings.
	stateName    = "audit/cursors.json"
	stateVersion = 1
)

// Collector is one place to which decisions are exported.
type Collector struct {
	Endpoint string `json:"id"`
	// Organization is empty for the collector that the person named.
	Organization string `json:"organization,omitempty"`
	// Delivered is when the collector last took a batch, and Problem why it takes none now.
	Delivered time.Time `json:"delivered,omitzero"`
	Problem   string    `json:"problem,omitempty"`

	member string
	// since is when the collector was named, as far as that is known. Earlier decisions stay here.
	since time.Time
	// joined is set where since is exact, and so tells one membership from the next.
	joined bool
}

// State says in a line how the collector is doing.
func (c Collector) State() string {
	switch {
	case c.Problem != "":
		return c.Problem
	case c.Delivered.IsZero():
		return c.Endpoint + " has been sent nothing yet"
	default:
		return c.Endpoint + " was last sent decisions at " + c.Delivered.Local().Format(time.DateTime)
	}
}

// state is the content of the file stateName.
type state struct {
	Version int               `json:"version"`
	Cursors map[string]cursor `json:"cursors"`
}

type cursor struct {
	Since time.Time `json:"since"`
	// Seq is that of the last record that the collector has, or is not meant to get.
	Seq       uint64    `json:"seq"`
	Delivered time.Time `json:"delivered,omitzero"`
	Problem   string    `json:"problem,omitempty"`
}

// Collectors lists the collectors that the policies and the person ask for, with how each is doing.
func Collectors(home store.Home, binding org.Binding) []Collector {
	// Whoever reads config.toml or a policy reports its faults, and the exporter those of the state.
	collectors, _ := wanted(home, binding)
	current, _ := readState(home)
	for i := range collectors {
		at := current.Cursors[collectors[i].Endpoint]
		collectors[i].Delivered, collectors[i].Problem = at.Delivered, at.Problem
	}
	return collectors
}

// wanted returns the collectors that are asked for. With an error, some may be missing.
func wanted(home store.Home, binding org.Binding) ([]Collector, error) {
	collectors := []Collector{}
	add := func(c Collector) {
		if c.Endpoint != "" && !slices.ContainsFunc(collectors, func(known Collector) bool { return known.Endpoint == c.Endpoint }) {
			collectors = append(collectors, c)
		}
	}
	// A repository that could name a collector could read all that the person's agents do.
	for _, source := range binding.WithoutRepository() {
		c := Collector{Endpoint: source.Policy.Audit.Endpoint, Organization: source.Name()}
		if m := source.Membership; m != nil {
			c.member, c.since, c.joined = m.Member, m.Audited, true
		} else {
			c.member, c.since = org.DefaultMember(home), modified(source.Location)
		}
		add(c)
	}
	config, err := home.Config()
	if config.Audit.Endpoint != "" {
		add(Collector{Endpoint: config.Audit.Endpoint, member: org.DefaultMember(home), since: modified(home.Path("config.toml"))})
	}
	return collectors, errors.Join(err, binding.Unreadable())
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Now()
	}
	return info.ModTime()
}

func readState(home store.Home) (state, error) {
	current := state{Version: stateVersion}
	err := store.ReadJSON(home.Path(stateName), stateVersion, &current)
	if current.Cursors == nil {
		current.Cursors = map[string]cursor{}
	}
	return current, err
}
