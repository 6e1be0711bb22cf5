package program

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// wrappers start another command.
var wrappers = []program{
	{names: "timeout gtimeout", flags: "s,signal= k,kill-after=", style: stops | abbreviates, is: wrapper, do: startAfterOne},
	{names: "env", flags: "u,unset= C,chdir= S,split-string= a,argv0= P=", style: stops | abbreviates, is: wrapper, do: env},
	{names: "cross-env", style: raw, is: wrapper, do: env},
	{
		names: "xargs gxargs", style: stops | abbreviates, is: wrapper, do: xargs,
		flags: "I= J= i,replace? n,max-args= L= l,max-lines? P,max-procs= s,max-chars= d,delimiter= E= e,eof? a,arg-file< 0,null",
	},
	{names: "parallel", flags: "j,jobs= n= N= I= a,arg-file< S,sshlogin= colsep= joblog> timeout= halt=", style: stops, do: parallel},
	{names: "nohup setsid chronic unbuffer caffeinate noglob nocorrect busybox toybox rlwrap winpty catchsegv torsocks proxychains", style: stops, is: wrapper, do: startOperands},
	{names: "exec", flags: "a=", style: stops, is: wrapper, do: startOperands},
	{names: "nice ionice", flags: "n,adjustment= c,class=", style: stops, is: wrapper, do: startOperands},
	{names: "time gtime", flags: "f,format= o,output>", style: stops | abbreviates, is: wrapper, do: startOperands},
	{names: "stdbuf", flags: "i,input= o,output= e,error=", style: stops, is: wrapper, do: startOperands},
	{names: "taskset chrt", style: stops, is: wrapper, do: startAfterOne},
	{names: "xvfb-run", flags: "s,server-args= n,server-num= e,error-file> f,auth-file=", style: stops, is: wrapper, do: startOperands},
	{names: "dbus-run-session", flags: "config-file=", style: stops, is: wrapper, do: startOperands},
	{names: "strace ltrace valgrind", flags: "o,output> e= p= s= u= E=", style: stops, do: startOwned},
	{names: "flock", flags: "w,wait,timeout= E,conflict-exit-code=", style: stops, is: wrapper, do: flock},
	{names: "watch", flags: "n,interval= q,equexit=", style: stops, is: wrapper, do: spawnOperands},
	{names: "entr", style: stops, is: wrapper, do: spawnOperands},
	{names: "script", flags: "c,command= t? O,log-out> T,log-timing>", do: commandFlag},
	{names: "hyperfine", flags: "w,warmup= r,runs= p,prepare= s,setup= c,cleanup= S,shell= n,command-name= export-json> export-markdown> input<", do: spawnEach},
	{names: "concurrently", flags: "n,names= c,prefix-colors= p,prefix= s,success=", do: spawnEach},
	{names: "sudo doas pkexec run0", flags: "u,user= g,group= p,prompt= C= D,chdir= h,host= r= t= T= U= s,shell i,login e,edit", style: stops, do: sudo},
	{names: "su runuser sg", flags: "c,command= s,shell= u,user= g,group=", do: switchUser},
	{names: "chroot", flags: "userspec= groups=", style: stops, do: func(c *call) { c.start(c.owned(c.from(1))) }},
	{names: "unshare nsenter systemd-run firejail setpriv", flags: "t,target= u,unit= p,property= E,setenv= uid= gid=", style: stops, do: startOwned},
	{names: "sshpass", flags: "p= f= d= P=", style: stops, is: wrapper, do: startOperands},
	{names: "dotenv dotenvx", flags: "e,f,env-file,file= c? v= p,print=", style: stops, do: dotenv},
	{names: "direnv", subs: []program{{names: "exec", style: raw, do: func(c *call) { c.start(c.owned(c.from(1))) }}, {names: "hook export", do: shellSetup}}},
	{names: "nix-shell", flags: "run,command,c= p,packages", do: commandFlag},
	{names: "nix devbox", style: raw, do: nix},
	{names: "xcrun", flags: "sdk= toolchain=", style: stops | oneDash, do: startOwned, rows: []row{{when: "simctl"}}},
	{names: "tmux screen", style: raw, do: multiplexer},
	{names: "ssh-agent dircolors", do: shellSetup},
	{
		names: "pyenv rbenv nodenv goenv jenv fnm nvm volta asdf conda mamba micromamba opam zoxide starship luarocks", flags: "n,name= p,prefix= cwd=",
		subs: []program{{names: "exec run", style: stops, is: wrapper, do: startOwned}},
		rows: []row{
			{when: "env list|export", is: readOnly}, {when: "env *"}, {when: "init bash|zsh|fish $", do: shellSetup},
			{when: "init|env|shell*|hook|activate|use|path", is: everyday, do: shellSetup},
			{when: "version*|which|list|ls|current|info|root|prefix", is: readOnly},
			{when: "install|create", is: installs},
		},
	},
}

func startOperands(c *call) { c.start(c.inner(c.operands)) }

func startAfterOne(c *call) { c.start(c.inner(c.from(1))) }

func startOwned(c *call) { c.start(c.owned(c.operands)) }

// startAfterDashes is for runners whose command follows "--".
func startAfterDashes(c *call) {
	if at := slices.IndexFunc(c.Argv, func(word string) bool { return isAmong(word, "-- -c --command") }); at > 0 {
		c.start(c.owned(c.Argv[at+1:]))
	}
}

func spawnOperands(c *call) { c.spawn(c.inner(nil), strings.Join(c.operands, " ")) }

func spawnEach(c *call) {
	for _, text := range slices.Concat(c.values("prepare", "setup", "cleanup"), c.operands) {
		c.spawn(c.owned(nil), text)
	}
}

func commandFlag(c *call) {
	if c.has("command") {
		c.spawn(c.owned(nil), c.value("command"))
	} else {
		c.guess(c.Command)
	}
}

// exportLeading sets the variables that stand before a command, and returns the command.
func (c *call) exportLeading(argv []string) []string {
	for len(argv) > 0 {
		name, value, assigns := strings.Cut(argv[0], "=")
		if !assigns && argv[0] != "-" {
			break
		}
		c.state, argv = c.state.Export(name, value), argv[1:]
	}
	return argv
}

func env(c *call) {
	argv := c.exportLeading(c.operands)
	switch {
	case c.has("split-string"):
		c.spawn(c.inner(nil), c.value("split-string")+" "+words.Join(argv))
	case len(argv) == 0:
		c.is(readOnly)
		listsEnvironment(c)
	default:
		c.start(c.inner(argv))
	}
}

func flock(c *call) {
	if isAmong(c.operand(1), "-c --command") {
		c.spawn(c.inner(nil), c.operand(2))
	} else {
		startAfterOne(c)
	}
}

func sudo(c *call) {
	argv := c.exportLeading(c.operands)
	switch {
	case c.has("edit"):
		c.write(action.Edit, argv...)
	case len(argv) == 0 && c.has("shell", "login"):
		runInput(c, nil)
		c.isNot(wrapper)
	default:
		c.start(c.owned(argv))
	}
}

func switchUser(c *call) {
	switch {
	case c.has("command"):
		commandFlag(c)
	case c.has("user"):
		startOwned(c)
	case c.Argv[0] == "sg":
		c.spawn(c.owned(nil), c.operand(1))
	default:
		runInput(c, nil)
		c.isNot(wrapper)
	}
}

func dotenv(c *call) {
	switch {
	case c.has("print") || isAmong(c.operand(0), "get list"):
		c.read(cmp.Or(c.value("file"), ".env"))
	case c.operand(0) == "run":
		c.state = c.withEnvFile(cmp.Or(c.value("file"), ".env"))
		startAfterDashes(c)
	default:
		c.is(wrapper)
		c.state = c.withEnvFile(cmp.Or(c.value("file"), ".env"))
		startOwned(c)
	}
}

// multiplexer follows the commands that tmux or screen would start or type.
func multiplexer(c *call) {
	if slices.Contains(c.operands, "kill-server") && !slices.ContainsFunc(c.operands, func(word string) bool { return fitsWord(word, "-L*|-S*") }) {
		c.does(harm*marks(action.KillsBroadly), "ends every tmux session")
	}
	for _, word := range c.operands {
		if strings.Contains(word, " ") {
			typed := c.owned(nil)
			typed.Provenance |= action.Guessed
			c.spawn(typed, word)
		}
	}
	c.guess(c.Command)
}

func nix(c *call) {
	if _, name, found := strings.Cut(c.operand(1), "#"); found && c.operand(0) == "run" && c.operand(2) == "--" {
		c.start(c.owned(append([]string{name}, c.from(3)...)))
	} else {
		startAfterDashes(c)
	}
}
