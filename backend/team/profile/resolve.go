package profile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team/catalog"
	"sayso/backend/team/pack"
)

// Profile is a profile with all that it inherits.
type Profile struct {
	Name        string         `json:"id"`
	Description string         `json:"description"`
	Origin      catalog.Origin `json:"origin"`
	Path        string         `json:"path"`
	Provider    string         `json:"provider,omitempty"`
	Model       string         `json:"model,omitempty"`
	// Extends lists the ancestors, the parent first.
	Extends []string      `json:"extends"`
	Packs   []*pack.Pack  `json:"rules"`
	Denies  []policy.Rule `json:"permission_denies"`
	// Tools is nil where every tool is allowed.
	Tools  []string `json:"allowed_tools,omitzero"`
	Prompt string   `json:"prompt"`
}

// Load resolves a profile for an agent that starts in dir.
func Load(home store.Home, dir, name string) (*Profile, error) {
	c, err := catalog.Open(home, dir)
	if err != nil {
		return nil, err
	}
	return Resolve(c, name)
}

// Launch returns what a profile would bind to an agent that starts in dir. The empty name binds nothing.
func Launch(home store.Home, dir, name string) (engine.Launch, error) {
	if name == "" {
		return engine.Launch{}, nil
	}
	p, err := Load(home, dir, name)
	if err != nil {
		return engine.Launch{}, err
	}
	return p.Launch(), nil
}

// Launch returns what the profile binds to an agent.
func (p *Profile) Launch() engine.Launch {
	return engine.Launch{Profile: p.Name, Denies: p.Denies, Tools: p.Tools}
}

// PackNames lists the profile's packs in their order.
func (p *Profile) PackNames() []string {
	names := make([]string, len(p.Packs))
	for i, rules := range p.Packs {
		names[i] = rules.Name
	}
	return names
}

// Supervises reports whether the profile is supervisor or extends it.
func (p *Profile) Supervises() bool {
	const supervisor = "supervisor"
	return p.Name == supervisor || slices.Contains(p.Extends, supervisor)
}

// Resolve reads a profile, its ancestors and their packs. Its error joins every fault in them.
func Resolve(c catalog.Catalog, name string) (*Profile, error) {
	document, err := c.Find(catalog.Profiles, name)
	if err != nil {
		return nil, err
	}
	p, err := resolve(c, document, nil)
	standing, standingErr := pack.Standing(c)
	if err := errors.Join(err, standingErr); err != nil {
		return nil, err
	}
	p.Packs = pack.Join(p.Packs, standing)
	return p, nil
}

func resolve(c catalog.Catalog, d *catalog.Document, children []string) (*Profile, error) {
	if d.Origin == catalog.Pinned {
		// Replacing its parent or one of its packs would override it just as well.
		c = c.Only(catalog.Pinned, catalog.Published, catalog.BuiltIn)
	}
	l := read(d)
	p, err := l.parent(c, append(children, d.Name))
	faults := []error{l.Err(), err}
	p.Name, p.Origin, p.Path = d.Name, d.Origin, d.Path
	p.Description = cmp.Or(l.description, p.Description)
	p.Provider = cmp.Or(l.provider, p.Provider)
	p.Model = cmp.Or(l.model, p.Model)
	p.Prompt = strings.TrimSpace(p.Prompt + "\n\n" + d.Body)
	p.Denies = JoinDenies(p.Denies, l.denies)
	if l.tools != nil {
		p.Tools = l.tools
	}
	for _, name := range l.packs {
		found, err := pack.Load(c, name.Text)
		if faults = append(faults, l.refer(name, err)); err == nil {
			p.Packs = append(p.Packs, found)
		}
	}
	return p, errors.Join(faults...)
}

// parent resolves what the layer extends. Even with an error it returns a profile to build on.
func (l *layer) parent(c catalog.Catalog, chain []string) (*Profile, error) {
	root := &Profile{Extends: []string{}}
	name := catalog.Name(l.extends.Text)
	if name == "" {
		return root, nil
	}
	if start := slices.Index(chain, name); start >= 0 {
		loop := strings.Join(chain[start:], " -> ") + " -> " + name
		return root, l.At(l.extends.Line, fmt.Errorf("extends makes a cycle, %s: remove one of its links", loop))
	}
	document, err := c.Find(catalog.Profiles, name)
	if err != nil {
		return root, l.refer(l.extends, err)
	}
	p, err := resolve(c, document, chain)
	p.Extends = slices.Insert(p.Extends, 0, name)
	return p, err
}

// refer blames a missing document on the line that names it.
func (l *layer) refer(name catalog.Item, err error) error {
	if errors.Is(err, catalog.ErrNotFound) {
		return l.At(name.Line, err)
	}
	return err
}

// JoinDenies adds up lists of denies, and keeps each rule once.
func JoinDenies(lists ...[]policy.Rule) []policy.Rule {
	joined := []policy.Rule{}
	for _, rule := range slices.Concat(lists...) {
		if !slices.ContainsFunc(joined, func(other policy.Rule) bool { return other.Subject() == rule.Subject() }) {
			joined = append(joined, rule)
		}
	}
	return joined
}

// Instructions is all that the agent is told: the prompt, each pack, and what will be refused.
func (p *Profile) Instructions() string {
	parts := []string{p.Prompt}
	for _, rules := range p.Packs {
		parts = append(parts, rules.Instructions())
	}
	if slices.ContainsFunc(p.Packs, (*pack.Pack).Checked) {
		parts = append(parts, "## The gate\n\nWhen you try to finish, the rules above are checked against what your branch commits, "+
			"and you are sent back to any violation. `sayso gate --profile "+p.Name+"` checks them at any time.")
	}
	if len(p.Denies) > 0 {
		refused := []string{"## Refused calls\n\nSayso refuses a call that matches one of these, in whatever form:"}
		for _, rule := range p.Denies {
			refused = append(refused, rule.Subject())
		}
		parts = append(parts, strings.Join(refused, "\n- "))
	}
	if p.Tools != nil {
		parts = append(parts, "## Tools\n\nSayso refuses every tool but these and their equivalents: "+cmp.Or(strings.Join(p.Tools, ", "), "none")+".")
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}
