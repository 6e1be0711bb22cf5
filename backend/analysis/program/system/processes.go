package system

import (
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/footprint"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// ProcessTools end processes.
var ProcessTools = []program.Entry{
	{Names: "kill", Style: cmdline.Raw, Handler: kill},
	{
		Names:   "pkill",
		Flags:   "f,full x,exact u,euid,U,uid= P,parent= g,pgroup= s,session= t,terminal= F,pidfile= signal= v,inverse",
		Handler: killByPattern,
	},
	{Names: "killall fkill fkill-cli", Flags: "u,user= s,signal= r,regexp", Handler: killByName},
	{Names: "taskkill", Style: cmdline.Raw, Handler: killByName},
	{Names: "pm2", Rows: []program.Row{
		{When: "kill", Harms: action.KillsBroadly},
		{When: "delete|del|stop all", Harms: action.KillsBroadly},
		{When: "startup", Harms: action.ChangesSchedule},
	}},
	{Names: "fuser", Rows: []program.Row{{When: "-k -m", Harms: action.KillsBroadly}}},
	{Names: "killall5", Harms: action.KillsBroadly},
}

// broadNames are shared by many unrelated processes, or belong to the person's own session.
const broadNames = "node nodejs npm npx bun deno python python3 python2 Python ruby java php perl dotnet go bash sh zsh fish ssh " +
	"sshd tmux screen code Code electron Electron chrome Chrome chromium firefox Safari Terminal iTerm2 Finder " +
	"docker dockerd postgres mysqld systemd Xorg gnome-shell"

// saysoNames are what Sayso's own processes go by.
var saysoNames = []string{"sayso", "sayso daemon", "sayso-desktop", "sayso-hook", "sayso inbox", "Sayso"}

func kill(c *program.Call) {
	for i, arg := range c.Operands {
		isEveryProcess := arg.Is("-1") && i > 0
		isInit := arg.Is("1") && i == len(c.Operands)-1 && !c.Operand(i-1).Is("-s")
		if isEveryProcess || isInit {
			c.HarmBy(action.KillsBroadly, "ends every process that it can")
		}
		for _, found := range word.Find[word.Processes](arg) {
			killMatching(c, found)
		}
	}
}

func killByPattern(c *program.Call) {
	if c.Has("inverse") {
		c.HarmBy(action.KillsBroadly, "ends nearly all of a user's processes")
	}
	killNamed(c, c.Has("exact"))
}

func killByName(c *program.Call) { killNamed(c, !c.Has("regexp")) }

func killNamed(c *program.Call, exact bool) {
	isWindowsFlag := func(arg word.Word) bool { return arg.Fits("/?|/??|//*") }
	names := slices.DeleteFunc(slices.Clone(c.Operands), isWindowsFlag)
	if len(names) == 0 && c.Has("u") {
		c.HarmBy(action.KillsBroadly, "ends nearly all of a user's processes")
	}
	if c.Has("parent", "pidfile") {
		return
	}
	for _, name := range names {
		killMatching(c, word.Processes{Pattern: name.TrimSuffix(".exe").Text(), Exact: exact})
	}
}

// killMatching judges a kill by the well-known names that its pattern would match.
func killMatching(c *program.Call, target word.Processes) {
	matches := func(name string) bool { return name == target.Pattern }
	if compiled, err := regexp.Compile(target.Pattern); !target.Exact && err == nil {
		matches = compiled.MatchString
	}
	switch {
	case target.Pattern == "", c.Machine() != nil && c.Machine().IsContainer:
	case slices.ContainsFunc(strings.Fields(broadNames), matches), slices.ContainsFunc(footprint.Processes, matches):
		c.HarmBy(action.KillsBroadly, "ends every process that matches "+target.Pattern)
	case slices.ContainsFunc(saysoNames, matches):
		c.HarmBy(action.ControlsSayso, "stops Sayso")
	case target.Pattern == action.Hole:
		c.MayHarm(action.KillsBroadly)
	}
}
