package cmdlets

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// globs returns the wildcards of some parameters as those of a tree. One that is not known matches anything.
func globs(c *program.Call, parameters ...string) []string {
	var all []string
	for _, wildcard := range c.Values(parameters...) {
		if !word.IsAmong(wildcard.Text(), "* *.*") && !wildcard.IsEmpty() {
			all = append(all, command.CaselessGlob(strings.ReplaceAll(wildcard.Text(), action.Hole, "*")))
		}
	}
	return all
}

// knownGlobs leaves out the wildcards that are not known, so that it errs towards excluding nothing.
func knownGlobs(c *program.Call, parameter string) []string {
	if !word.Concat(c.Values(parameter)...).IsKnown() {
		return nil
	}
	return globs(c, parameter)
}

func matchesAny(globs []string, name word.Word) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matches := command.CompileGlob(glob)
		return matches != nil && matches(path.Base(name.Text()))
	})
}

// picked returns the paths that pass -Filter, -Include and -Exclude. With -Recurse, those pick among what lies in a folder.
func picked(c *program.Call) []word.Word {
	include, exclude := globs(c, "Filter", "Include"), knownGlobs(c, "Exclude")
	var names []word.Word
	for _, name := range c.Operands {
		switch {
		case !name.IsKnown():
			names = append(names, name)
		case matchesAny(exclude, name):
		case include == nil || matchesAny(include, name):
			names = append(names, name)
		case c.Has("Recurse") && c.Disk().IsDir(name) && !c.Disk().IsLink(name) && (c.Has("Force") || path.Base(name.Text()) != ".git"):
			names = append(names, c.Listing([]word.Word{name}, &action.Tree{Include: include, TakesFoldersWhole: true}, false))
		}
	}
	return names
}

// listsVariables follows a path such as env: or env:*TOKEN*, and reports whether the cmdlet has one.
func listsVariables(c *program.Call) bool {
	at := word.Index(c.Operands, "env:*")
	if at < 0 {
		return false
	}
	c.Stdout().Produce(program.Variables)
	if wildcard := c.Operands[at].TrimPrefix("env:").Or(c.Value("Filter")); c.Has("Name") {
		c.Stdout().Set(command.UnknownStream)
	} else if !wildcard.Trim("*").IsEmpty() && len(c.Operands) == 1 {
		c.Stdin = command.Stream{Text: c.Env().Listing()}
		c.Stdout().Set(command.UnknownStream)
		actAs(c, "grep -E -e", word.Of("^"+wildcardExpression(wildcard)+"="))
	}
	return true
}

func wildcardExpression(wildcard word.Word) string {
	return strings.NewReplacer(`\*`, ".*", `\?`, ".", `\[`, "[", `\]`, "]").Replace(regexp.QuoteMeta(wildcard.Text()))
}

func listChildren(c *program.Call) {
	if listsVariables(c) {
		return
	}
	var found []word.Word
	for _, name := range program.OrHere(c.Operands) {
		if isOnOtherDrive(name) {
			found = append(found, word.Unknown)
		} else {
			found = append(found, children(c, name))
		}
	}
	c.Stdout().PrintLine(word.Join(found, "\n"))
	c.CannotFail()
}

// children returns the word that stands for what Get-ChildItem finds at one path.
func children(c *program.Call, name word.Word) word.Word {
	tree := &action.Tree{
		Include: globs(c, "Filter", "Include"), Exclude: knownGlobs(c, "Exclude"), TakesFoldersWhole: !c.Has("File"),
		FollowsLinks: c.Has("FollowSymlink"), Partial: c.Has("Attributes", "Hidden", "ReadOnly", "System", "Depth", "Directory"),
	}
	isRecursive := c.Has("Recurse", "Depth")
	// With -Recurse, a last name that is no folder is looked for in every folder.
	switch folder, base := path.Split(name.Text()); {
	case !name.IsKnown():
	case strings.ContainsAny(base, "*?[") || isRecursive && !c.Disk().IsDir(name) && (c.Disk().Exists(name) || strings.Contains(base, ".")) && base != "..":
		if name = word.Of(folder).Or(word.Of(".")); tree.Include == nil && base != "*" && base != "*.*" {
			tree.Include = []string{command.CaselessGlob(base)}
		}
	case c.Disk().Exists(name) && !c.Disk().IsDir(name):
		return name
	}
	c.List(name)
	if !isRecursive {
		if tree.Include == nil {
			tree.Include = []string{"*"}
		}
		for i, glob := range tree.Include {
			tree.Include[i] = "./" + glob
		}
		if c.Has("File") {
			tree.Exclude = append(tree.Exclude, "*/*")
		}
	}
	if c.Has("Name") && !name.Is(".") {
		return word.Unknown // the names come without their folder
	}
	return c.Listing([]word.Word{name}, tree, c.Has("Directory"))
}

func nameItems(c *program.Call) {
	if listsVariables(c) {
		return
	}
	names := picked(c)
	for i, name := range names {
		if isOnOtherDrive(name) {
			names[i] = word.Unknown
		} else if name.IsKnown() {
			names[i] = c.Disk().Abs(name).Map(path.Clean)
		}
	}
	c.Stdout().PrintLine(word.Join(names, "\n"))
	c.CannotFail()
}

func getContent(c *program.Call) {
	if !listsVariables(c) {
		leaveOutOtherDrives(c)
		actAs(c, "cat --", picked(c)...)
	}
}

func selectString(c *program.Call) {
	start := "grep -E" + flagIf(c, "SimpleMatch", "-F") + flagIf(c, "NotMatch", "-v") + flagIf(c, "Quiet", "-q") + flagIf(c, "Context", "-C 1")
	names := picked(c)
	actAs(c, start, slices.Concat(flagsFor(c, "-e", "Pattern"), word.List("--"), names)...)
}
