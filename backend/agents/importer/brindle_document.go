package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/agents/supported"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/catalog"
	"sayso/backend/team/pack"
	"sayso/backend/team/profile"
)

// header is brindle's front matter, which looks like YAML but needs no quotes.
// A key has its value, and then the items of a list below it.
type header map[string][]string

var (
	frontMatter     = regexp.MustCompile(`(?ms)\A---[^\n]*\n(.*?)^---[ \t]*$(.*)`)
	quotedOrComment = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)').*|(?:^|\s+)#.*`)
)

func parseHeader(text string) (h header, body string, err error) {
	text, h = strings.ReplaceAll(text, "\r\n", "\n"), header{}
	parts := frontMatter.FindStringSubmatch(strings.TrimLeft(text, "\n"))
	if parts == nil && strings.HasPrefix(text, "---") {
		return nil, "", errors.New("its front matter has no closing line of three dashes")
	} else if parts == nil {
		return h, text, nil
	}
	value := func(raw string) string { return quotedOrComment.ReplaceAllString(strings.TrimSpace(raw), "$1$2") }
	key := ""
	for line := range strings.Lines(parts[1]) {
		name, rest, _ := strings.Cut(line, ":")
		if item, isItem := strings.CutPrefix(strings.TrimSpace(line), "-"); isItem && key != "" {
			h[key] = append(h[key], value(item))
		} else if value(line) != "" && !strings.ContainsAny(line[:1], " \t") {
			key = strings.ToLower(strings.TrimSpace(name))
			h[key] = []string{value(rest)}
		}
	}
	return h, parts[2], nil
}

// take removes a key, so that those that remain are the ones not carried over.
func (h header) take(key string) string {
	defer delete(h, key)
	return strings.Join(h[key], "")
}

func (h header) takeList(key string) []string {
	items := h[key]
	if text := h.take(key); len(items) == 1 {
		if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
			text = text[1 : len(text)-1]
		}
		items = strings.Split(text, ",")
		for i, item := range items {
			items[i] = strings.Trim(item, ` "'`)
		}
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// brindleKeys set brindle's front matter apart from that of a web page, a skill or another tool's agent.
var brindleKeys = []string{
	"extends", "provider", "rules", "permission_denies", "permission_mode", "allowed_tools",
	pack.KeyDenyDeps, pack.KeyDenyPatterns, pack.KeyRequireTestsFor,
}

// isBrindleDocument tells a profile or a pack from other Markdown, by its folder or else by its keys.
func (r *reader) isBrindleDocument() (bool, error) {
	if path := filepath.ToSlash(r.Path); strings.Contains(path, "/.brindle/agents/") || strings.Contains(path, "/.brindle/rules/") {
		return true, nil
	}
	text, err := store.ReadText(r.Path)
	h, _, _ := parseHeader(string(text)) // front matter that never ends has no keys
	return slices.ContainsFunc(brindleKeys, func(key string) bool { return h[key] != nil }), err
}

func (r *reader) brindleDocument() error {
	text, err := store.ReadText(r.Path)
	if err != nil {
		return err
	}
	h, body, err := parseHeader(string(text))
	if err != nil {
		return &store.FileError{Path: r.Path, Line: 1, Err: err}
	}
	kind, name := documentName(r.Path)
	h.take("name")
	document := r.brindleProfile
	if kind == catalog.Packs {
		document = r.brindlePack
	}
	content, err := document(name, h, strings.TrimSpace(body)).Bytes()
	if err != nil {
		return err
	}
	// A value may be a secret, as those of env are.
	for _, key := range slices.Sorted(maps.Keys(h)) {
		r.Leave(key, "Sayso's profiles and packs have no such key")
	}
	return r.addDocument(kind, name, string(content))
}

func documentName(path string) (catalog.Kind, string) {
	path = strings.TrimSuffix(filepath.ToSlash(path), filepath.Ext(path))
	if at := strings.LastIndex(path, "/rules/"); at >= 0 && filepath.Base(filepath.Dir(path)) != string(catalog.Profiles) {
		return catalog.Packs, catalog.Name(path[at+len("/rules/"):])
	}
	return catalog.Profiles, catalog.Name(filepath.Base(path))
}

func (r *reader) addDocument(kind catalog.Kind, name, content string) error {
	path := r.plan.home.Path(string(kind), name+".md")
	if r.Repository != "" {
		var err error
		if path, err = r.Tree.Path(team.Folder + "/" + string(kind) + "/" + name + ".md"); err != nil {
			return err
		}
	}
	switch existing, err := store.ReadText(path); {
	case errors.Is(err, fs.ErrNotExist):
		r.plan.Files = append(r.plan.Files, File{path, r.origin(name, ""), content})
	case err != nil:
		return err
	case string(existing) == content:
		r.plan.Present++
	default:
		r.Leave(name, path+" exists, and stays as it is")
	}
	return nil
}

// sound keeps the items that Sayso's own reader accepts under a key, and lists the others.
func (r *reader) sound(key string, items []string, check func(*catalog.Document) error) []string {
	return slices.DeleteFunc(items, func(item string) bool {
		alone := catalog.New("")
		catalog.Set(alone, key, []string{item})
		text, err := alone.Bytes()
		if err == nil {
			alone, err = catalog.Parse(r.Path, text)
		}
		if err == nil {
			err = check(alone)
		}
		if fault, ok := errors.AsType[*store.FileError](err); ok {
			err = fault.Err
		}
		if err != nil {
			r.Leave(key+": "+item, err.Error())
		}
		return err != nil
	})
}

func (r *reader) brindlePack(name string, h header, body string) *catalog.Document {
	check := func(d *catalog.Document) error {
		_, err := pack.Read(d)
		return err
	}
	globs := h.takeList(pack.KeyRequireTestsFor)
	for i, glob := range globs {
		if strings.Contains(glob, "/") {
			globs[i] = codec.WildcardGlob(glob)
		}
	}
	return (&pack.Pack{
		Name: name, Description: h.take("description"), Body: body,
		DenyDeps:        r.sound(pack.KeyDenyDeps, h.takeList(pack.KeyDenyDeps), check),
		RequireTestsFor: r.sound(pack.KeyRequireTestsFor, globs, check),
		DenyPatterns:    r.sound(pack.KeyDenyPatterns, h.takeList(pack.KeyDenyPatterns), check),
	}).Document()
}

func (r *reader) brindleProfile(name string, h header, body string) *catalog.Document {
	f := profile.File{
		Name: name, Description: h.take("description"), Provider: h.take("provider"), Model: h.take("model"),
		Extends: h.take("extends"), Rules: h.takeList("rules"), PermissionDenies: r.profileDenies(h), Prompt: body,
	}
	if _, err := supported.Find(f.Provider); f.Provider != "" && err != nil {
		r.Leave(strings.TrimSpace("provider: "+f.Provider+" "+f.Model), err.Error())
		f.Provider, f.Model = "", ""
	}
	if tools := h.takeList("allowed_tools"); strings.Join(h["permission_mode"], "") == "dontAsk" && len(tools) > 0 {
		h.take("permission_mode")
		// Claude Code reads and searches in that mode without being allowed to.
		f.AllowedTools = r.sound("allowed_tools", append(tools, "Read", "Glob", "Grep"), profile.Check)
	} else if len(tools) > 0 {
		r.Leave("allowed_tools: "+strings.Join(tools, ", "), "brindle only approved these beforehand, while Sayso's list would deny every other tool")
	}
	source := r.File
	r.later = append(r.later, func() error {
		r.File = source
		return r.leaveMissing(f)
	})
	return f.Document()
}

func (r *reader) profileDenies(h header) []string {
	const key = "permission_denies"
	entries := settings.Texts(gjson.Parse(strings.Join(h[key], "")))
	if len(h[key]) != 1 || !gjson.Valid(h[key][0]) {
		entries = h.takeList(key)
	}
	h.take(key)
	var denies []string
	for _, text := range entries {
		kind, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
		how, pattern, _ := strings.Cut(strings.TrimSpace(rest), " ")
		f := brindleMatch(policy.Kind(kind), how, pattern, policy.Deny)
		f.Decision = policy.Deny
		if f = f.Validated(); f.Lost {
			r.Leave(key+": "+text, f.Note)
		} else {
			denies = append(denies, f.Subject())
		}
	}
	return denies
}

// leaveMissing lists what a profile builds on that only brindle has.
func (r *reader) leaveMissing(f profile.File) error {
	known, err := catalog.Open(r.plan.home, r.dir)
	need := func(kind catalog.Kind, name string) {
		isImported := slices.ContainsFunc(r.plan.Files, func(file File) bool {
			return strings.HasSuffix(filepath.ToSlash(file.Path), "/"+string(kind)+"/"+catalog.Name(name)+".md")
		})
		if _, missing := known.Find(kind, name); missing != nil && !isImported {
			r.Leave(name, fmt.Sprintf("Sayso does not have it, so the profile %s starts only once you write it or name another", f.Name))
		}
	}
	if f.Extends != "" {
		need(catalog.Profiles, f.Extends)
	}
	for _, name := range f.Rules {
		need(catalog.Packs, name)
	}
	return err
}
