package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/setup"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
	"sayso/backend/team"
)

// Brindle is the one tool to import from that is no agent.
const Brindle = "brindle"

// tool says where a tool keeps its rules, as globs that go from the weaker file to the stronger.
type tool struct {
	name              string
	personal, project []string
	read              func(*reader) error
	// ranks is set for a tool in which a looser rule can beat a stricter one.
	ranks bool
}

var tools = []tool{
	{agent.Claude, []string{"settings.json"}, []string{".claude/settings.json", ".claude/settings.local.json"}, (*reader).claude, false},
	{agent.Codex, []string{"config.toml", "rules/*.rules"}, []string{".codex/config.toml", ".codex/rules/*.rules"}, (*reader).codex, false},
	{agent.Gemini, []string{"settings.json", "policies/*.toml"}, []string{".gemini/settings.json", ".gemini/policies/*.toml"}, (*reader).gemini, true},
	{agent.OpenCode, []string{"config.json", "opencode.{json,jsonc}"}, []string{"opencode.{json,jsonc}", ".opencode/opencode.{json,jsonc}"}, (*reader).opencode, true},
	{
		Brindle, []string{"permissions.json", "rules/**/*.md", "agents/*.md"},
		[]string{".brindle/{permissions,config,config.local}.json", ".brindle/rules/**/*.md", ".brindle/agents/*.md"}, (*reader).brindle, false,
	},
}

// Options say what is imported.
type Options struct {
	Home store.Home
	// Dir lies in the repository whose files are read too. Their rules hold in it alone.
	Dir string
	// From narrows the import to some tools.
	From []string
	// Files, where there are any, are read in place of the tools' usual ones.
	Files []string
}

// Prepare reads the other tools' files, and changes nothing.
func Prepare(options Options) (*Plan, error) {
	for _, name := range options.From {
		if !slices.ContainsFunc(tools, func(t tool) bool { return t.name == name }) {
			return nil, fmt.Errorf("%q is no tool to import from: use claude, codex, gemini, opencode or brindle", name)
		}
	}
	for _, path := range options.Files {
		if _, err := os.Lstat(absolute(options.Dir, path)); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s does not exist", path)
		}
	}
	permissions, err := options.Home.Permissions()
	if err != nil {
		return nil, err
	}
	plan := &Plan{Sources: []Source{}, Rules: []Rule{}, Saved: []Saved{}, Files: []File{}, Left: []Left{}, home: options.Home, permissions: permissions}
	// Outside a project only the person's own files are read.
	tree, _ := team.OpenWorktree(options.Home, options.Dir)
	for _, t := range tools {
		if len(options.From) > 0 && !slices.Contains(options.From, t.name) {
			continue
		}
		r := &reader{plan: plan, dir: options.Dir, tree: tree}
		if err := r.readAll(t, options); err != nil {
			return nil, fmt.Errorf("%w\nNothing was imported. Mend the file, or name the other tools with --from", err)
		}
	}
	for _, path := range options.Files {
		if !slices.ContainsFunc(plan.Sources, func(source Source) bool { return source.Path == absolute(options.Dir, path) }) {
			return nil, fmt.Errorf("%s is in no format that Sayso knows: if it holds the rules of a tool, name that with --from", path)
		}
	}
	return plan, nil
}

func (r *reader) readAll(t tool, options Options) error {
	files, err := r.filesOf(t, options)
	if err != nil {
		return err
	}
	for _, r.file = range files {
		r.plan.Sources = append(r.plan.Sources, Source{r.path, t.name})
		if err := t.read(r); err != nil {
			return err
		}
	}
	r.finish(t.ranks)
	for _, later := range r.later {
		if err := later(); err != nil {
			return err
		}
	}
	return nil
}

// file is one that is being read.
type file struct {
	path string
	// repository is set for a project's file.
	repository string
}

func (r *reader) filesOf(t tool, options Options) ([]file, error) {
	if len(options.Files) > 0 {
		return r.namedFiles(t, options)
	}
	var files []file
	find := func(dir string, globs []string, repository string) error {
		for _, glob := range globs {
			names, err := doublestar.Glob(os.DirFS(dir), glob, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("in %s: %w", dir, err)
			}
			for _, name := range slices.Sorted(slices.Values(names)) {
				files = append(files, file{filepath.Join(dir, name), repository})
			}
		}
		return nil
	}
	err := find(personalDir(t, options.Home), t.personal, "")
	if err != nil || r.tree == nil {
		return files, err
	}
	root, repository := r.tree.Root, r.tree.Workspace.Repository()
	// brindle lets a linked worktree use the main one's folder.
	if t.name == Brindle && !r.tree.Workspace.Exists(root+"/.brindle") {
		root = repository
	}
	err = find(root, t.project, repository)
	return files, err
}

func personalDir(t tool, home store.Home) string {
	if t.name != Brindle {
		return setup.ThisMachine(home).Dir(t.name)
	}
	if moved := os.Getenv("BRINDLE_HOME"); moved != "" {
		return moved
	}
	return filepath.Join(string(home), ".brindle")
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (r *reader) namedFiles(t tool, options Options) ([]file, error) {
	var files []file
	for _, path := range options.Files {
		r.file = file{path: absolute(options.Dir, path)}
		name, err := r.recognize()
		if err != nil {
			return nil, err
		}
		if r.tree != nil && action.Within(r.tree.Root, r.tree.Workspace.Resolve(filepath.ToSlash(r.path))) {
			r.repository = r.tree.Workspace.Repository()
		}
		if name == t.name || len(options.From) == 1 {
			files = append(files, r.file)
		}
	}
	return files, nil
}

// recognize tells the tool of the file from its keys, or returns "".
func (r *reader) recognize() (string, error) {
	switch strings.ToLower(filepath.Ext(r.path)) {
	case ".rules":
		return agent.Codex, nil
	case ".md":
		if known, err := r.isBrindleDocument(); !known {
			return "", err
		}
		return Brindle, nil
	case ".toml":
		keys := map[string]any{}
		if err := r.toml(&keys); err != nil || keys["rule"] != nil {
			return agent.Gemini, err
		}
		return agent.Codex, nil
	}
	root, err := r.json()
	if err != nil && !r.hasExtension(".json") && !r.hasExtension(".jsonc") {
		// Nothing says that it was meant as JSON, so only a failure to read it is a fault.
		_, err = store.ReadText(r.path)
	}
	for _, sign := range [][2]string{
		{"permissions", agent.Claude}, {"permission", agent.OpenCode}, {"checks", Brindle}, {"rules", Brindle}, {"tools", agent.Gemini}, {"mcpServers", agent.Gemini},
	} {
		if root.Get(sign[0]).Exists() {
			return sign[1], nil
		}
	}
	return "", err
}

func (r *reader) hasExtension(extension string) bool {
	return strings.EqualFold(filepath.Ext(r.path), extension)
}

// json reads the file, which may have comments.
func (r *reader) json() (gjson.Result, error) {
	text, err := store.ReadText(r.path)
	if err != nil {
		return gjson.Result{}, err
	}
	document, err := jsonedit.Parse(r.path, text)
	if err != nil {
		return gjson.Result{}, err
	}
	return document.Get(), nil
}

func (r *reader) toml(value any) error {
	_, err := setup.LoadTOML(r.path, value)
	return err
}
