package importer

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/backend/text/display"
)

// brindleVersion is the store of brindle 0.5.1. That of 0.4.7 is version 2, and names no preset.
const brindleVersion = 3

func (r *reader) brindle() error {
	if r.HasExtension(".md") {
		return r.brindleDocument()
	}
	root, err := r.JSON()
	switch name := filepath.Base(r.Path); {
	case err != nil:
		return err
	case r.Repository != "" && strings.HasPrefix(name, "config"):
		return r.brindleChecks(root, name == "config.local.json")
	case r.Repository != "" && filepath.Base(filepath.Dir(r.Path)) == ".brindle":
		return r.brindleRepositoryRules(root)
	case root.Get("version").Int() > brindleVersion:
		return &store.FileError{Path: r.Path, Err: fmt.Errorf("format version %s is newer than that of brindle 0.5.1", root.Get("version"))}
	case !root.Get("rules").IsArray():
		return &store.FileError{Path: r.Path, Err: errors.New(`it has no list of "rules", so it is no store of brindle's`)}
	}
	r.Repository = ""
	r.brindleStore(root)
	source := r.File
	r.later = append(r.later, func() error {
		r.File = source
		return r.brindleSaved(root)
	})
	return nil
}

func (r *reader) brindleStore(root gjson.Result) {
	rows := root.Get("rules").Array()
	preset, seeded := root.Get("preset").Str, isSeeded
	if !root.Get("preset").Exists() {
		preset, seeded = r.editorPreset(rows)
	}
	if policy.FindPreset(preset) == nil {
		preset = policy.DefaultPreset
	}
	r.choosePreset(preset)
	own := slices.DeleteFunc(slices.Clone(rows), seeded)
	if count := len(rows) - len(own); count > 0 {
		r.Leave(display.Count(count, "rule")+" that brindle seeded", fmt.Sprintf("Sayso's own %s preset takes their place", preset))
	}
	for _, row := range own {
		f := brindleRule(row)
		r.Add(spellBrindle(row), f.Decision, 0, f)
		for _, exception := range row.Get("exclusions").Array() {
			if fence := brindleRule(exception); !f.Lost && fences(fence, f) {
				there := f.WithNote("it takes the place of the allow's exception there")
				there.ID, there.Repository = "", fence.Repository
				r.Add(spellBrindle(row), fence.Decision, 0, there)
			}
		}
	}
	if root.Get("preset").Exists() {
		r.leaveChangedSeeds(preset, rows)
		r.brindleUnmatched(preset, root)
	}
	if count := len(root.Get("approvals").Map()); count > 0 {
		r.Leave(display.Count(count, "counted approval"), "they only fed brindle's suggestions, and allowed nothing")
	}
}

func (r *reader) choosePreset(preset string) {
	if err := org.Load(r.plan.home).CheckPreset(preset); err != nil {
		r.Leave("preset "+preset, err.Error())
	} else if preset != r.plan.permissions.Preset {
		r.plan.Preset, r.plan.permissions.Preset = preset, preset
	}
}

func isSeeded(row gjson.Result) bool { return row.Get("source").Str == "preset" }

// seededPrograms are the commands that a new store of 0.4.7 allows, as if the person had.
var seededPrograms = strings.Fields("aws uv pytest python npm pnpm yarn docker cargo go make gh")

// editorPresets tells the presets of 0.4.7, from the strictest, by what their rules say of each of policy.Kinds.
var editorPresets = [][2]string{
	{"ask ask ask ask ask ask ask", "secure"},
	{"allow allow allow ask ask ask ask", "standard"},
	{"allow allow allow allow allow ask ask", "permissive"},
}

// editorPreset finds the preset in a store of 0.4.7, which is one rule about everything for each kind in a repository.
func (r *reader) editorPreset(rows []gjson.Result) (preset string, seeded func(gjson.Result) bool) {
	isBlanket := func(row gjson.Result) bool {
		return row.Get("match").Str == "*" && row.Get("match_type").Str == "glob" && row.Get("expires_at").Type == gjson.Null
	}
	decisions := map[string][]string{}
	for _, row := range rows {
		if repository, kind := row.Get("repo_root").Str, slices.Index(policy.Kinds, policy.Kind(row.Get("kind").Str)); repository != "" && kind >= 0 && isBlanket(row) {
			if decisions[repository] == nil {
				decisions[repository] = make([]string, len(policy.Kinds))
			}
			decisions[repository][kind] = row.Get("decision").Str
		}
	}
	var chosenIn []string
	for _, shape := range editorPresets {
		for _, repository := range slices.Sorted(maps.Keys(decisions)) {
			if strings.Join(decisions[repository], " ") != shape[0] {
				continue
			}
			if chosenIn = append(chosenIn, repository); preset == "" {
				preset = shape[1]
			} else if preset != shape[1] {
				r.Leave("preset "+shape[1]+" in "+repository, "Sayso has one preset for all repositories, and takes the strictest")
			}
		}
	}
	return preset, func(row gjson.Result) bool {
		if row.Get("repo_root").Str != "" {
			return isBlanket(row) && slices.Contains(chosenIn, row.Get("repo_root").Str)
		}
		return row.Get("kind").Str == "bash" && row.Get("decision").Str == "allow" && slices.Contains(seededPrograms, strings.TrimSpace(row.Get("match").Str))
	}
}

// seeds are the ids of the rules that each of brindle's presets has, with Sayso's rule for the same.
var seeds = [][2]string{
	{"d-tracked", "read-tracked"}, {"d-checks", "checks"}, {"d-git-ro", "read-only"}, {"d-ssh", "read-ssh"}, {"d-aws", "read-aws"},
	{"d-gnupg", "read-gnupg"}, {"d-env", "read-env"}, {"d-env-rel", "read-env"}, {"d-git-force", "force-push"}, {"d-rm", "delete-home"},
	{"d-push-default", "push-default"}, {"d-push-release", "push-release"}, {"d-push-release-sub", "push-releases"},
}

// leaveChangedSeeds lists what the person took out of brindle's preset, since Sayso's has it again.
func (r *reader) leaveChangedSeeds(preset string, rows []gjson.Result) {
	for _, seed := range seeds {
		if !slices.ContainsFunc(rows, func(row gjson.Result) bool { return row.Get("id").Str == seed[0] && isSeeded(row) }) {
			r.Leave("the removal or change of "+seed[0], "Sayso's preset keeps its rule: see sayso permissions edit "+seed[1])
		}
	}
	for _, row := range rows {
		if isSeeded(row) {
			for _, exception := range row.Get("exclusions").Array() {
				r.Leave(spellBrindle(row)+" except "+spellBrindle(exception), "Sayso's preset has other rules: add the exception with sayso permissions edit")
			}
		}
	}
	for _, program := range seededPrograms {
		if preset != "secure" && !slices.ContainsFunc(rows, func(row gjson.Result) bool { return row.Get("match").Str == program+" " }) {
			r.Leave("the removal of the allow for "+program, "Sayso's preset may let it run: add an ask with sayso permissions ask")
		}
	}
}

var groupKinds = map[string][]policy.Kind{
	"files": {policy.KindRead, policy.KindWrite, policy.KindEdit}, "shell": {policy.KindBash}, "network": {policy.KindFetch}, "mcp": {policy.KindMCP, policy.KindOther},
}

// brindlePresets holds what each preset says where no rule does: first of everything, then of parts of its groups.
var brindlePresets = map[string][]string{
	"autonomous": {"allow", "git/push-protected ask", "shell/unverifiable deny"},
	"permissive": {"ask", "files/write-worktree allow", "shell/readonly allow", "shell/dev-tools allow", "git/readonly allow", "git/commit allow", "shell/unverifiable deny"},
	"standard":   {"ask", "shell/readonly allow", "git/readonly allow"},
	"secure":     {"deny"},
}

// brindleUnmatched carries over the answers for what no rule covers, where the person changed them.
func (r *reader) brindleUnmatched(preset string, root gjson.Result) {
	seed := brindlePresets[preset]
	for _, group := range []string{"files", "shell", "git", "network", "mcp"} {
		baseline := root.Get("groups." + group + ".baseline").Str
		if baseline == "" {
			baseline = root.Get("unmatched").Str
		}
		var fallback policy.Fallback
		if baseline != seed[0] && fallback.UnmarshalText([]byte(baseline)) == nil {
			r.changeUnmatched(group, fallback)
		}
		for name, answer := range root.Get("groups." + group + ".subcategories").ForEach {
			part := group + "/" + name.Str + " "
			wasSeeded := slices.ContainsFunc(seed, func(seeded string) bool { return strings.HasPrefix(seeded, part) })
			if !slices.Contains(seed, part+answer.Str) && (answer.Str != "inherit" || wasSeeded) {
				r.Leave(part+answer.Str, "Sayso has no such group: write a rule for one of its classes")
			}
		}
	}
}

func (r *reader) changeUnmatched(group string, fallback policy.Fallback) {
	if groupKinds[group] == nil {
		r.Leave(group+" "+fallback.String(), "Sayso treats git like other commands: write a rule with the prefix git")
	}
	for _, kind := range groupKinds[group] {
		if current := r.plan.permissions.Unmatched.For(kind); *current != fallback {
			*current, *r.plan.Unmatched.For(kind) = fallback, fallback
		}
	}
}
