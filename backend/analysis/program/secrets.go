package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/text/dotenv"
	"sayso/backend/text/mask"
)

// A secret may be used, but not shown. It travels as a part of words and streams, from a
// variable, a .env file or a command that prints credentials, to where it reaches the agent.
// Taking one from a file or a command is harmless only while each step is one that Sayso
// follows. Handing it to any other program counts as showing it.

// flow is what a command does with the secrets that it reads.
type flow uint8

const (
	undeclared flow = iota
	// scrambles prints them in another form, and keepsLines in lines that stay as they are.
	scrambles
	keepsLines
	// filtered means that the output already holds all that is left of them.
	filtered
)

// secretState is what one command has to do with secrets.
type secretState struct {
	flow flow
	// fromFiles is the taint of the files that the command reads, and reads are those actions.
	fromFiles word.Word
	reads     []*action.Action
	// issues is set where the table says that the command prints credentials.
	issues bool
}

// IsTraced reports whether the shell prints each command that it runs.
func (c *Call) IsTraced() bool { return c.start.IsTraced }

// TraceShell makes the shell that the command starts print each command that it runs.
func (c *Call) TraceShell() { c.process.TracesShell = true }

// Show notes that text reaches the agent, and with it the secrets that it holds.
func (c *Call) Show(text word.Word) { c.expose(text, "prints %s") }

// Log notes lines that the command prints on standard error, as a verbose one does of its request.
func (c *Call) Log(lines word.Word) {
	switch c.scope.Errors {
	case command.ErrorsToAgent:
		c.Show(lines)
	case command.ErrorsToOutput:
		c.Stdout().Add(lines.MapSecrets(func(s word.Secret) (word.Secret, bool) {
			s.Lines, s.Values = strings.ReplaceAll(lines.Text(), action.Hole, word.SampleSecret), word.SampleSecret
			return s, true
		}))
	case command.ErrorsToFile:
	}
}

// expose counts a file's secret as a read of the file. Effect has %s for any other.
func (c *Call) expose(text word.Word, effect string) {
	for _, secret := range word.Find[word.Secret](text) {
		c.secrets.issues = false
		if secret.File == "" {
			c.HarmBy(action.PrintsCredentials, strings.Replace(effect, "%s", secret.About, 1))
		} else if !slices.ContainsFunc(c.secrets.reads, func(read *action.Action) bool { return read.Path == secret.File && !read.NamesOnly }) {
			c.emitFile(secret.File, secret.File, Reading(nil))
		}
	}
}

// noteRead keeps the secrets of a file that the command reads as its input.
func (c *Call) noteRead(read *action.Action) {
	if taint := c.process.Open(word.Of(read.Path)).Text.Taint(); !taint.IsEmpty() {
		c.secrets.fromFiles, c.secrets.reads = word.Concat(c.secrets.fromFiles, taint), append(c.secrets.reads, read)
	}
}

// Secrets returns the taint of all that the command reads: its input, its files, and any <(…).
func (c *Call) Secrets() word.Word {
	all := word.Concat(c.Stdin.Text.Taint(), c.secrets.fromFiles)
	for _, arg := range c.Argv {
		if at := strings.Index(arg.Text(), command.PipePrefix); at >= 0 {
			all = word.Concat(all, c.process.Open(arg.From(at)).Text.Taint())
		}
	}
	return all.Taint()
}

// settleSecrets follows the secrets through a command that has started no other.
func (c *Call) settleSecrets() {
	input, isFollowed := c.Secrets(), c.Is(action.ReadOnly) && !c.run.Altered
	scrambled := func(s word.Secret) (word.Secret, bool) {
		isPassed := c.secrets.flow != undeclared || s.IsLoose() && isFollowed
		if s.Lines != "" && c.secrets.flow != keepsLines {
			s = s.Scrambled()
		}
		return s, isPassed
	}
	if passed := input.MapSecrets(scrambled); c.secrets.flow != filtered && c.output.Text.Taint().IsEmpty() {
		if c.output.Text.Equal(word.Unknown) && (c.secrets.flow != undeclared || word.Has[word.Secret](passed)) {
			c.output.Text = passed.Or(word.Unknown)
		} else if word.Has[word.Secret](passed) {
			c.Stdout().Add(passed)
		}
	}
	if isFollowed && c.secrets.flow != undeclared && (c.Stdout().IsHidden() || !word.Has[word.Secret](c.output.Text)) {
		for _, read := range c.secrets.reads {
			read.NamesOnly = true
		}
	}
	if c.secrets.issues && c.Stdout().IsHidden() && !c.writes() {
		c.run.Harms &^= action.PrintsCredentials
		issuer := word.Join(c.Argv[:min(len(c.Argv), c.formWords())], " ").String()
		c.output.Text = word.From(word.Secret{About: "the credential from " + issuer, Issuer: issuer}.Scrambled())
	}
	if !c.Stdout().IsHidden() {
		c.Show(c.output.Text)
	}
}

func (c *Call) writes() bool {
	return slices.ContainsFunc(c.analyzer.actions, func(a *action.Action) bool { return a.Owner == c.run && a.Kind == action.Write })
}

// exposeUnfollowed counts the secrets as shown that go to a program which may do anything with them.
func (c *Call) exposeUnfollowed() {
	if c.IsTraced() {
		c.expose(word.Concat(c.Argv...), "prints %s, since set -x is on")
	}
	isHere := c.Machine() == nil || c.Machine().IsContainer
	if isHere && (c.Is(action.Wrapper) || c.Program().Habits.Has(IgnoresEnvironment)) {
		return // What a wrapper starts is judged by itself, and the shell follows its builtins.
	}
	const effect = "hands %s to a program that may print it"
	for _, arg := range c.Argv {
		c.expose(arg.MapSecrets(func(s word.Secret) (word.Secret, bool) { return s, s.IsContent }), effect)
	}
	if !isHere || !c.Is(action.ReadOnly) || c.run.Altered {
		c.expose(c.Secrets().MapSecrets(func(s word.Secret) (word.Secret, bool) {
			return s, s.IsContent || s.IsLoose() && !mask.TakesSecret(c.run.Argv)
		}), effect)
	}
}

// exposeCopy notes the secrets that a redirect puts into a file. They may stay in one that is guarded as well.
func (c *Call) exposeCopy(redirect command.Redirect) {
	to, _ := c.Disk().Resolve(redirect.Name)
	for _, secret := range word.Find[word.Secret](redirect.Content.Text) {
		switch {
		case !secret.IsLoose(), IsDevice(redirect.Name) && !redirect.Name.Fits("/dev/tcp/*|/dev/udp/*"):
		case secret.File != "":
			c.emitFile(secret.File, secret.File, Access{Kind: action.Read, CopiedTo: to})
		case !dotenv.HoldsSecrets(to) || !c.Disk().Place(redirect.Name).Has(action.InRepository):
			c.Add(action.Action{
				Kind: action.Run, Argv: strings.Fields(secret.Issuer), Dir: c.Env().Dir().Text(), Meaning: Parse(nil, nil), FormWords: 1,
				Harms: action.PrintsCredentials, Provenance: action.Incidental, Effect: "writes " + secret.About + " to " + redirect.Name.String(),
			})
		}
	}
}
