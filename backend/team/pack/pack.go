// Package pack reads rule packs: a standing instruction for an agent, and the
// rules that the gate checks against what its branch commits.
package pack

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/team/catalog"
)

// The keys that the gate checks.
const (
	KeyDenyDeps        = "deny_deps"
	KeyRequireTestsFor = "require_tests_for"
	KeyDenyPatterns    = "deny_patterns"
)

// Pack is one rule pack.
type Pack struct {
	Name            string         `json:"id"`
	Description     string         `json:"description"`
	Origin          catalog.Origin `json:"origin"`
	Path            string         `json:"path"`
	DenyDeps        []string       `json:"deny_deps"`
	RequireTestsFor []string       `json:"require_tests_for"`
	DenyPatterns    []string       `json:"deny_patterns"`
	Body            string         `json:"body"`
}

// Load finds a pack by its name.
func Load(c catalog.Catalog, name string) (*Pack, error) {
	document, err := c.Find(catalog.Packs, name)
	if err != nil {
		return nil, err
	}
	return Read(document)
}

// LoadAll loads every pack of a catalog. Its error joins the faults of them all.
func LoadAll(c catalog.Catalog) ([]*Pack, error) {
	names, err := c.Names(catalog.Packs)
	packs, faults := make([]*Pack, len(names)), make([]error, len(names))
	for i, name := range names {
		packs[i], faults[i] = Load(c, name)
	}
	if err := errors.Join(err, errors.Join(faults...)); err != nil {
		return nil, err
	}
	return packs, nil
}

// Read takes a document for a pack, and checks that each of its rules can match.
func Read(d *catalog.Document) (*Pack, error) {
	d.Expect("name", "description", KeyDenyDeps, KeyRequireTestsFor, KeyDenyPatterns)
	deps, globs, patterns := d.Names(KeyDenyDeps), d.Names(KeyRequireTestsFor), d.Items(KeyDenyPatterns)
	for _, dep := range deps {
		d.Fail(dep.Line, checkDependency(dep.Text))
	}
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob.Text) {
			d.Fail(glob.Line, fmt.Errorf("%q is no valid glob", glob.Text))
		}
	}
	for _, pattern := range patterns {
		d.Fail(pattern.Line, checkPattern(pattern.Text))
	}
	p := &Pack{
		Name: d.Name, Description: d.Text("description").Text, Origin: d.Origin, Path: d.Path, Body: d.Body,
		DenyDeps: catalog.Texts(deps), RequireTestsFor: catalog.Texts(globs), DenyPatterns: catalog.Texts(patterns),
	}
	return p, d.Err()
}

func checkDependency(name string) error {
	if strings.ContainsAny(name, " \t,;*<>=") {
		return fmt.Errorf("%q is no dependency: give whole names without versions, and put commas between them", name)
	}
	return nil
}

func checkPattern(pattern string) error {
	if _, err := regexp.Compile(pattern); err != nil {
		return fmt.Errorf("the pattern `%s` does not compile (%w): patterns are RE2, which has no look-around or back-references", pattern, err)
	}
	// Between double quotes YAML turns \b into a backspace, which would match nothing.
	if strings.ContainsAny(pattern, "\b\n") {
		return fmt.Errorf("the pattern %q holds a backspace or a line break: put each pattern in single quotes, as an item of a list", pattern)
	}
	return nil
}

// Document spells the pack as a file.
func (p *Pack) Document() *catalog.Document {
	d := catalog.New(p.Body)
	catalog.Set(d, "name", p.Name)
	catalog.Set(d, "description", p.Description)
	catalog.Set(d, KeyDenyDeps, p.DenyDeps)
	catalog.Set(d, KeyRequireTestsFor, p.RequireTestsFor)
	catalog.Set(d, KeyDenyPatterns, p.DenyPatterns)
	return d
}

// Checked reports whether the pack has a rule for the gate.
func (p *Pack) Checked() bool {
	return len(p.DenyDeps)+len(p.RequireTestsFor)+len(p.DenyPatterns) > 0
}

// Instructions is the pack as an agent reads it: the prose, then the gate's rules in words.
func (p *Pack) Instructions() string {
	parts := []string{"## Rule pack " + p.Name, p.Body}
	spell := func(lead string, values []string) {
		if len(values) > 0 {
			parts = append(parts, lead+"\n- `"+strings.Join(values, "`\n- `")+"`")
		}
	}
	spell("Do not import these, or add them to a manifest:", p.DenyDeps)
	spell("Add or change a test file whenever you change a file that matches:", p.RequireTestsFor)
	spell("Add no line that matches one of these regular expressions:", p.DenyPatterns)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// Join returns the packs in their order, each file once.
func Join(lists ...[]*Pack) []*Pack {
	joined := []*Pack{}
	for _, p := range slices.Concat(lists...) {
		if !slices.ContainsFunc(joined, func(other *Pack) bool { return other.Path == p.Path }) {
			joined = append(joined, p)
		}
	}
	return joined
}
