package command

import (
	"regexp"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/pattern"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// QuoteGlob returns the glob that matches text alone.
func QuoteGlob(text string) string { return pattern.QuoteMeta(text, 0) }

// CompileGlob returns the test of a glob, or nil for one that is unknown or invalid.
func CompileGlob(glob string) func(string) bool {
	if !action.Known(glob) {
		return nil
	}
	// Most globs are a star and a fixed start or end, which need no regular expression.
	if start, end, starred := strings.Cut(glob, "*"); !strings.ContainsAny(start+end, `*?[\`) {
		return func(text string) bool {
			return text == glob ||
				starred && len(text) >= len(start)+len(end) && strings.HasPrefix(text, start) && strings.HasSuffix(text, end)
		}
	}
	expression, err := pattern.Regexp(glob, pattern.EntireString)
	if err != nil {
		return nil
	}
	compiled, err := regexp.Compile(expression)
	if err != nil {
		return nil
	}
	return compiled.MatchString
}

// GlobOptions are the ways in which shells differ about globs.
type GlobOptions struct {
	// MatchesHidden lets a wildcard match a leading dot.
	MatchesHidden bool
	// Recursive lets ** span folders.
	Recursive bool
}

// Glob returns the files that a known glob names, and whether those are all.
func (p *Process) Glob(glob string, options GlobOptions) (files []string, complete bool) {
	g := globber{p, options}
	files = []string{""}
	parts := strings.Split(glob, "/")
	globbed := false
	for i, part := range parts {
		separator := "/"
		if i == len(parts)-1 {
			separator = ""
		}
		globbed = globbed || pattern.HasMeta(part, 0)
		var next []string
		for _, prefix := range files {
			switch name := prefix + words.Unescape(part, ""); {
			case part == "**" && options.Recursive:
				next = g.descend(next, prefix, separator == "")
			case pattern.HasMeta(part, 0):
				next = append(next, g.matching(prefix, part, separator)...)
			case !globbed || p.Exists(p.Resolve(name)) != action.No:
				next = append(next, name+separator)
			}
			if len(next) > MaxWords || !p.Session.Spend(1) {
				return nil, false
			}
		}
		files = next
	}
	return files, true
}

type globber struct {
	*Process
	GlobOptions
}

func (g globber) mayBeDir(name string) bool {
	file := g.Resolve(name)
	c := g.Plan.files.latest(file)
	return g.IsDir(file) == action.Yes || c != nil && c.kind == MadeFolder
}

// matching lists the names after prefix that match a glob. With a separator they are folders.
func (g globber) matching(prefix, glob, separator string) []string {
	matches := CompileGlob(glob)
	if matches == nil {
		return nil
	}
	seesHidden := g.MatchesHidden || strings.HasPrefix(strings.TrimPrefix(glob, `\`), ".")
	var found []string
	for _, name := range g.Names(g.Resolve(prefix + ".")) {
		if (name[0] != '.' || seesHidden) && matches(name) && (separator == "" || g.mayBeDir(prefix+name)) {
			found = append(found, prefix+name+separator)
		}
	}
	return found
}

// descend adds the folders at and below prefix, or with withFiles all that lies in them.
func (g globber) descend(found []string, prefix string, withFiles bool) []string {
	if withFiles {
		found = append(found, g.matching(prefix, "*", "")...)
	} else {
		found = append(found, prefix)
	}
	for _, folder := range g.matching(prefix, "*", "/") {
		isLink := g.Resolve(folder) != g.Resolve(prefix+".")+"/"+strings.TrimSuffix(folder[len(prefix):], "/")
		if !isLink && len(found) <= MaxWords {
			found = g.descend(found, folder, withFiles)
		}
	}
	return found
}

// CaselessGlob returns the glob for one of PowerShell's wildcards, which ignore letter case and have no escapes or braces.
func CaselessGlob(wildcard string) string {
	names := strings.Split(wildcard, "/")
	for i, name := range names {
		var glob strings.Builder
		for _, c := range name {
			switch lower, upper := unicode.ToLower(c), unicode.ToUpper(c); {
			case c == '\\' || c == '{' || c == '}':
				glob.WriteString(`\` + string(c))
			case lower != upper && !strings.Contains(name, "[") && (len(names) == 1 || strings.ContainsAny(name, "*?")):
				glob.WriteString("[" + string(lower) + string(upper) + "]")
			default:
				glob.WriteRune(c)
			}
		}
		names[i] = glob.String()
	}
	return strings.Join(names, "/")
}
