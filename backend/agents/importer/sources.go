package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/text/display"
)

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
	tools := allTools()
	for _, name := range options.From {
		if !slices.ContainsFunc(tools, func(t tool) bool { return t.id == name }) {
			return nil, fmt.Errorf("%q is no tool to import from: use %s", name, display.Or(ToolIDs()))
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
		if len(options.From) > 0 && !slices.Contains(options.From, t.id) {
			continue
		}
		r := newReader(plan, options.Dir, tree)
		if err := r.readAll(t, options); err != nil {
			return nil, fmt.Errorf("%w\nNothing was imported. Mend the file, or name the other tools with --from", err)
		}
	}
	for _, path := range options.Files {
		if !slices.ContainsFunc(plan.Sources, func(source Source) bool { return source.Path == absolute(options.Dir, path) }) {
			return nil, fmt.Errorf("%s is in no format that Sayso knows: if it holds the rules of a tool, name that with --from", path)
		}
	}
	plan.examine(options.Dir)
	return plan, nil
}

func (r *reader) readAll(t tool, options Options) error {
	files, err := r.filesOf(t, options)
	if err != nil {
		return err
	}
	for _, r.File = range files {
		r.plan.Sources = append(r.plan.Sources, Source{r.Path, t.id})
		if err := t.read(r); err != nil {
			return err
		}
	}
	r.finish(t.Ranked)
	for _, later := range r.later {
		if err := later(); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) filesOf(t tool, options Options) ([]codec.File, error) {
	if len(options.Files) > 0 {
		return r.namedFiles(t, options)
	}
	var files []codec.File
	find := func(dir string, globs []string, repository string) error {
		for _, glob := range globs {
			names, err := doublestar.Glob(os.DirFS(dir), glob, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("in %s: %w", dir, err)
			}
			for _, name := range slices.Sorted(slices.Values(names)) {
				files = append(files, codec.File{Path: filepath.Join(dir, name), Repository: repository})
			}
		}
		return nil
	}
	err := find(t.personalDir(options.Home), t.PersonalFiles, "")
	if err != nil || r.Tree == nil {
		return files, err
	}
	root, repository := r.Tree.Root, r.Tree.Workspace.Repository()
	// brindle lets a linked worktree use the main one's folder.
	if t.id == Brindle && !r.Tree.Workspace.Exists(root+"/.brindle") {
		root = repository
	}
	err = find(root, t.ProjectFiles, repository)
	return files, err
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (r *reader) namedFiles(t tool, options Options) ([]codec.File, error) {
	var files []codec.File
	for _, path := range options.Files {
		r.File = codec.File{Path: absolute(options.Dir, path)}
		name, err := r.recognize()
		if err != nil {
			return nil, err
		}
		if r.Tree != nil && action.Within(r.Tree.Root, r.Tree.Workspace.Resolve(filepath.ToSlash(r.Path))) {
			r.Repository = r.Tree.Workspace.Repository()
		}
		if name == t.id || len(options.From) == 1 {
			files = append(files, r.File)
		}
	}
	return files, nil
}
