package gate

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/team"
)

type object = map[string]any

// SARIF returns the report as a log of SARIF 2.1.0, ready to be encoded as JSON.
func (r *Report) SARIF(version string) any {
	rules, results := []object{}, []object{}
	for _, result := range r.Results {
		for _, v := range result.Violations {
			id, about := v.Rule, "The gate's "+v.Rule+" step failed"
			if result.Kind == KindPack {
				id, about = result.ID+"/"+v.Rule, v.Rule+" of the rule pack "+result.ID
			}
			if !slices.ContainsFunc(rules, func(rule object) bool { return rule["id"] == id }) {
				rules = append(rules, object{"id": id, "shortDescription": object{"text": about}})
			}
			results = append(results, r.sarifResult(id, result, v))
		}
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": object{"name": "sayso", "version": version, "rules": rules}}, "results": results}},
	}
}

func (r *Report) sarifResult(rule string, result Result, v Violation) object {
	message := result.ID + ": " + v.Message
	file, line := strings.TrimPrefix(v.File, r.Base+":"), max(v.Line, 1)
	// Code scanning refuses a result that has no place in the repository.
	if result.Kind == KindRules && !strings.HasPrefix(file, team.Folder+"/") || !filepath.IsLocal(file) {
		file, line, message = team.ConfigPath, 1, result.ID+": "+v.place()+v.Message
	}
	place := object{
		"artifactLocation": object{"uri": (&url.URL{Path: file}).String(), "uriBaseId": "%SRCROOT%"},
		"region":           object{"startLine": line},
	}
	// In a message, SARIF reads square brackets as a link, and braces as a placeholder.
	message = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(message)
	return object{"ruleId": rule, "level": "error", "message": object{"text": message}, "locations": []object{{"physicalLocation": place}}}
}
