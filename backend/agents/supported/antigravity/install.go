package antigravity

import (
	"runtime"
	"slices"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/install"
)

func parts(j *install.Job) []install.Part {
	on := func(arg string, seconds int) install.Handler {
		command := j.Command
		if runtime.GOOS == "windows" {
			command = j.PlainCommand
		}
		return install.Handler{Type: "command", Command: command(arg), Timeout: seconds}
	}
	return []install.Part{
		j.Shared(install.JSONFile{Path: j.Path("config", "hooks.json"), Key: "sayso", Subscriptions: []install.Subscription{
			install.Grouped("PreToolUse", "*", on(agent.ArgCall, j.HoldSeconds())),
			{Event: "PreInvocation", Entry: on(agent.ArgPrompt, install.BriefSeconds)},
			{Event: "Stop", Entry: on(agent.ArgStop, install.GateSeconds)},
			{Event: "SessionStart", Entry: on(agent.ArgStart, install.BriefSeconds)},
		}}),
		mirror(j),
	}
}

// mirror keeps a copy of the rules in Antigravity's own settings.
func mirror(j *install.Job) install.Part {
	file := install.JSONFile{Path: j.Path("antigravity-cli", "settings.json"), Comments: true}
	part := j.Listed(file, func() map[string][]string {
		lists := map[string][]string{}
		for _, rule := range j.Rules() {
			list := "permissions." + rule.Decision.String()
			if entry := mirrored(rule, j.Home); entry != "" && !slices.Contains(lists[list], entry) {
				lists[list] = append(lists[list], entry)
			}
		}
		return lists
	})
	part.Mirrors = true
	return part
}
