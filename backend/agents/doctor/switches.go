package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/setup"
	"sayso/backend/analysis/workspace"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
)

// offSwitch is a setting that keeps an agent from running the hook.
type offSwitch struct {
	agent, key string
	// value is the setting's value, or one in its list.
	value any
	// user, project and system are the files that can hold it, in the agent's folders and the project's.
	user, project, system []string
	// stopsManaged is set where it reaches the administrator's hook too.
	stopsManaged bool
}

var (
	settingsFile  = []string{"settings.json"}
	claudeProject = []string{".claude/settings.json", ".claude/settings.local.json"}
	claudeSystem  = []string{"managed-settings.json"}
	geminiProject = []string{".gemini/settings.json"}
)

var offSwitches = []offSwitch{
	{agent: agent.Claude, key: "disableAllHooks", value: true, user: settingsFile, project: claudeProject},
	{agent: agent.Claude, key: "disableAllHooks", value: true, system: claudeSystem, stopsManaged: true},
	{agent: agent.Claude, key: "allowManagedHooksOnly", value: true, system: claudeSystem},
	{agent: agent.Codex, key: "features.hooks", value: false, user: []string{"config.toml"}, project: []string{".codex/config.toml"}, system: []string{"requirements.toml"}},
	{agent: agent.Codex, key: "allow_managed_hooks_only", value: true, system: []string{"requirements.toml"}},
	{agent: agent.Gemini, key: "hooksConfig.enabled", value: false, user: settingsFile, project: geminiProject, system: settingsFile},
	{agent: agent.Gemini, key: "hooksConfig.disabled", value: "sayso", user: settingsFile, project: geminiProject, system: settingsFile, stopsManaged: true},
	{
		agent: agent.Copilot, key: "disableAllHooks", value: true, user: []string{"settings.json", "config.json", "hooks/sayso.json"},
		project: append([]string{".github/copilot/settings.json", ".github/copilot/settings.local.json"}, claudeProject...),
	},
	{agent: agent.Antigravity, key: "sayso.enabled", value: false, user: []string{"config/hooks.json"}},
}

func (e *exam) checkSwitches(context.Context) []Check {
	var checks []Check
	for _, s := range offSwitches {
		if s.agent != e.agent.ID || e.managed != nil && !s.stopsManaged {
			continue
		}
		for _, file := range e.filesOf(s) {
			if slices.ContainsFunc(settingIn(file, s.key).Array(), func(found gjson.Result) bool { return found.Value() == s.value }) {
				text := fmt.Sprintf("%s switches the hook off: %s is %v.", file, s.key, s.value)
				checks = append(checks, Check{"switch:" + file + ":" + s.key, Problem, text, "Remove that setting."})
			}
		}
	}
	if e.agent.ID == agent.OpenCode && slices.Contains([]string{"1", "true"}, strings.ToLower(e.Machine.Getenv("OPENCODE_PURE"))) {
		checks = append(checks, Check{"switch:OPENCODE_PURE", Problem, "OPENCODE_PURE keeps the plugin from loading.", "Unset that variable."})
	}
	return checks
}

func (e *exam) filesOf(s offSwitch) []string {
	var files []string
	add := func(dir string, names []string) {
		for _, name := range names {
			if file := filepath.Join(dir, name); dir != "" && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	system := e.Machine
	system.Managed = true
	add(e.Machine.Dir(s.agent), s.user)
	add(system.Dir(s.agent), s.system)
	add(e.Dir, s.project)
	add(workspace.New(workspace.Options{Home: string(e.Machine.Home), StartDir: e.dir()}).Worktree(), s.project)
	return files
}

// settingIn reads a dotted key of a JSON or TOML file. A file that does not parse sets nothing.
func settingIn(file, key string) gjson.Result {
	if filepath.Ext(file) == ".toml" {
		return setup.ReadTOML(file).Get(key)
	}
	content, _ := store.ReadText(file)
	d, err := jsonedit.Parse(file, content)
	if err != nil {
		return gjson.Result{}
	}
	return d.Get().Get(key)
}

func (e *exam) checkCodex(context.Context) []Check {
	if e.agent.ID != agent.Codex || e.managed != nil {
		return nil
	}
	var checks []Check
	if events := e.Machine.UntrustedCodexEvents(); len(events) > 0 {
		text := "Codex skips the hook, which is switched off or not trusted for " + strings.Join(events, ", ") + "."
		checks = append(checks, Check{"trust", Problem, text, "Enable and trust it under /hooks in Codex."})
	}
	unknown := func(query string, known ...string) {
		for _, word := range settingIn(e.own.File, query).Array() {
			if !slices.Contains(known, word.Str) {
				checks = append(checks, Check{"unknown:" + word.Str, Problem, fmt.Sprintf("Codex ignores all of %s, since it does not know %q.", e.own.File, word.Str), "Remove that entry."})
			}
		}
	}
	unknown("@keys", "hooks", "description")
	unknown("hooks|@values|@flatten|#.hooks|@flatten|#.type", "command", "mcp_tool", "prompt", "agent")
	return checks
}

// checkFolderTrust follows Gemini CLI's rule: the longest path that holds the folder decides.
func (e *exam) checkFolderTrust(context.Context) []Check {
	folder := e.Machine.Dir(agent.Gemini)
	if e.agent.ID != agent.Gemini || e.Dir == "" || settingIn(filepath.Join(folder, "settings.json"), "security.folderTrust.enabled").Type == gjson.False {
		return nil
	}
	longest, trusted := "", false
	for path, level := range settingIn(filepath.Join(folder, "trustedFolders.json"), "@this").Map() {
		covered := path
		if level.Str == "TRUST_PARENT" {
			covered = filepath.Dir(path)
		}
		if len(path) > len(longest) && action.Within(filepath.ToSlash(covered), filepath.ToSlash(e.Dir)) {
			longest, trusted = path, level.Str != "DO_NOT_TRUST"
		}
	}
	if trusted {
		return nil
	}
	return []Check{{"trust", Warning, "Gemini CLI does not trust " + e.Dir + ", so it runs no hooks there.", "Trust the folder when Gemini CLI asks, or with /permissions."}}
}
