package outward

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// What the verb of a program, a script or a task says where no table knows it.
// Tools on this machine use most of the same verbs, so the commoner the verb, the more it takes to ask.

const (
	// shippingVerbs mean another machine wherever they stand, even in the name of a script.
	shippingVerbs words.Set = "deploy redeploy undeploy publish unpublish upload send resend promote provision deprovision refund"
	// finalVerbs are those that tools on this machine rarely use for what they can make again.
	finalVerbs words.Set = "delete del destroy purge drop wipe erase truncate cancel nuke teardown"

	// localThings are what a program keeps on this machine.
	localThings words.Set = "cache config configuration plugin extension addon dep dependency package module toolchain runtime sdk " +
		"shim venv virtualenv hook completion telemetry daemon worktree simulator emulator window pane tab auth login local " +
		"self tool template theme component skill mcp migration changeset test lint dev"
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
	s := stranger{Line: program.Parse(nil, argv[1:]), name: name, inProject: inProject || c.IsInScript()}
	if s.Has("help", "h", "version", "check", "local") || s.IsDryRun() || s.Operand(0).Is("help") {
		return
	}
	s.phrase, s.leading = program.VerbIn(s.Line)
	to, isNamed := c.NamedServer()
	// A URL before the subcommands is the server. One after them may be what is stored there.
	if at := word.Index(argv, "https://*"); !isNamed && at > 1 && argv[1].HasPrefix("-") {
		to = c.Finder().Host(c.Expand(argv[at]))
		isNamed = !to.Local
	}
	if !isNamed {
		to = program.Account(c)
		to.Name = name
	}
	named := verb.InName(name)
	switch {
	case s.spellsChange(c, isNamed):
	case shippingVerbs.Has(named.Verb) && !s.phrase.Reads() && !rehearsals.HasAny(verb.Words(name+" "+s.Operand(0).Text())):
		s.phrase = named
	default:
		return
	}
	c.Reach(action.Contact{To: to, Effect: s.phrase.Effect, Does: s.phrase.String()})
	if s.phrase.Effect == action.Sends {
		c.Leaks(to, c.Stdin.Text)
	}
}

func (s *stranger) spellsChange(c *program.Call, namesServer bool) bool {
	const deepest = 4
	p := s.phrase
	if !p.Known() || p.Reads() || len(s.leading) > deepest {
		return false
	}
	isDeployed := destination.IsDeployed(c.Option("env", "environment", "stage", "profile", "context", "target")) || s.Has("prod", "production", "live")
	switch {
	case namesServer && !p.Runs(), isDeployed && (p.Firm() || p.Outward) && !words.Set("start install").Has(p.Verb):
		return true
	case s.concernsLocalThing():
		return false
	case shippingVerbs.Has(p.Verb):
		return true
	case s.inProject, !p.Outward && s.namesFile(c):
		return false
	case p.Firm() && p.Outward, finalVerbs.Has(p.Verb):
		return true
	default:
		return s.looksLikeService()
	}
}

func (s *stranger) concernsLocalThing() bool {
	subject := verb.Words(strings.Join(s.leading, " "))
	// The thing may also follow the verb, as in "clear cache".
	if len(s.leading) == 1 && len(s.Operands) > 1 && verb.IsSubcommand(s.Operand(1).Text()) && len(verb.Words(s.Operand(1).Text())) == 1 {
		subject = append(subject, s.Operand(1).Text())
	}
	isLocal := slices.ContainsFunc(subject, func(w string) bool { return localThings.Has(verb.Singular(w)) })
	// Of these only what a program does to its own set-up is local: a content network has a cache too.
	return isLocal && !s.phrase.Outward && !s.hasServiceFlag()
}

func (s *stranger) namesFile(c *program.Call) bool {
	return slices.ContainsFunc(s.OtherReading().OperandsFrom(len(s.leading)), c.Exists) && !s.hasServiceFlag() && !s.hasServiceName()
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
		"ghcup juliaup tfenv husky changesets shadcn shadcn-ui nuxi sv cap capacitor cordova ionic tauri wails fvm rojo quarto " +
		"jupyter jupytext vcpkg spack ccache sccache watchman overmind hivemind supervisorctl forever nodemon mkcert ollama lms " +
		"sdkmanager avdmanager emulator git-lfs git-branchless git-town ghq stow chezmoi task-master todo todo.sh entire act code " +
		"cursor pactl bluetoothctl playerctl hyprctl swaymsg gsettings dconf timedatectl hostnamectl resolvectl coredumpctl " +
		"sysctl",
	Operands: program.MayBeAnything,
}}
