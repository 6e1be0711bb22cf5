package program

import (
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// processTools find and end processes.
var processTools = []program{
	{names: "kill", style: raw, do: kill},
	{names: "pkill", flags: "f,full x,exact u,euid,U,uid= P,parent= g,pgroup= s,session= t,terminal= F,pidfile= signal= v,inverse", do: killByName},
	{names: "killall fkill fkill-cli", flags: "u,user= s,signal= r,regexp", do: killByName},
	{names: "taskkill", style: raw, do: killByName},
	{names: "pm2", rows: []row{{when: "kill", is: harm * marks(action.KillsBroadly)}, {when: "delete|del|stop all", is: harm * marks(action.KillsBroadly)}, {when: "startup", is: schedule}}},
	{names: "fuser", rows: []row{{when: "-k -m", is: harm * marks(action.KillsBroadly)}}},
	{names: "killall5", is: harm * marks(action.KillsBroadly)},
}

// broadNames are shared by many unrelated processes, or belong to the person's own session.
const broadNames = "node nodejs npm npx bun deno python python3 python2 Python ruby java php perl dotnet go bash sh zsh fish ssh sshd tmux screen " +
	"code Code electron Electron chrome Chrome chromium firefox Safari Terminal iTerm2 Finder docker dockerd postgres mysqld " +
	"claude codex gemini opencode copilot cursor Cursor systemd Xorg gnome-shell"

func kill(c *call) {
	for i, word := range c.operands {
		if word == "-1" && i > 0 || word == "1" && i == len(c.operands)-1 && c.operand(i-1) != "-s" {
			c.does(harm*marks(action.KillsBroadly), "ends every process that it can")
		}
		for _, match := range c.sh.Processes(word) {
			c.killsMatching(match.Pattern, !match.Exact)
		}
	}
}

func killByName(c *call) {
	names := slices.DeleteFunc(slices.Clone(c.operands), func(word string) bool { return fitsWord(word, "/?|/??|//*") })
	if len(names) == 0 && c.has("u") || c.has("inverse") && c.Argv[0] == "pkill" {
		c.does(harm*marks(action.KillsBroadly), "ends nearly all of a user's processes")
	}
	for _, name := range names {
		if !c.has("parent", "pidfile") {
			c.killsMatching(strings.TrimSuffix(name, ".exe"), c.Argv[0] == "pkill" && !c.has("exact") || c.has("regexp"))
		}
	}
}

// killsMatching judges a kill by the well-known names that its pattern would match.
func (c *call) killsMatching(pattern string, isExpression bool) {
	matches := func(name string) bool { return name == pattern }
	if compiled, err := regexp.Compile(pattern); isExpression && err == nil {
		matches = compiled.MatchString
	}
	switch {
	case pattern == "", c.Machine != nil && c.Machine.IsContainer:
	case slices.ContainsFunc(strings.Fields(broadNames), matches):
		c.does(harm*marks(action.KillsBroadly), "ends every process that matches "+pattern)
	case slices.ContainsFunc([]string{"sayso", "sayso daemon", "sayso-desktop", "sayso-hook", "sayso inbox", "Sayso"}, matches):
		c.does(harm*marks(action.ControlsSayso), "stops Sayso")
	case pattern == action.Hole:
		c.mayBe(harm * marks(action.KillsBroadly))
	}
}

// findProcesses prints ids that are known by the name that found them.
func findProcesses(c *call) {
	if pattern := c.operand(len(c.operands) - 1); pattern != "" && !c.has("P", "n", "o") {
		c.output.Text = c.sh.Identify(shell.Process{Pattern: pattern, Exact: c.Argv[0] == "pidof" || c.has("x")}) + "\n"
	}
}

// listOpenFiles is findProcesses for "lsof -c NAME", unless -a narrows it.
func listOpenFiles(c *call) {
	if c.has("c") && !c.has("a") {
		c.output.Text = c.sh.Identify(shell.Process{Pattern: "^" + c.value("c")}) + "\n"
	}
}
