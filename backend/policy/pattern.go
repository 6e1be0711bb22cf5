package policy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
)

type anchor uint8

const (
	atRoot     anchor = iota // "/etc/*"
	atHome                   // "~/.ssh"
	atWorktree               // "data/**", in each of the repository's worktrees
	anywhere                 // "*.pem" and "**/secrets/*"
)

// pattern is a rule's path, split into its literal folder and the glob below that.
// It covers what it names and all that lies in it.
type pattern struct {
	anchor anchor
	folder string
	glob   string
}

func parsePattern(how MatchType, text string) pattern {
	text, rooted := strings.CutPrefix(filepath.ToSlash(text), "./")
	if len(text) > 1 {
		text = strings.TrimSuffix(text, "/")
	}
	floats := how == Glob && !rooted
	if floats && !strings.Contains(text, "/") && text != "~" && text != "." {
		return pattern{anchor: anywhere, glob: text}
	}
	if name, found := strings.CutPrefix(text, "**/"); floats && found {
		return pattern{anchor: anywhere, glob: name}
	}
	p := pattern{folder: text}
	if first := strings.IndexAny(text, `*?[{\`); how == Glob && first >= 0 {
		slash := strings.LastIndexByte(text[:first], '/')
		p.folder, p.glob = text[:max(slash, 0)], text[slash+1:]
		if slash == 0 {
			p.folder = "/"
		}
	}
	if below, found := action.Below("~", p.folder); found {
		p.anchor, p.folder = atHome, below
	} else if !path.IsAbs(p.folder) && !hasDrive(p.folder) {
		p.anchor = atWorktree
	}
	return p
}

// hasDrive reports whether a path starts as C:/ does.
func hasDrive(file string) bool { return len(file) > 2 && file[1:3] == ":/" }

// withoutDrive returns a path from the root of its drive.
func withoutDrive(file string) string {
	if hasDrive(file + "/") {
		return path.Join("/", file[len("C:"):])
	}
	return file
}

// pathList is the globs that define a class, which are parsed when they are first needed.
type pathList struct {
	globs []string
	// ofAgents holds further globs. As a pointer it needs no copying at start-up.
	ofAgents *[]string
	once     sync.Once
	parsed   []pattern
}

func (l *pathList) all() []string {
	if l.ofAgents == nil {
		return slices.Clone(l.globs)
	}
	return slices.Concat(l.globs, *l.ofAgents)
}

func (l *pathList) patterns() []pattern {
	l.once.Do(func() {
		globs := l.all()
		l.parsed = make([]pattern, len(globs))
		for i, glob := range globs {
			l.parsed[i] = parsePattern(Glob, glob)
		}
	})
	return l.parsed
}

// base returns the folder in which a pattern starts, as seen from a file. It is "" for a file outside the worktrees.
func (m *matcher) base(p pattern, file string) string {
	switch p.anchor {
	case atHome:
		return m.facts.Home()
	case atWorktree:
		return m.facts.WorktreeOf(file)
	default:
		return ""
	}
}

// absolute returns the pattern as it starts in base.
func (p pattern) absolute(base string) pattern {
	return pattern{atRoot, path.Join(base, p.folder), p.glob}
}

// mayLieIn rules out most patterns that start in home or a worktree by their first name, without building a path.
func (m *matcher) mayLieIn(p pattern, file string) bool {
	first, _, _ := strings.Cut(p.folder, "/")
	return m.facts.FoldsCase() || strings.Trim(first, ".") == "" || strings.Contains(file, first)
}

func (m *matcher) covers(p pattern, file string) bool {
	if p.anchor == atHome || p.anchor == atWorktree {
		base := m.base(p, file)
		if base == "" || !m.mayLieIn(p, file) {
			return false
		}
		p = p.absolute(base)
	}
	if m.facts.FoldsCase() {
		p.folder, p.glob, file = strings.ToLower(p.folder), strings.ToLower(p.glob), strings.ToLower(file)
	}
	if p.anchor == anywhere {
		return p.coversAnywhere(file)
	}
	below, within := action.Below(p.folder, file)
	return within && (p.glob == "" || p.glob == "**" || below != "" && coversFromStart(p.glob, below))
}

func (p pattern) coversAnywhere(file string) bool {
	if !strings.Contains(file, literalStart(p.glob)) {
		return false
	}
	if !strings.Contains(p.glob, "/") {
		// A name alone is about files: ".env*" leaves a virtual environment in .env/ alone.
		return doublestar.MatchUnvalidated(p.glob, path.Base(file))
	}
	return coversFromStart("**/"+p.glob, strings.TrimPrefix(file, "/"))
}

// literalStart returns what every path that a glob covers must contain.
func literalStart(glob string) string {
	for i := range len(glob) {
		switch glob[i] {
		case '*', '?', '[', '{', '\\':
			return strings.TrimSuffix(glob[:i], "/")
		}
	}
	return strings.TrimSuffix(glob, "/")
}

func coversFromStart(glob, file string) bool {
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

// mayCover judges a path whose start is unknown by its known end. It could lie
// in any folder, but "$DIR/notes.txt" is not taken for one of the keys in ~/.ssh.
func (p pattern) mayCover(file string) action.Answer {
	end := file[strings.LastIndex(file, action.Hole)+1:]
	switch {
	case p.anchor == anywhere && strings.Contains(end, "/"):
		return action.Is(p.coversAnywhere(end))
	case strings.Trim(end, "/*") == "":
		return action.Maybe
	case p.anchor == anywhere:
		return min(action.Maybe, action.Is(p.coversAnywhere(end)))
	default:
		name := "/" + path.Base(p.folder)
		return min(action.Maybe, action.Is(strings.Contains(end+"/", name+"/")))
	}
}
