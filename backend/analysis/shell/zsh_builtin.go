package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

const (
	// unfollowedBuiltins run commands, move files or change the shell in ways of their own.
	unfollowedBuiltins = "repeat|foreach|zargs|zmv|zcp|zln|zpty|sched|fc|r|enable|disable|zparseopts|vared|getln|" +
		"sysopen|sysread|syswrite|ztcp|zsocket|zftp|add-zsh-hook"
	// hookFunctions are called by zsh itself.
	hookFunctions = "chpwd|zshexit|zsh_directory_name|command_not_found_handler|TRAP*"
	// steeringVariables change what later commands mean.
	steeringVariables = "argv|aliases|galiases|saliases|commands|functions|options|nameddirs|dirstack|mapfile|" +
		"NULLCMD|READNULLCMD|chpwd_functions|zshexit_functions"
)

// unfollowed reports a part of zsh whose effect is not known.
func (e *expander) unfollowed(what string) {
	e.sh.host.Unreadable(e.frame.Scope, "uses a part of zsh that Sayso does not follow: "+what)
}

// zshWords expands the words of a command, without the modifiers that may stand before it.
func (e *expander) zshWords(args []*syntax.Word) []word.Word {
	for len(args) > 1 && word.Fits(args[0].Lit(), "noglob|nocorrect|builtin|coproc|-") {
		e.skipsGlobs, args = e.skipsGlobs || args[0].Lit() == "noglob", args[1:]
	}
	argv := e.fields(args...)
	if len(argv) == 0 {
		return nil
	}
	if first, isText := args[0].Parts[0].(*syntax.Lit); isText {
		position, _, assigns := strings.Cut(first.Value, "=")
		switch {
		case assigns && position == "":
			argv[0] = argv[0].TrimPrefix(word.Unknown.Text() + "/") // =ls runs what ls does
		case assigns && strings.Trim(position, "0123456789") == "":
			e.unfollowed("an assignment to an argument")
		case strings.HasPrefix(first.Value, "{"):
			e.unfollowed("a block without spaces inside its braces")
		}
	}
	return argv
}

// runInZsh follows zsh's own builtins. Most become the command that bash has for the same job.
func (c *invocation) runInZsh() Outcome {
	e, args := c.sh.expander(c.frame, c.state), c.argv[1:]
	options, operands := cutOptions(args)
	name := c.argv[0].Text()
	switch {
	case name == "print":
		c.argv = asEcho(args)
		if at := slices.IndexFunc(args, func(w word.Word) bool { return w.Fits("-*v") }); at >= 0 && at+1 < len(args) {
			c.state = c.state.set(args[at+1].Text(), blur(args)...)
		}
		return either(c.runOnHost().All()...)
	case name == "setopt" || name == "unsetopt":
		c.argv = word.List("set", "-o")
		for _, option := range args {
			c.state = e.setZshOption(option.Text(), name == "setopt")
		}
	case name == "emulate" && len(operands) == 1 && operands[0].Is("zsh"):
		c.argv = word.List("true")
	case name == "chdir":
		c.argv = word.Prepend("cd", args)
	case name == "integer" || name == "float":
		c.argv = append(word.List("typeset", "-i"), args...)
	case name == "whence" || name == "where":
		c.argv = word.Prepend("type", operands)
	case strings.HasPrefix(name, "zf_"):
		c.argv = word.Prepend(name[len("zf_"):], args)
	case name == "command":
		// It passes builtins by, so "command cd" moves nothing.
		return c.runOnHost().Or(either(c.state))
	case word.Fits(name, unfollowedBuiltins+"|emulate"),
		name == "alias" && strings.ContainsAny(options, "gs"),
		name == "hash" && word.Concat(args...).Contains("="),
		name == "functions" && strings.ContainsAny(options, "cM"),
		name == "shift" && slices.ContainsFunc(operands, func(w word.Word) bool { return syntax.ValidName(w.Text()) }):
		e.unfollowed("the builtin " + name)
	}
	return c.runOnHost()
}

// asEcho spells print as the echo or printf that prints the same.
func asEcho(args []word.Word) []word.Word {
	options, operands := cutOptions(args)
	if len(operands) > 0 && operands[0].Is("-") {
		operands = operands[1:]
	}
	hasEscapes := !strings.Contains(options, "r") && word.Concat(operands...).Contains(`\`)
	mayHaveOptions := len(operands) > 1 && operands[0].IsAnything()
	switch {
	case strings.Trim(options, "rnl") != "" || hasEscapes || mayHaveOptions:
		return append(word.List("printf", "%b"), operands...) // whose output is unknown, but keeps its secrets
	case strings.Contains(options, "l"):
		return append(word.List("printf", `%s\n`), operands...)
	case strings.Contains(options, "n"):
		return append(word.List("printf", "%s"), word.Join(operands, " "))
	default:
		return append(word.List("printf", `%s\n`), word.Join(operands, " "))
	}
}

// zshSet follows set, whose letters and names are zsh's own.
func (e *expander) zshSet(args []word.Word) *State {
	for len(args) > 0 && args[0].Fits("-*|+*") && !args[0].Fits("--|-") {
		on, letters := args[0].HasPrefix("-"), args[0].Text()[1:]
		args = args[1:]
		for _, letter := range letters {
			switch {
			case letter == 'A' && len(args) > 0:
				return e.state.setArray(args[0].Text(), blur(args[1:]))
			case letter == 'o' && len(args) > 0:
				e.setZshOption(args[0].Text(), on)
				args = args[1:]
			case strings.ContainsRune("eax", letter):
				e.state = e.state.with(func(s *State) { s.options = s.options.switched(optionNamed(string(letter)), on) })
			case !strings.ContainsRune("ofuvCm", letter):
				e.unfollowed("the option -" + string(letter))
			}
		}
	}
	if len(args) == 0 {
		return e.state
	}
	if args[0].Fits("--|-") {
		args = args[1:]
	}
	return e.state.with(func(s *State) { s.args = slices.Concat(s.args[:1], args) })
}

// idleOptions change nothing that the analysis relies on.
const idleOptions = "pipefail|unset|nomatch|clobber|verbose|monitor|notify|beep|hist*|*history|warn*|prompt*|rmstar*|interactivecomments"

// setZshOption follows an option's name, in which case and underscores mean nothing, and "no" inverts.
func (e *expander) setZshOption(spelled string, on bool) *State {
	name := strings.ToLower(strings.ReplaceAll(spelled, "_", ""))
	if rest, inverts := strings.CutPrefix(name, "no"); inverts && name != "nomatch" && name != "notify" {
		name, on = rest, !on
	}
	var option options
	switch name {
	case "glob":
		option, on = noGlob, !on
	case "errexit", "allexport", "xtrace", "nullglob", "dotglob":
		option = optionNamed(name)
	case "globdots":
		option = dotGlob
	case "extendedglob":
		option = extendedGlob
	case "shwordsplit":
		option = splitWords
	default:
		if !word.Fits(name, idleOptions) {
			e.unfollowed("the option " + word.Of(spelled).String())
		}
	}
	e.state = e.state.with(func(s *State) { s.options = s.options.switched(option, on) })
	return e.state
}

// declareFunction defines a function under each of its names. One without a name runs at once.
func (sh *Shell) declareFunction(decl *syntax.FuncDecl, f frame, state *State) Outcome {
	fn, names := function{body: decl.Body, nested: f.nested}, decl.Names
	if decl.Name != nil {
		names = []*syntax.Lit{decl.Name}
	}
	if len(names) == 0 {
		return (&invocation{sh, f, state.define("(anon)", fn), word.List("(anon)")}).run()
	}
	for _, name := range names {
		if state.isZsh() && word.Fits(name.Value, hookFunctions) {
			sh.expander(f.at(decl), state).unfollowed("the function " + name.Value + ", which zsh calls by itself")
		}
		state = state.define(name.Value, fn)
	}
	return worked(state)
}

// shapeDeclared notes the variables that typeset makes arrays, or gives a form that changes what is assigned to them.
func shapeDeclared(state *State, options string, names []word.Word) *State {
	for _, operand := range names {
		name, _, _ := strings.Cut(operand.Text(), "=")
		variable, _ := state.Env.Lookup(name)
		switch {
		case !syntax.ValidName(name):
			continue
		case strings.ContainsAny(options, "AEFLRTUZilu"):
			variable.Shape, variable.Values = command.Unfollowed, blur(variable.Values)
		case strings.Contains(options, "a"):
			variable.Shape = command.Array
		default:
			continue
		}
		state = state.with(func(s *State) { s.Env = s.Env.With(name, variable) })
	}
	return state
}
