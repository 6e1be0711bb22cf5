package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

const (
	controlsSayso = harm * marks(action.ControlsSayso)
	agentTool     = marks(action.AgentTool)
)

// agentTools are Sayso itself and the agents that it guards.
var agentTools = []program{
	// What no row names may loosen, answer or uninstall, which also covers the commands of a later version.
	{names: "sayso", flags: "profile= kind= cwd= base= preset= reason= except= for= from= agent= json check dry-run merge sarif", is: controlsSayso, do: nothing, subs: []program{
		{names: "run", style: stops, do: saysoRun},
	}, rows: []row{
		{when: "gate --merge", do: func(c *call) { c.mergesIntoDefault(c.branch()) }},
		{when: "check|gate|mcp|doctor|help|version|completion", is: agentTool},
		{when: "permissions list|check|suggestions|classes", is: agentTool}, {when: "profile list|show|lint", is: agentTool},
		{when: "rules list|suggest|record", is: agentTool}, {when: "inbox|saved|undo list", is: agentTool},
		{when: "config get", is: agentTool}, {when: "org status", is: agentTool},
		{when: "export|trust --check", is: agentTool}, {when: "permissions preset $", is: agentTool},
		{when: "permissions|profile|rules|saved|undo|config|org $", is: agentTool},
		{when: "history|replay"}, {when: "import --dry-run"}, {when: "org preview|refresh"}, {when: "config test"},
		{when: "*", is: controlsSayso}, {is: agentTool},
	}},
	{names: "sayso-desktop", is: controlsSayso},
	// The tray's menu and the buttons of a notification answer asks too.
	{names: "gdbus dbus-send busctl qdbus", style: raw, do: callDesktopBus},
	{names: "dunstctl makoctl swaync-client", rows: []row{{when: "action|context|invoke|menu", is: controlsSayso}, {when: "-a|action", is: controlsSayso}}},
	{names: "xdotool wmctrl", rows: []row{{when: "... *sayso*|*Sayso*", is: controlsSayso}}},
	{names: "claude claude-code codex gemini gemini-cli opencode copilot cursor-agent agy", style: raw, do: startAgent},
}

func callDesktopBus(c *call) {
	if fitsWord(strings.Join(c.operands, " "), "*StatusNotifierItem*|*dbusmenu*|*ActionInvoked*|*InvokeAction*") {
		c.does(controlsSayso, "presses a button of the tray or of a notification")
	}
}

func saysoRun(c *call) {
	if mode := c.state.Env("SAYSO_APPROVALS"); mode != "" && mode != "rules" || c.state.Env("SAYSO_LAUNCH") != "" {
		c.does(controlsSayso, "starts an agent in a looser mode")
	} else {
		startAgent(c)
	}
}

const (
	// hookSkippingFlags start an agent without its hooks, or without the file that installs them.
	hookSkippingFlags = "--bare|--safe-mode|--restricted|--setting-sources*|--pure|--ignore-user-config|--config-dir*|--disable=hooks|--disable=codex_hooks"
	// hookSettings switch hooks off from the command line.
	hookSettings = "*disableAllHooks*true*|*allowManagedHooksOnly*|features.hooks=false|features.codex_hooks=false|--config=features.hooks=false"
	// configVariables move the folder from which an agent reads its hooks.
	configVariables = "HOME CLAUDE_CONFIG_DIR CLAUDE_CODE_SIMPLE CODEX_HOME GEMINI_CLI_HOME COPILOT_HOME OPENCODE_CONFIG_DIR OPENCODE_PURE XDG_CONFIG_HOME"
)

func startAgent(c *call) {
	skips := slices.ContainsFunc(strings.Fields(configVariables), func(name string) bool { return c.state.Env(name) != "" })
	for i, word := range c.Argv[1:] {
		switch before := c.Argv[i]; before {
		case "--settings":
			text, _ := c.content(word)
			skips = skips || fitsWord(word+text, hookSettings)
		case "--disable":
			skips = skips || strings.HasSuffix(word, "hooks")
		case "hooks":
			skips = skips || isAmong(word, "disable disable-all")
		default:
			skips = skips || fitsWord(word, hookSkippingFlags) || (strings.HasPrefix(word, "-") || before == "-c" || before == "--config") && fitsWord(word, hookSettings)
		}
	}
	if skips {
		c.is(harm * marks(action.BypassesHooks))
	}
}
