package languages

import (
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/word"
)

// Editors are the programs whose small languages can read, write and run.
var Editors = []program.Entry{
	{
		Names: "sed gsed", Flags: "e,expression= f,file< i,in-place? l,line-length= n,quiet,silent",
		Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: sed,
	},
	{
		Names: "awk gawk mawk nawk",
		Flags: "F,field-separator= v,assign= f,file< e,source= i,include= l,load= E,exec< o? p? d?",
		Style: cmdline.FlagsFirst, Traits: action.ReadOnly, Handler: awk,
	},
	{Names: "sd", Flags: "f,flags= n,max-replacements= p,preview", Traits: action.Plain, Operands: program.Edited, Skip: 2},
	{Names: "dasel mlr crudini xmlstarlet", Rows: []program.Row{{When: "-I|L|set|del|inplace", Operands: program.EditedIfFiles}}},
	{Names: "ed ex vi vim nvim nano emacs", Flags: "c,cmd= u= S<", Handler: textEditor},
}

func textEditor(c *program.Call) {
	names := slices.DeleteFunc(slices.Clone(c.Operands), func(name word.Word) bool { return name.HasPrefix("+") })
	c.Read(names...)
	c.Write(action.Edit, names...)
	for _, line := range slices.Concat(c.Values("cmd"), c.Operands) {
		if text, runs := line.TrimLeft("+:").TrimPrefix("silent ").CutPrefix("!"); runs {
			c.RunScript("the editor's command", text)
		}
	}
}

func sed(c *program.Call) {
	scripts, names := c.Values("expression"), c.Operands
	inPlace := len(c.Values("in-place")) > 0
	// BSD's -i takes its suffix, mostly an empty one, as a word of its own.
	if inPlace && len(names) > 0 && (names[0].IsEmpty() || names[0].Fits(".bak|.orig")) {
		names = names[1:]
	}
	if len(scripts) == 0 && !c.Has("file") && len(names) > 0 {
		scripts, names = names[:1], names[1:]
	}
	script := inline.ReadSed(word.Join(scripts, "\n").Text())
	if !script.Understood || c.Has("file") || len(script.Commands) > 0 {
		c.Unmark(action.ReadOnly)
	}
	c.Read(word.List(script.Reads...)...)
	c.Write(action.Overwrite, word.List(script.Writes...)...)
	for _, text := range script.Commands {
		c.RunScript("the sed script", word.Of(text))
	}
	if inPlace {
		for _, name := range names {
			c.Touch(name, program.Writing(action.Edit, command.UnknownStream))
		}
		return
	}
	c.Read(names...)
	if isFedSecrets(c) && !sedMasks(c, script.Substitutions) {
		c.Produce(program.Input)
	}
}

func isFedSecrets(c *program.Call) bool { return !c.Stdin.Text.Taint().IsEmpty() }

// sedMasks tries the substitutions on a made-up credential, and reports whether no more than an excerpt is left.
func sedMasks(c *program.Call, substitutions []inline.Substitution) bool {
	line := "API_TOKEN=" + files.SampleSecret
	for _, s := range substitutions {
		if !c.Has("E", "r", "regexp-extended") {
			s.Pattern = files.FromBasic(s.Pattern)
		}
		if !action.Known(s.Pattern) || !c.Spend(len(s.Pattern)+len(line)*len(s.Replacement)) {
			return true
		}
		expression, err := regexp.Compile(s.Pattern)
		if err != nil {
			continue
		}
		// A wildcard that finds nothing here is written for the real value's form, as for the password in a URL.
		if !expression.MatchString(line) && strings.ContainsAny(s.Pattern, "*+{") && s.Replacement != "" {
			return true
		}
		line = substitute(expression, s, line)
	}
	return !files.RevealsSample(line)
}

func substitute(expression *regexp.Regexp, s inline.Substitution, line string) string {
	template := strings.NewReplacer("$", "$$", `\&`, "&", "&", "${0}", `\1`, "${1}", `\2`, "${2}", `\3`, "${3}").Replace(s.Replacement)
	if s.Global {
		return expression.ReplaceAllString(line, template)
	}
	match := expression.FindStringSubmatchIndex(line)
	if match == nil {
		return line
	}
	return string(slices.Concat(expression.ExpandString([]byte(line[:match[0]]), template, line, match), []byte(line[match[1]:])))
}

func awk(c *program.Call) {
	code, names := word.Join(c.Values("source"), "\n"), c.Operands
	if code.IsEmpty() && !c.Has("file", "exec") {
		code, names = c.Operand(0), c.OperandsFrom(1)
	}
	if c.Has("file", "exec", "include", "load", "o", "p", "d") || !inline.AwkOnlyPrints(code.Text()) {
		c.Unmark(action.ReadOnly)
		RunSnippet(c, &inline.Awk, "the awk program", code)
	}
	if isFedSecrets(c) && inline.AwkShowsInput(code.Text(), c.Has("field-separator")) {
		c.Produce(program.Input)
	}
	for _, name := range names {
		switch {
		case name.Contains("=") && !c.Exists(name):
			// It sets a variable.
		case c.Value("include").Is("inplace"):
			c.Write(action.Edit, name)
		default:
			c.Read(name)
		}
	}
}
