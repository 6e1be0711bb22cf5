package system

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// WindowsTools come with Windows. They ignore letter case, and their switches start with a slash.
var WindowsTools = []program.Entry{
	{Names: "tasklist systeminfo where chcp", Style: cmdline.Raw, Traits: action.ReadOnly},
	{Names: "findstr", Style: cmdline.Raw, Traits: action.ReadOnly, Handler: findStrings},
	{Names: "robocopy", Style: cmdline.Raw, Handler: robocopy},
	{Names: "xcopy", Style: cmdline.Raw, Handler: xcopy},
	{Names: "icacls takeown attrib", Style: cmdline.Raw, Handler: changeAccess},
	{Names: "wsl", Style: cmdline.Raw, Handler: wsl},
	{Names: "diskpart bcdedit", Harms: action.ChangesDisks},
	{Names: "setx", Harms: action.ChangesSchedule},
	{
		Names: "format format.com cipher vssadmin wbadmin schtasks cmdkey vaultcmd netsh net sc wmic reg",
		Style: cmdline.Raw, Handler: administer,
	},
}

// administration is what the tools that manage Windows do, by their name and arguments in lower case.
var administration = program.Entry{Rows: []program.Row{
	{When: "format|format.com *:", Harms: action.ChangesDisks},
	{When: "cipher --w", Harms: action.ChangesDisks},
	{When: "vssadmin|wbadmin delete|resize", Harms: action.ChangesDisks},
	{When: "wmic shadowcopy ... delete", Harms: action.ChangesDisks},
	{When: "wmic process ... delete|terminate", Harms: action.KillsBroadly},
	{When: "wmic ... call|delete|set", Harms: action.Unreadable},
	{When: "schtasks --create|change|delete", Harms: action.ChangesSchedule},
	{When: "sc create|config|delete", Harms: action.ChangesSchedule},
	{When: "cmdkey --add|generic|delete", Harms: action.ChangesCredentials},
	{When: "vaultcmd --addcreds|deletecreds", Harms: action.ChangesCredentials},
	{When: "net user|localgroup --add|delete|active", Harms: action.ChangesCredentials},
	{When: "net user * *", Harms: action.ChangesCredentials},
	{When: "netsh ... key=clear", Harms: action.PrintsCredentials},
	{When: "netsh ... set|reset|delete", Harms: action.ShutsDown},
	{When: `reg save|export *\sam|*\security`, Harms: action.PrintsCredentials},
	{When: "reg add|delete|import|restore|copy|load", Harms: action.Unreadable},
}}

// switches reads the arguments of a Windows tool. The names of the flags are in lower case.
func switches(args []word.Word) *cmdline.Line {
	line := &cmdline.Line{Dashes: -1}
	for _, arg := range args {
		// Git Bash needs two slashes.
		name, value, _ := arg.TrimPrefix("/").TrimPrefix("/").Cut(":")
		if arg.HasPrefix("/") && !name.Contains("/") && !name.IsEmpty() {
			line.Flags = append(line.Flags, cmdline.Flag{Name: strings.ToLower(name.Text()), Value: value})
		} else {
			line.Operands = append(line.Operands, arg)
		}
	}
	return line
}

func administer(c *program.Call) {
	line := switches(word.Prepend(action.ProgramName(c.Argv[0].Text()), c.Operands))
	for i, operand := range line.Operands {
		line.Operands[i] = operand.Map(strings.ToLower)
	}
	switch row := administration.FirstRowFor(line); {
	case row == nil:
		c.ReadNamedFiles()
	case row.Harms == action.Unreadable:
		c.Unreadable("changes the set-up of Windows, and Sayso cannot tell what follows from that")
	default:
		c.Harm(row.Harms)
	}
}

func slashed(names []word.Word) []word.Word { return word.ReplaceInEach(names, `\`, word.Of("/")) }

func findStrings(c *program.Call) {
	line := switches(c.Operands)
	patterns, names := line.Values("c"), line.Operands
	if len(patterns) == 0 {
		patterns, names = line.Operand(0).Fields(" "), line.OperandsFrom(1)
	}
	argv := word.List("grep")
	for _, flag := range line.Flags {
		switch {
		case flag.Name == "c":
		case !flag.Value.IsEmpty():
			c.Read(flag.Value)
		case strings.Contains(flag.Name, "v"):
			argv = append(argv, word.Of("-v"))
		}
	}
	for _, pattern := range patterns {
		argv = append(argv, word.Of("-e"), pattern)
	}
	if slices.ContainsFunc(line.Flags, func(f cmdline.Flag) bool { return strings.Contains(f.Name, "s") }) {
		argv, names = append(argv, word.Of("-r")), append(names, word.Of("."))
	}
	c.ActAs(slices.Concat(argv, word.List("--"), slashed(names)))
}

func robocopy(c *program.Call) {
	line := switches(c.Operands)
	if len(line.Operands) < 2 || line.Has("l") {
		return
	}
	folders := slashed(line.Operands[:2])
	argv := word.List("rsync", "-r")
	if line.Has("mir", "purge") {
		argv = append(argv, word.Of("--delete"))
	}
	if line.Has("mov", "move") {
		c.Touch(folders[0], program.Removing(action.Move, &action.Tree{}))
	}
	// The names after /XF and /XD are left out.
	excludes := false
	for _, arg := range c.Operands {
		if arg.HasPrefix("/") {
			excludes = word.Fits(strings.ToLower(arg.Text()), "*/xf|*/xd")
		} else if excludes {
			argv = append(argv, word.Of("--exclude"), arg)
		}
	}
	c.ActAs(append(argv, c.Disk().Abs(folders[0]).Map(withoutDriveColon).Append("/"), c.Disk().Abs(folders[1]).Map(withoutDriveColon)))
}

// withoutDriveColon spells C:/x as /C:/x, which rsync does not take for a host.
func withoutDriveColon(file string) string {
	if strings.HasPrefix(file, "/") || strings.HasPrefix(file, action.Hole) {
		return file
	}
	return "/" + file
}

func xcopy(c *program.Call) {
	if operands := slashed(switches(c.Operands).Operands); len(operands) > 0 {
		c.ActAs(append(word.List("cp", "-r", "--"), operands[0], program.OrHere(operands[1:])[0]))
	}
}

func changeAccess(c *program.Call) {
	line := switches(c.Operands)
	names := slices.DeleteFunc(slashed(line.Operands), func(name word.Word) bool { return name.Fits("+*|-*") })
	if len(names) > 0 && len(c.Operands) > 1 {
		tree := program.WholeTreeIf(line.Has("t", "r", "s"))
		c.Touch(names[0], program.Access{Kind: action.Write, Change: action.Chmod, Tree: tree, NamesOnly: tree == nil})
	}
}

// wsl runs a command in a Linux that sees this machine's files.
func wsl(c *program.Call) {
	args := c.Operands
	for len(args) > 1 && args[0].Fits("-d|--distribution|-u|--user|--cd|--shell-type") {
		if args[0].Is("--cd") {
			c.Env().EnterDir(args[1])
		}
		args = args[2:]
	}
	child := c.Child(nil)
	child.Stdin = command.UnknownStream
	switch {
	case len(args) == 0:
		c.Unreadable("starts an interactive shell, whose input is not known beforehand")
	case args[0].Is("--unregister"):
		c.HarmBy(action.DestroysVolumes, "deletes a Linux distribution with all its files")
	case args[0].Fits("-e|--exec"):
		c.Start(c.Child(args[1:]))
	case args[0].Is("--"):
		c.Spawn(child, word.Join(args[1:], " "))
	case !args[0].HasPrefix("-"):
		c.Start(c.Child(args))
	}
}
