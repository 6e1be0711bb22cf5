package system

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/word"
)

// Agents are Sayso itself and the agents that it guards.
var Agents = []program.Entry{
	// What no row names may loosen, answer or uninstall, which also covers the commands of a later version.
	{
		Names: "sayso",
		Flags: "profile= kind= cwd= base= preset= reason= except= for= from= agent= json check dry-run merge sarif",
		Harms: action.ControlsSayso, Operands: program.Ignored,
		Subs: []program.Entry{{Names: "run", Style: cmdline.FlagsFirst, Handler: saysoRun}},
		Rows: []program.Row{
			{When: "gate --merge", Handler: func(c *program.Call) { git.MergeIntoDefault(c, git.Branch(c)) }},
			{When: "check|gate|mcp|doctor|help|version|completion", Traits: action.AgentTool},
			{When: "permissions list|check|suggestions|classes", Traits: action.AgentTool},
			{When: "profile list|show|lint", Traits: action.AgentTool},
			{When: "rules list|suggest|record", Traits: action.AgentTool},
			{When: "inbox|saved|undo list", Traits: action.AgentTool},
			{When: "config get", Traits: action.AgentTool},
			{When: "org status", Traits: action.AgentTool},
			{When: "export|trust --check", Traits: action.AgentTool},
			{When: "permissions preset $", Traits: action.AgentTool},
			{When: "permissions|profile|rules|saved|undo|config|org $", Traits: action.AgentTool},
			{When: "history|replay"},
			{When: "import --dry-run"},
			{When: "org preview|refresh"},
			{When: "config test"},
			{When: "*", Harms: action.ControlsSayso},
			{Traits: action.AgentTool},
		},
	},
	{Names: "sayso-desktop", Harms: action.ControlsSayso},
	// The tray's menu and the buttons of a notification answer asks too.
	{Names: "gdbus dbus-send busctl qdbus", Style: cmdline.Raw, Handler: callDesktopBus},
	{Names: "dunstctl makoctl swaync-client", Rows: []program.Row{
		{When: "action|context|invoke|menu", Harms: action.ControlsSayso},
		{When: "-a|action", Harms: action.ControlsSayso},
	}},
	{Names: "xdotool wmctrl", Rows: []program.Row{{When: "... *sayso*|*Sayso*", Harms: action.ControlsSayso}}},
	{Names: "claude claude-code codex gemini gemini-cli opencode copilot cursor-agent agy", Style: cmdline.Raw, Handler: startAgent},
}

func callDesktopBus(c *program.Call) {
	if word.Join(c.Operands, " ").Fits("*StatusNotifierItem*|*dbusmenu*|*ActionInvoked*|*InvokeAction*") {
		c.HarmBy(action.ControlsSayso, "presses a button of the tray or of a notification")
	}
}

func saysoRun(c *program.Call) {
	if mode := c.Assigned("SAYSO_APPROVALS"); !mode.IsEmpty() && !mode.Is("rules") || !c.Assigned("SAYSO_LAUNCH").IsEmpty() {
		c.HarmBy(action.ControlsSayso, "starts an agent in a looser mode")
	} else {
		startAgent(c)
	}
}

// hookSkippingFlags start an agent without its hooks, or without the file that installs them.
const hookSkippingFlags = "--bare|--safe-mode|--restricted|--setting-sources*|--pure|--ignore-user-config|--config-dir*|--disable=hooks|" +
	"--disable=codex_hooks"

// hookSettings switch hooks off from the command line.
const hookSettings = "*disableAllHooks*true*|*allowManagedHooksOnly*|features.hooks=false|features.codex_hooks=false|" +
	"--config=features.hooks=false"

// configVariables move the folder from which an agent reads its hooks.
const configVariables = "HOME CLAUDE_CONFIG_DIR CLAUDE_CODE_SIMPLE CODEX_HOME GEMINI_CLI_HOME COPILOT_HOME OPENCODE_CONFIG_DIR " +
	"OPENCODE_PURE XDG_CONFIG_HOME"

func startAgent(c *program.Call) {
	skips := slices.ContainsFunc(strings.Fields(configVariables), func(name string) bool { return !c.Assigned(name).IsEmpty() })
	for i, arg := range c.Argv[1:] {
		switch before := c.Argv[i]; before.Text() {
		case "--settings":
			text, _ := c.Content(arg)
			skips = skips || word.Concat(arg, text).Fits(hookSettings)
		case "--disable":
			skips = skips || arg.HasSuffix("hooks")
		case "hooks":
			skips = skips || arg.Fits("disable|disable-all")
		default:
			isSetting := arg.HasPrefix("-") || before.Fits("-c|--config")
			skips = skips || arg.Fits(hookSkippingFlags) || isSetting && arg.Fits(hookSettings)
		}
	}
	if skips {
		c.Harm(action.BypassesHooks)
	}
}
