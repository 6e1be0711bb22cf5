package shells

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Wrappers start another command.
var Wrappers = []program.Entry{
	{
		Names: "timeout gtimeout", Flags: "s,signal= k,kill-after=",
		Style: cmdline.FlagsFirst | cmdline.Abbreviates, Traits: action.Wrapper, Operands: program.Command, Skip: 1,
	},
	{
		Names: "env", Flags: "u,unset= C,chdir= S,split-string= a,argv0= P=",
		Style: cmdline.FlagsFirst | cmdline.Abbreviates, Traits: action.Wrapper, Handler: env,
	},
	{Names: "cross-env", Style: cmdline.Raw, Traits: action.Wrapper, Handler: env},
	{
		Names: "xargs gxargs",
		Flags: "I= J= R= S= i,replace? n,max-args= L= l,max-lines? P,max-procs= s,max-chars= d,delimiter= E= e,eof? a,arg-file< 0,null",
		Style: cmdline.FlagsFirst | cmdline.Abbreviates, Traits: action.Wrapper, Handler: xargs,
	},
	{
		Names: "parallel", Flags: "j,jobs= n= N= I= a,arg-file< S,sshlogin= colsep= joblog> timeout= halt=",
		Style: cmdline.FlagsFirst, Handler: parallel,
	},
	{
		Names: "nohup setsid chronic unbuffer noglob nocorrect busybox toybox rlwrap winpty catchsegv torsocks proxychains",
		Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command,
	},
	{
		// On macOS it runs a program for one kind of processor.
		Names: "arch", Flags: "arch= d= e=", Style: cmdline.FlagsFirst | cmdline.OneDash, Traits: action.Wrapper, Operands: program.Command,
		Rows: []program.Row{{When: "$", Traits: action.ReadOnly}},
	},
	{Names: "caffeinate", Flags: "t= w=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command},
	{Names: "exec", Flags: "a=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command},
	{
		Names: "nice ionice", Flags: "n,adjustment= c,class=", Style: cmdline.FlagsFirst,
		Traits: action.Wrapper, Operands: program.Command,
	},
	{
		Names: "time gtime", Flags: "f,format= o,output>", Style: cmdline.FlagsFirst | cmdline.Abbreviates,
		Traits: action.Wrapper, Operands: program.Command,
	},
	{
		Names: "stdbuf", Flags: "i,input= o,output= e,error=", Style: cmdline.FlagsFirst,
		Traits: action.Wrapper, Operands: program.Command,
	},
	{Names: "taskset chrt", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command, Skip: 1},
	{
		Names: "xvfb-run", Flags: "s,server-args= n,server-num= e,error-file> f,auth-file=",
		Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command,
	},
	{Names: "dbus-run-session", Flags: "config-file=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command},
	{Names: "strace ltrace valgrind", Flags: "o,output> e= p= s= u= E=", Style: cmdline.FlagsFirst, Operands: program.OwnedCommand},
	{Names: "flock", Flags: "w,wait,timeout= E,conflict-exit-code=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: flock},
	{Names: "watch", Flags: "n,interval= q,equexit=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.ShellText},
	{Names: "entr", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.ShellText},
	{Names: "script", Flags: "c,command= t? O,log-out> T,log-timing>", Handler: recordSession},
	{
		Names:   "hyperfine",
		Flags:   "w,warmup= r,runs= p,prepare= s,setup= c,cleanup= S,shell= n,command-name= export-json> export-markdown> input<",
		Handler: spawnEach,
	},
	{Names: "concurrently", Flags: "n,names= c,prefix-colors= p,prefix= s,success=", Handler: spawnEach},
	{
		Names: "sudo doas pkexec run0",
		Flags: "u,user= g,group= p,prompt= C= D,chdir= h,host= r= t= T= U= s,shell i,login e,edit",
		Style: cmdline.FlagsFirst, Handler: sudo,
	},
	{Names: "su runuser", Flags: "c,command= s,shell= u,user= g,group=", Handler: switchUser},
	{Names: "sg", Flags: "c,command=", Handler: switchGroup},
	{Names: "chroot", Flags: "userspec= groups=", Style: cmdline.FlagsFirst, Operands: program.OwnedCommand, Skip: 1},
	{
		Names: "unshare nsenter systemd-run firejail setpriv",
		Flags: "t,target= u,unit= p,property= E,setenv= uid= gid=", Style: cmdline.FlagsFirst,
		Operands: program.OwnedCommand,
	},
	{Names: "sshpass", Flags: "p= f= d= P=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command},
	{Names: "dotenv dotenvx", Flags: "e,f,env-file,file= c? v= p,print=", Style: cmdline.FlagsFirst, Handler: runWithEnvFile},
	{Names: "direnv", Subs: []program.Entry{
		{Names: "exec", Style: cmdline.Raw, Operands: program.OwnedCommand, Skip: 1},
		{Names: "hook export", Output: program.ShellSetup},
	}},
	{Names: "nix-shell", Flags: "run,command,c= p,packages", Handler: spawnCommandFlag},
	{Names: "nix devbox", Style: cmdline.Raw, Handler: nix},
	{
		Names: "xcrun", Flags: "sdk= toolchain=", Style: cmdline.FlagsFirst | cmdline.OneDash,
		Operands: program.OwnedCommand,
		Rows:     []program.Row{{When: "simctl"}},
	},
	{Names: "tmux screen", Style: cmdline.Raw, Handler: multiplexer},
	{Names: "ssh-agent dircolors", Output: program.ShellSetup},
	{
		Names: "pyenv rbenv nodenv goenv jenv fnm nvm volta asdf conda mamba micromamba opam zoxide starship luarocks",
		Flags: "n,name= p,prefix= cwd=",
		Subs: []program.Entry{
			{Names: "exec run", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.OwnedCommand},
		},
		Rows: []program.Row{
			{When: "env list|export", Traits: action.ReadOnly},
			{When: "env *"},
			{When: "init bash|zsh|fish $", Output: program.ShellSetup},
			{When: "init|env|shell*|hook|activate|use|path", Traits: action.Everyday, Output: program.ShellSetup},
			{When: "version*|which|list|ls|current|info|root|prefix", Traits: action.ReadOnly},
			{When: "install|create", Traits: action.NeedsNetwork},
		},
	},
}

func spawnEach(c *program.Call) {
	for _, text := range slices.Concat(c.Values("prepare", "setup", "cleanup"), c.Operands) {
		c.Spawn(c.OwnedChild(nil), text)
	}
}

// recordSession follows script, which in BSD takes a command after its flags and the name of its log.
func recordSession(c *program.Call) {
	rest := c.Argv[1:]
	for len(rest) > 0 && rest[0].HasPrefix("-") && rest[0].Trim("-adeFkqr").IsEmpty() {
		rest = rest[1:]
	}
	if len(rest) < 2 || rest[0].HasPrefix("-") || rest[1].HasPrefix("-") {
		spawnCommandFlag(c)
		return
	}
	c.Write(action.Edit, rest[0])
	c.TreatAs(program.OwnedCommand, rest[1:])
}

func spawnCommandFlag(c *program.Call) {
	if c.Has("command") {
		c.Spawn(c.OwnedChild(nil), c.Value("command"))
	} else {
		c.GuessCommands()
	}
}

// exportLeading sets the variables that stand before a command, and returns the command.
func exportLeading(c *program.Call, argv []word.Word) []word.Word {
	for ; len(argv) > 0; argv = argv[1:] {
		if name, value, assigns := argv[0].Cut("="); assigns {
			c.Env().Export(name.Text(), value)
		} else if !argv[0].Is("-") && !c.Env().LoadWords(argv[0]) {
			break
		}
	}
	return argv
}

func env(c *program.Call) {
	argv := exportLeading(c, c.Operands)
	switch {
	case c.Has("split-string"):
		c.Spawn(c.Child(nil), word.Concat(c.Value("split-string").Append(" "), word.Quote(argv)))
	case len(argv) == 0:
		c.MarkAs(action.ReadOnly)
		c.Stdout().Produce(program.Variables)
	default:
		c.Start(c.Child(argv))
	}
}

func flock(c *program.Call) {
	if c.Operand(1).Fits("-c|--command") {
		c.Spawn(c.Child(nil), c.Operand(2))
	} else {
		c.Start(c.Child(c.OperandsFrom(1)))
	}
}

func sudo(c *program.Call) {
	argv := exportLeading(c, c.Operands)
	switch {
	case c.Has("edit"):
		c.Write(action.Edit, argv...)
	case len(argv) == 0 && c.Has("shell", "login"):
		runInputAsOther(c)
	default:
		c.Start(c.OwnedChild(argv))
	}
}

// runInputAsOther follows another user's shell, which is more than a wrapper.
func runInputAsOther(c *program.Call) {
	runInput(c, nil)
	c.Unmark(action.Wrapper)
}

func switchUser(c *program.Call) {
	switch {
	case c.Has("command"):
		c.Spawn(c.OwnedChild(nil), c.Value("command"))
	case c.Has("user"):
		c.Start(c.OwnedChild(c.Operands))
	default:
		runInputAsOther(c)
	}
}

func switchGroup(c *program.Call) { c.Spawn(c.OwnedChild(nil), c.Value("command").Or(c.Operand(1))) }

func runWithEnvFile(c *program.Call) {
	file := c.Value("file").Or(word.Of(".env"))
	switch {
	case c.Has("print") || c.Operand(0).Fits("get|list"):
		c.Read(file)
	case c.Operand(0).Is("run"):
		c.Env().LoadFile(file)
		c.TreatAs(program.CommandAfterDashes, c.Operands)
	default:
		c.MarkAs(action.Wrapper)
		c.Env().LoadFile(file)
		c.Start(c.OwnedChild(c.Operands))
	}
}

// multiplexer follows the commands that tmux or screen would start or type.
func multiplexer(c *program.Call) {
	if word.AnyFits(c.Operands, "kill-server") && !word.AnyFits(c.Operands, "-L*|-S*") {
		c.HarmBy(action.KillsBroadly, "ends every tmux session")
	}
	for _, text := range c.Operands {
		if text.Contains(" ") {
			typed := c.OwnedChild(nil)
			typed.Provenance |= action.Guessed
			c.Spawn(typed, text)
		}
	}
	c.GuessCommands()
}

func nix(c *program.Call) {
	if _, name, found := c.Operand(1).Cut("#"); found && c.Operand(0).Is("run") && c.Operand(2).Is("--") {
		c.Start(c.OwnedChild(word.Prepend(name.Text(), c.OperandsFrom(3))))
	} else {
		c.TreatAs(program.CommandAfterDashes, c.Operands)
	}
}
