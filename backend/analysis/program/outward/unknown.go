package outward

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// What the verb of a program, a script or a task says where no table knows it.
// Tools on this machine use most of the same verbs, so the commoner the verb, the more it takes to ask.

const (
	// shippingVerbs mean another machine wherever they stand, even in the name of a script.
	shippingVerbs words.Set = "deploy redeploy undeploy publish unpublish upload send resend promote provision deprovision refund"
	// farVerbs mean one too where they are an installed program's first word.
	farVerbs words.Set = "push post transfer share invite scale rollback rollout charge payout broadcast tweet toot email sms"
	// finalVerbs are those that tools on this machine rarely use for what they can make again.
	finalVerbs words.Set = "delete del destroy purge drop wipe erase truncate cancel nuke teardown"

	// localThings are what a program keeps on this machine.
	localThings words.Set = "cache config configuration plugin extension addon dep dependency package module toolchain runtime sdk " +
		"shim venv virtualenv hook completion telemetry daemon worktree simulator emulator window pane tab auth login local " +
		"self tool template theme component skill mcp migration changeset test lint dev"
	// servedThings are what services keep.
	servedThings words.Set = "user member group role account customer record domain zone bucket repo repository org team key token secret " +
		"webhook incident alert monitor deployment release subscription invoice order message channel cluster instance database"
	// rehearsals make a script's name say that it does not really do it.
	rehearsals words.Set = "local test tests spec e2e check dry dryrun build lint mock fake preview validate prepare pre docs"
)

// serviceFlags pick a part of a service, or sign in to one.
const serviceFlags = "project|project-id|org|organization|account|account-id|app|team|tenant|region|zone|cluster|namespace|" +
	"site|bucket|token|api-key|api-token|access-token|live|prod|production"

// stranger is a command that no table knows.
type stranger struct {
	*cmdline.Line
	name   string
	phrase verb.Phrase
	// leading are the operands up to the verb.
	leading []string
	// inProject is set for the project's own scripts, tasks and programs, whose nouns are its own business.
	inProject bool
}

// reachByWords adds the change beyond this machine that a command's words spell, if they do.
func reachByWords(c *program.Call, argv []word.Word, inProject bool) {
	name := scriptName(argv[0])
	s := stranger{Line: program.Parse(nil, argv[1:]), name: name, inProject: inProject || c.IsInScript() || strings.Contains(name, ".")}
	if s.Has("help", "check", "local") || s.IsDryRun() || s.Operand(0).Is("help") || argv[len(argv)-1].Fits("-h|--version") || s.wraps(c) {
		return
	}
	s.phrase, s.leading = reach.VerbIn(s.Line)
	to, isNamed := reach.NamedServer(c)
	if !isNamed {
		to, isNamed = serverAfterFlag(c, argv, serverFlags)
	}
	if !isNamed {
		to = reach.Account(c)
		to.Name = name
	}
	named := verb.InName(name)
	switch {
	case s.spellsChange(c, isNamed):
	case shippingVerbs.Has(named.Verb) && !s.phrase.Reads() && !rehearsals.HasAny(verb.Words(name+" "+s.Operand(0).Text())):
		if s.phrase = named; !isNamed {
			to.Kind = action.Implied
		}
	case isNamed && named.Firm() && !named.Reads() && !s.phrase.Known():
		s.phrase = named
	case s.inProject && migratingWords.HasAny(verb.Words(name+" "+s.Operand(0).Text())) && !rehearsals.HasAny(verb.Words(name)) &&
		!named.Reads():
		reach.Add(c, action.Contact{To: reach.ProjectDatabase(c), Effect: action.Changes, Does: "runs " + name})
		return
	default:
		if output, isRemote := serverAfterFlag(c, argv, outputFlags); isRemote {
			reach.Add(c, action.Contact{To: output, Effect: action.Changes, Does: "writes data"})
		}
		return
	}
	reach.Add(c, action.Contact{To: to, Effect: s.phrase.Effect, Does: s.phrase.String()})
	if s.phrase.Effect == action.Sends {
		reach.Leaks(c, to, c.Stdin.Text)
	}
}

// migratingWords name the scripts that write to the project's database.
const migratingWords words.Set = "migrate seed backfill"

// wraps reports whether the command only hands its words to a program with subcommands of its own, which is then judged.
func (s *stranger) wraps(c *program.Call) bool {
	inner := c.Lookup(s.Operand(0).Text())
	return inner != nil && (len(inner.Subs) > 0 || inner.Reaches != nil)
}

// The flags that give a URL as the server to talk to, and as the place to write to. Any other URL may be what is stored there.
const (
	serverFlags = "-s|-H|-h|-u|-e|--*url|--*uri|--*host|--*server|--*endpoint"
	outputFlags = "--output|--out|--to|--dest|--destination|--sink"
)

// serverAfterFlag finds a URL of another machine after one of some flags.
func serverAfterFlag(c *program.Call, argv []word.Word, flags string) (to action.Destination, found bool) {
	for i, arg := range argv[1:] {
		flag := argv[i]
		if name, value, attached := arg.Cut("="); attached && arg.HasPrefix("-") {
			flag, arg = name, value
		}
		if _, address, isURL := arg.Cut("://"); isURL && !address.HasPrefix("/") && flag.Fits(flags) {
			to = reach.Finder(c).Host(reach.Expand(c, arg))
			return to, !to.Local
		}
	}
	return to, false
}

func (s *stranger) spellsChange(c *program.Call, namesServer bool) bool {
	const deepest = 4
	p := s.phrase
	if !p.Known() || p.Reads() || len(s.leading) > deepest {
		return false
	}
	isDeployed := destination.IsDeployed(reach.Option(c, "env", "environment", "stage", "profile", "context", "target")) ||
		s.Has("prod", "production", "live")
	switch {
	case namesServer && !p.Runs() && !words.Set("install clone open").Has(p.Verb),
		isDeployed && (p.Firm() || p.Outward) && !words.Set("start install").Has(p.Verb):
		return true
	case s.concernsLocalThing():
		return false
	case shippingVerbs.Has(p.Verb):
		return true
	case s.inProject, !p.Outward && s.namesFile(c):
		return false
	case p.Firm() && p.Outward, finalVerbs.Has(p.Verb), farVerbs.Has(p.Verb) && len(s.leading) == 1, s.concerns(servedThings) && !p.Runs():
		return true
	default:
		return s.looksLikeService()
	}
}

func (s *stranger) concernsLocalThing() bool {
	// A content network has a cache too.
	return s.concerns(localThings) && !s.phrase.Outward && !s.hasServiceFlag()
}

// concerns reports whether the verb acts on one of the things.
func (s *stranger) concerns(things words.Set) bool {
	subject := verb.Words(strings.Join(s.leading, " "))
	// The thing may also follow the verb, as in "clear cache".
	if len(s.leading) == 1 && len(s.Operands) > 1 && verb.IsSubcommand(s.Operand(1).Text()) && len(verb.Words(s.Operand(1).Text())) == 1 {
		subject = append(subject, s.Operand(1).Text())
	}
	return slices.ContainsFunc(subject, func(w string) bool { return things.Has(verb.Singular(w)) })
}

func (s *stranger) namesFile(c *program.Call) bool {
	return slices.ContainsFunc(s.OtherReading().OperandsFrom(len(s.leading)), c.Disk().Exists) && !s.hasServiceFlag() && !s.hasServiceName()
}

func (s *stranger) hasServiceFlag() bool {
	return slices.ContainsFunc(s.Flags, func(f cmdline.Flag) bool { return word.Fits(f.Name, serviceFlags) })
}

func (s *stranger) hasServiceName() bool { return word.Fits(s.name, "*ctl|*cli|*adm|*admin|*cloud*") }

// looksLikeService reports whether the command has the form that the programs of services give theirs.
func (s *stranger) looksLikeService() bool {
	if s.phrase.Runs() {
		return s.hasServiceFlag() && len(s.leading) > 1
	}
	hasResource := len(s.leading) > 1 || strings.ContainsAny(s.leading[0], ":-")
	isSure := s.phrase.Firm() || s.phrase.Outward || words.Set("set trigger import sync patch merge").Has(s.phrase.Verb)
	return isSure && (hasResource || s.hasServiceFlag() || s.hasServiceName())
}

// LocalTools work on this machine alone, in words that services use too.
var LocalTools = []program.Entry{{
	Names: "zellij workmux wezterm kitty notify-send terminal-notifier say open xdg-open agent-browser playwright-cli puppeteer sdk " +
		"ghcup juliaup tfenv husky changesets shadcn shadcn-ui nuxi sv k6 k9s capacitor cordova ionic tauri wails fvm rojo quarto " +
		"jupyter jupytext vcpkg spack ccache sccache watchman overmind hivemind supervisorctl forever nodemon mkcert ollama lms " +
		"sdkmanager avdmanager emulator git-lfs git-branchless git-town ghq stow chezmoi task-master todo todo.sh entire act code " +
		"cursor pactl bluetoothctl playerctl hyprctl swaymsg gsettings dconf resolvectl coredumpctl " +
		"sysctl",
	Operands: program.MayBeAnything,
}, {
	// These show the machine's state, unless they are told to set it.
	Names: "dmesg nvidia-smi timedatectl hostnamectl mount sensors", Operands: program.MayBeFiles,
	Rows: []program.Row{{When: "$ !-c|C|clear|read-clear|a|all|r|gpu-reset|D|E", Traits: action.ReadOnly}},
}, {
	Names: "nginx apachectl apache2ctl httpd haproxy sshd", Operands: program.MayBeFiles,
	Rows: []program.Row{{When: "$ -t|T|v|V !-s|k", Outward: program.Looks, Reaches: thisMachine}},
}}

func thisMachine(*program.Call) action.Destination { return destination.ThisMachine() }
