package system

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/agents/footprint"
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
			{When: "check|gate|mcp|doctor|status|help|version|completion", Traits: action.AgentTool},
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
	{Names: footprint.Commands, Style: cmdline.Raw, Handler: startAgent},
}

func callDesktopBus(c *program.Call) {
	if word.Join(c.Operands, " ").Fits("*StatusNotifierItem*|*dbusmenu*|*ActionInvoked*|*InvokeAction*") {
		c.HarmBy(action.ControlsSayso, "presses a button of the tray or of a notification")
	}
}

func saysoRun(c *program.Call) {
	if mode := c.Env().Assigned("SAYSO_APPROVALS"); !mode.IsEmpty() && !mode.Is("rules") || !c.Env().Assigned("SAYSO_LAUNCH").IsEmpty() {
		c.HarmBy(action.ControlsSayso, "starts an agent in a looser mode")
	} else {
		startAgent(c)
	}
}

// startAgent notes an agent that is started without its hooks.
func startAgent(c *program.Call) {
	isAssigned := func(name string) bool { return !c.Env().Assigned(name).IsEmpty() }
	skips := isAssigned("HOME") || slices.ContainsFunc(footprint.SkipVariables, isAssigned)
	for i, arg := range c.Argv[1:] {
		switch before := c.Argv[i]; before.Text() {
		case "--settings":
			text, _ := c.Disk().Content(arg)
			skips = skips || slices.ContainsFunc(footprint.SkipSettings, word.Concat(arg, text).Fits)
		case "--disable":
			skips = skips || arg.HasSuffix("hooks")
		case "hooks":
			skips = skips || arg.Fits("disable|disable-all")
		default:
			isSetting := arg.HasPrefix("-") || before.Fits("-c|--config")
			skips = skips || slices.ContainsFunc(footprint.SkipFlags, arg.Fits) || isSetting && slices.ContainsFunc(footprint.SkipSettings, arg.Fits)
		}
	}
	if skips {
		c.Harm(action.BypassesHooks)
	}
}
