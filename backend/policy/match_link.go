package policy

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

// A guarded file is often a symlink into a repository of dot files, where an agent can reach it under another name.

// link is a symlink by which a pattern reaches a file or folder elsewhere.
type link struct {
	// name is the path under which the pattern knows target.
	name, target string
}

// linkDepth is how many levels of a guarded folder are searched for files that were linked one by one, as stow does.
const linkDepth = 2

// linksToFollow returns the links through which a deny or ask pattern could reach what an action touches.
func (m *matcher) linksToFollow(rule *Rule, p pattern, a *action.Action) []link {
	if p.anchor == anywhere || rule.Source == FromPreset && m.needsNoLinks(p, a) {
		return nil
	}
	if p.anchor != atRoot && m.leadsToNoLink(p) {
		return nil
	}
	links, known := m.links[p]
	if !known {
		links = m.findLinks(p)
		if m.links == nil {
			m.links = map[pattern][]link{}
		}
		m.links[p] = links
	}
	return links
}

// needsNoLinks spares the usual call a look at every guarded path. Many reads are of words that only might name a file.
func (m *matcher) needsNoLinks(p pattern, a *action.Action) bool {
	if a.Kind == action.Read && !m.facts.Exists(a.Path) {
		return true
	}
	return m.isSurelyOrdinary(p, a.Path) && (a.Tree == nil || !m.facts.IsDir(a.Path))
}

// isSurelyOrdinary holds for a project's source and prose. They hold no credential
// and no setting, though a script may be an agent's plug-in, and a page one of Sayso's profiles.
func (m *matcher) isSurelyOrdinary(p pattern, file string) bool {
	ordinary := false
	switch path.Ext(file) {
	case ".go", ".rs", ".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".java", ".kt", ".scala", ".swift", ".m", ".dart", ".zig",
		".py", ".rb", ".php", ".ex", ".exs", ".hs", ".sql", ".proto", ".jsx", ".tsx", ".vue", ".svelte", ".css", ".scss", ".html":
		ordinary = true
	case ".js", ".mjs", ".cjs", ".ts":
		ordinary = !strings.Contains(p.folder, "plugin") && !strings.Contains(p.glob, "plugin")
	case ".md":
		ordinary = p.folder != ".sayso"
	}
	return ordinary && m.facts.Place(file).Has(action.InRoots|action.InRepository)
}

// listing is what can lead to a symlink in one folder.
type listing struct {
	links, folders []string
	complete       bool
}

func (m *matcher) list(folder string) (found listing) {
	found.links, found.folders, found.complete = m.facts.LinksIn(folder)
	return found
}

// leadsToNoLink rules out most guarded paths in home and in the worktree, which do not exist, by listing the few folders that they share.
func (m *matcher) leadsToNoLink(p pattern) bool {
	if m.bases[p.anchor] == nil {
		m.bases[p.anchor] = &listing{complete: true}
		if base := m.base(p, m.facts.Worktree()); base != "" {
			*m.bases[p.anchor] = m.list(base)
		}
	}
	listed := m.bases[p.anchor]
	name, rest, _ := strings.Cut(p.folder, "/")
	if p.anchor == atHome && name == ".config" && listed.complete && slices.Contains(listed.folders, name) {
		if m.config == nil {
			m.config = new(m.list(m.facts.Home() + "/.config"))
		}
		listed = m.config
		name, _, _ = strings.Cut(rest, "/")
	}
	return listed.complete && strings.Trim(name, ".") != "" && !m.hasName(listed.links, name) && !m.hasName(listed.folders, name)
}

func (m *matcher) hasName(names []string, name string) bool {
	if m.facts.FoldsCase() {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	return slices.Contains(names, name)
}

func (m *matcher) findLinks(p pattern) []link {
	base := m.base(p, m.facts.Worktree())
	if p.anchor != atRoot && base == "" {
		return nil
	}
	folder := p.absolute(base).folder
	resolved := m.facts.Resolve(folder)
	links := m.appendLink(nil, folder, resolved)
	if p.anchor == atRoot {
		return links // The system's folders are large, and link to what the system installed.
	}
	return m.appendLinksIn(links, p, link{folder, resolved}, linkDepth)
}

// appendLinksIn adds the symlinks in a folder that the pattern covers.
func (m *matcher) appendLinksIn(links []link, p pattern, folder link, depth int) []link {
	listed := m.list(folder.target)
	for _, entry := range listed.links {
		if name := folder.name + "/" + entry; m.covers(p, name) {
			links = m.appendLink(links, name, m.facts.Resolve(folder.target+"/"+entry))
		}
	}
	for _, entry := range listed.folders {
		if name := folder.name + "/" + entry; depth > 1 && m.covers(p, name) {
			links = m.appendLinksIn(links, p, link{name, folder.target + "/" + entry}, depth-1)
		}
	}
	return links
}

// appendLink leaves out a link to /dev/null, which only switches a file off, and one that would guard all of home.
func (m *matcher) appendLink(links []link, name, target string) []link {
	if target == name || action.Within("/dev", target) || action.Within(target, m.facts.Home()) {
		return links
	}
	return append(links, link{name, target})
}

// coversThroughLink reports whether a rule's pattern covers a file under the name that one of the links gives it.
func (m *matcher) coversThroughLink(rule *Rule, p pattern, links []link, file string) bool {
	return slices.ContainsFunc(links, func(l link) bool {
		if m.facts.FoldsCase() {
			l.target, file = strings.ToLower(l.target), strings.ToLower(file)
		}
		below, within := action.Below(l.target, file)
		if !within {
			return false
		}
		name := path.Join(l.name, below)
		return m.covers(p, name) && !m.excluded(rule, name)
	})
}
