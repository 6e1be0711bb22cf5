package importer

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
	"sayso/backend/store/jsonedit"
	"sayso/backend/team"
	"sayso/backend/team/edit"
)

// editTeamFile plans a change to one of the repository's files. Change returns what it added.
func (r *reader) editTeamFile(name, note string, change func(path string, document *jsonedit.Document) ([]string, error)) error {
	path, document, err := edit.Document(r.Tree, name)
	if err != nil {
		return err
	}
	added, err := change(path, document)
	if len(added) > 0 {
		r.plan.Files = append(r.plan.Files, File{path, r.origin(strings.Join(added, "; "), note), string(document.Bytes())})
	}
	return err
}

func (r *reader) brindleRepositoryRules(root gjson.Result) error {
	return r.editTeamFile(team.PermissionsPath, "", func(path string, document *jsonedit.Document) (added []string, err error) {
		rules, err := team.DecodeRules(path, document.Bytes())
		for _, row := range root.Get("rules").Array() {
			f := brindleRule(row)
			f.Repository = ""
			f = f.Validated()
			switch text := f.Decision.String() + " " + spellBrindle(row); {
			case err != nil:
			case f.Lost:
				r.Leave(text, f.Note)
			case f.Decision != policy.Deny:
				r.Leave(text, "it had no effect, since brindle takes only denies from a repository")
			case slices.ContainsFunc(rules, func(rule team.Rule) bool { return sameMeaning(&rule.Rule, &f.Rule) }):
				r.plan.Present++
			default:
				rules = append(rules, team.Rule{Rule: f.Rule})
				added, err = append(added, strings.TrimSuffix("deny "+f.Subject()+", where "+f.Note, ", where ")), document.Append(f.Rule, "rules")
			}
		}
		return added, err
	})
}

func (r *reader) brindleChecks(root gjson.Result, personal bool) error {
	if personal {
		r.LeaveSettings(root, "Sayso's checks are the whole team's: add them to "+team.ConfigPath, "checks", "scoped_checks")
		return nil
	}
	r.LeaveSettings(root, "Sayso has no such setting", "check_timeout", "protected_paths", "permission_policy", "rules")
	return r.editTeamFile(team.ConfigPath, "the checks count once you run sayso trust", func(path string, document *jsonedit.Document) (added []string, err error) {
		config, err := team.DecodeConfig(path, document.Bytes())
		for _, check := range settings.Texts(root.Get("checks")) {
			if check = strings.TrimSpace(check); slices.Contains(config.Checks, check) {
				r.plan.Present++
			} else if err == nil && check != "" {
				added, err = append(added, "check "+check), document.Append(check, "checks")
			}
		}
		if err == nil && root.Get("scoped_checks").Str == team.Infer && config.ScopedChecks == "" {
			added, err = append(added, "scoped_checks "+team.Infer), document.Set(team.Infer, "scoped_checks")
		}
		if err == nil {
			_, err = team.DecodeConfig(path, document.Bytes())
		}
		return added, err
	})
}
