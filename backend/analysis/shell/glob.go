package shell

import (
	"fmt"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// QuoteGlob returns the glob that matches text alone.
func QuoteGlob(text string) string { return pattern.QuoteMeta(text, 0) }

// compileGlob returns the test of a shell pattern, or nil for one that is unknown or invalid.
func compileGlob(glob string) func(string) bool {
	if !action.Known(glob) {
		return nil
	}
	// Most globs are a star and a fixed start or end, which need no regular expression.
	if start, end, starred := strings.Cut(glob, "*"); !strings.ContainsAny(start+end, `*?[\`) {
		return func(text string) bool {
			return text == glob || starred && len(text) >= len(start)+len(end) && strings.HasPrefix(text, start) && strings.HasSuffix(text, end)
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

func matchPattern(glob, text string) action.Answer {
	matches := compileGlob(glob)
	switch {
	case glob == "*":
		return action.Yes
	case matches == nil || !action.Known(text):
		return action.Maybe
	default:
		return action.Is(matches(text))
	}
}

// glob returns the files that a field names, or the field itself.
func (e *expander) glob(field []piece) []string {
	text := e.join(field, func(p piece) string { return p.text })
	if e.state.options&noGlob != 0 || !strings.ContainsAny(text, "*?[") {
		return []string{text}
	}
	glob := e.join(field, piece.pattern)
	if !pattern.HasMeta(glob, 0) {
		return []string{text}
	}
	if !action.Known(e.state.Abs(text)) || e.frame.Machine != nil || e.state.options&unknownGlobbing != 0 {
		return []string{e.join(field, piece.unexpanded)}
	}
	files, complete := e.sh.Glob(e.state, glob)
	switch {
	case !complete:
		e.sh.host.Exceeded(e.frame.Scope, fmt.Sprintf("its glob %s expands past the limit of %d words", text, MaxWords))
		return unknownValue
	case len(files) > 0 || e.state.options&nullGlob != 0:
		return files
	default:
		return []string{text}
	}
}

// unexpanded is the piece with a Hole for each wildcard, where the files cannot be listed.
func (p piece) unexpanded() string {
	if p.quoted {
		return p.text
	}
	text := strings.NewReplacer("*", action.Hole, "?", action.Hole).Replace(p.text)
	if class := strings.IndexByte(text, '['); class >= 0 {
		return text[:class] + action.Hole + text[max(class, strings.LastIndexByte(text, ']'))+1:]
	}
	return text
}

// Glob returns the files that a known pattern names, and whether those are all.
func (sh *Shell) Glob(s *State, glob string) (files []string, complete bool) {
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
			case part == "**" && s.options&globStar != 0:
				next = sh.descend(s, next, prefix, separator == "")
			case pattern.HasMeta(part, 0):
				next = append(next, sh.matching(s, prefix, part, separator)...)
			case !globbed || sh.exists(s, name) != action.No:
				next = append(next, name+separator)
			}
			if len(next) > MaxWords || !sh.Spend(1) {
				return nil, false
			}
		}
		files = next
	}
	return files, true
}

func (sh *Shell) mayBeDir(s *State, name string) bool {
	file := sh.Resolve(s, name)
	c := s.plan.latest(file)
	return sh.IsDir(s, file) == action.Yes || c != nil && c.kind == MadeFolder
}

// matching lists the names after prefix that match a glob. With a separator they are folders.
func (sh *Shell) matching(s *State, prefix, glob, separator string) []string {
	matches := compileGlob(glob)
	if matches == nil {
		return nil
	}
	var found []string
	for _, name := range sh.Names(s, sh.Resolve(s, prefix+".")) {
		hidden := name[0] == '.' && s.options&dotGlob == 0 && !strings.HasPrefix(strings.TrimPrefix(glob, `\`), ".")
		if !hidden && matches(name) && (separator == "" || sh.mayBeDir(s, prefix+name)) {
			found = append(found, prefix+name+separator)
		}
	}
	return found
}

// descend adds the folders at and below prefix, or with withFiles all that lies in them.
func (sh *Shell) descend(s *State, found []string, prefix string, withFiles bool) []string {
	if withFiles {
		found = append(found, sh.matching(s, prefix, "*", "")...)
	} else {
		found = append(found, prefix)
	}
	for _, folder := range sh.matching(s, prefix, "*", "/") {
		isLink := sh.Resolve(s, folder) != sh.Resolve(s, prefix+".")+"/"+strings.TrimSuffix(folder[len(prefix):], "/")
		if !isLink && len(found) <= MaxWords {
			found = sh.descend(s, found, folder, withFiles)
		}
	}
	return found
}
