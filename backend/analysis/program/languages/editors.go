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
		Names: "sed gsed", Flags: "e,expression= f,file< i,I,in-place? l,line-length= n,quiet,silent",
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
			c.Scripts().Run("the editor's command", text)
		}
	}
}

// isSuffix tells the suffix of a backup, such as .bak, from a script, which cannot start so, and from a file.
func isSuffix(c *program.Call, operand word.Word) bool {
	return operand.Fits(".*|_*|~") && !operand.Contains("/") && (len(c.Values("expression")) == 0 && !c.Has("file") || !c.Disk().Exists(operand))
}

func sed(c *program.Call) {
	scripts, names := c.Values("expression"), c.Operands
	inPlace := len(c.Values("in-place")) > 0
	// BSD's -i takes its suffix, mostly an empty one, as a word of its own.
	if inPlace && len(names) > 0 && (names[0].IsEmpty() || isSuffix(c, names[0])) {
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
		c.Scripts().Run("the sed script", word.Of(text))
	}
	if inPlace {
		for _, name := range names {
			c.Touch(name, program.Writing(action.Edit, command.UnknownStream))
		}
		return
	}
	c.Read(names...)
	if len(script.Writes) > 0 && !c.Secrets().IsEmpty() {
		c.Unmark(action.ReadOnly) // It may write to the terminal, past any pipe.
	}
	c.Stdout().Produce(program.Input)
	if script.OnlySubstitutes && !c.Secrets().IsEmpty() && !c.Has("z", "null-data") {
		filterBySed(c, script.Substitutions)
	}
}

// filterBySed tries the substitutions on the secrets that sed is given.
func filterBySed(c *program.Call, substitutions []inline.Substitution) {
	compile := func(pattern string) *regexp.Regexp {
		if !c.Has("E", "r", "regexp-extended") {
			pattern = files.FromBasic(pattern)
		}
		expression, _ := regexp.Compile(pattern)
		return expression
	}
	var addresses, patterns []*regexp.Regexp
	for _, s := range substitutions {
		addresses, patterns = append(addresses, compile(s.Address)), append(patterns, compile(s.Pattern))
	}
	if slices.Contains(addresses, nil) || slices.Contains(patterns, nil) {
		return
	}
	c.Stdout().Filter(func(line string) (output string, applies bool) {
		for i, s := range substitutions {
			if !c.Spend(1 + len(line)*len(s.Replacement)>>6) {
				return word.SampleSecret, true
			}
			if addresses[i].MatchString(line) && patterns[i].MatchString(line) {
				if line, applies = substitute(patterns[i], s, line), true; s.Prints {
					output += line
				}
			}
		}
		if !c.Has("quiet") {
			output += line
		}
		return output, applies
	})
}

func substitute(expression *regexp.Regexp, s inline.Substitution, line string) string {
	references := []string{"$", "$$", `\&`, "&", "&", "${0}"}
	for _, group := range "0123456789" {
		references = append(references, `\`+string(group), "${"+string(group)+"}")
	}
	template := strings.NewReplacer(references...).Replace(s.Replacement)
	if s.Global {
		return expression.ReplaceAllString(line, template)
	}
	match := expression.FindStringSubmatchIndex(line)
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
	for _, name := range names {
		switch {
		case name.Contains("=") && !c.Disk().Exists(name):
			// It sets a variable.
		case c.Value("include").Is("inplace"):
			c.Write(action.Edit, name)
		default:
			c.Read(name)
		}
	}
	filterByAwk(c, code)
}

// filterByAwk follows a program that prints no more of a line than its first field.
func filterByAwk(c *program.Call, code word.Word) {
	c.Stdout().Produce(program.Input)
	secrets, separator := c.Secrets(), c.Value("field-separator").Text()
	if secrets.IsEmpty() || inline.AwkShowsInput(code.Text(), separator != "") {
		return
	}
	// That test trusts a program that changes its line, or takes a part of it. A whole file is too much for such trust.
	if !secrets.HasContent() {
		c.Stdout().Produce(program.Summary)
	} else if separator != "" && !code.Fits("*sub(*|*substr*|*split*|*match*|*FS*") && inline.AwkIsPlain(code.Text()) {
		c.Stdout().Filter(func(line string) (string, bool) {
			name, _, splits := strings.Cut(line, separator)
			return name, splits
		})
	}
}
