// Package profile reads agent profiles, and resolves what each inherits.
package profile

import (
	"fmt"
	"strings"

	"sayso/backend/agents/supported"
	"sayso/backend/policy"
	"sayso/backend/team/catalog"
)

// File is one profile as it is written, without what it inherits.
type File struct {
	Name, Description string
	Provider, Model   string
	Extends           string
	Rules             []string
	PermissionDenies  []string
	AllowedTools      []string
	Prompt            string
}

// Document spells the profile as a file.
func (f File) Document() *catalog.Document {
	d := catalog.New(f.Prompt)
	catalog.Set(d, "name", f.Name)
	catalog.Set(d, "description", f.Description)
	catalog.Set(d, "provider", f.Provider)
	catalog.Set(d, "model", f.Model)
	catalog.Set(d, "extends", f.Extends)
	catalog.Set(d, "rules", f.Rules)
	catalog.Set(d, "permission_denies", f.PermissionDenies)
	catalog.Set(d, "allowed_tools", f.AllowedTools)
	return d
}

// layer is what one file of a chain gives, with the lines of what it refers to.
type layer struct {
	*catalog.Document
	description, provider, model string
	extends                      catalog.Item
	packs                        []catalog.Item
	denies                       []policy.Rule
	tools                        []string
}

// Check reports what is wrong with a profile by itself, whatever it refers to.
func Check(d *catalog.Document) error { return read(d).Err() }

func read(d *catalog.Document) *layer {
	d.Expect("name", "description", "provider", "model", "extends", "rules", "permission_denies", "allowed_tools")
	l := &layer{
		Document: d, description: d.Text("description").Text, model: d.Text("model").Text,
		extends: d.Text("extends"), packs: d.Names("rules"),
	}
	if named := d.Text("provider"); named.Text != "" {
		if found, err := supported.Find(named.Text); err == nil {
			l.provider = found.ID
		} else {
			d.Fail(named.Line, err)
		}
	}
	for _, item := range d.Names("permission_denies") {
		rule, err := policy.ParseRule(item.Text, policy.Deny, policy.FromProfile)
		d.Fail(item.Line, err)
		rule.Reason = fmt.Sprintf("the profile %s denies %q", d.Name, rule.Subject())
		l.denies = append(l.denies, rule)
	}
	if items := d.Names("allowed_tools"); items != nil {
		l.tools = []string{}
		for _, item := range items {
			tools, err := parseTool(strings.TrimSpace(item.Text))
			d.Fail(item.Line, err)
			l.tools = append(l.tools, tools...)
		}
	}
	return l
}
