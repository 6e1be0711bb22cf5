// Package catalog finds profiles and rule packs. Both are Markdown files with
// front matter, looked up by name in a list of sources.
package catalog

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/analysis/workspace"
	"sayso/backend/store"
	"sayso/backend/team/org/library"
)

// Kind is a kind of document, and the folder in which a source keeps it.
type Kind string

// The kinds of document.
const (
	Profiles Kind = "agents"
	Packs    Kind = "rules"
)

func (k Kind) noun() string {
	if k == Profiles {
		return "profile"
	}
	return "rule pack"
}

// Origin says whose a source is.
type Origin string

// The origins, in the order of look-up.
const (
	Pinned     Origin = "pinned"
	Repository Origin = "repository"
	Personal   Origin = "personal"
	Published  Origin = "organization"
	BuiltIn    Origin = "built-in"
)

// Source holds documents as agents/NAME.md and rules/NAME.md. One with a nil FS holds none.
type Source struct {
	Origin Origin
	FS     fs.FS
	// Prefix turns a name in FS into the path that a person is shown.
	Prefix string
	// only, where it is not nil, hides every document but these.
	only map[Kind][]string
	// foreign is set for files on disk that anyone who can commit may have made.
	foreign bool
}

// Catalog is a list of sources. The first that has a name wins.
type Catalog []Source

//go:embed builtin
var embedded embed.FS

// BuiltIns is the source of what Sayso ships.
func BuiltIns() Source {
	files, _ := fs.Sub(embedded, "builtin") // fails only for an invalid path
	return Source{Origin: BuiltIn, FS: files, Prefix: "built-in:"}
}

// Folder is the source in a .sayso folder on disk.
func Folder(origin Origin, dir string) Source {
	return Source{Origin: origin, FS: os.DirFS(dir), Prefix: dir + string(filepath.Separator)}
}

// WorkingTree is the source in the worktree that holds dir, as it is on disk.
func WorkingTree(home store.Home, dir string) Source {
	worktree := workspace.New(workspace.Options{Home: string(home), StartDir: dir}).Worktree()
	if worktree == "" {
		return Source{Origin: Repository}
	}
	source := Folder(Repository, filepath.Join(worktree, ".sayso"))
	source.foreign = true
	return source
}

// Open returns the catalog of an agent that starts in dir.
func Open(home store.Home, dir string) (Catalog, error) {
	return WithRepository(home, WorkingTree(home, dir))
}

// WithRepository is Open with another source for the repository's own documents.
func WithRepository(home store.Home, repository Source) (Catalog, error) {
	published, err := library.Load(home)
	if err != nil {
		return nil, err
	}
	return Organized(published, repository, Folder(Personal, home.Dir()))
}

// Organized puts an organization's files around other sources: the profiles and
// packs that it pins come before them, and the rest after. It may pin a built-in.
func Organized(published library.Library, others ...Source) (Catalog, error) {
	shared := Catalog{{Origin: Published, FS: published.Files, Prefix: "organization:"}, BuiltIns()}
	pins := map[Kind][]string{Profiles: published.PinnedProfiles, Packs: published.PinnedPacks}
	for kind, names := range pins {
		for _, name := range names {
			if _, err := shared.Find(kind, name); err != nil {
				return nil, fmt.Errorf("the organization pins what it does not publish: %w", err)
			}
		}
	}
	pinned := slices.Clone(shared)
	for i := range pinned {
		pinned[i].Origin, pinned[i].only = Pinned, pins
	}
	return slices.Concat(pinned, others, shared), nil
}

// Only returns the sources that have one of the origins.
func (c Catalog) Only(origins ...Origin) Catalog {
	return slices.DeleteFunc(slices.Clone(c), func(s Source) bool { return !slices.Contains(origins, s.Origin) })
}

// ErrNotFound is the cause of an error about a name that no source has.
var ErrNotFound = errors.New("not found")

// Find reads the document of a name, in whatever letter case.
func (c Catalog) Find(kind Kind, name string) (*Document, error) {
	for _, source := range c {
		files, err := source.files(kind)
		if err != nil {
			return nil, err
		}
		if file, found := files[Name(name)]; found {
			return source.read(Name(name), file)
		}
	}
	names, _ := c.Names(kind) // each source was just listed without an error
	return nil, fmt.Errorf("the %s %q was %w: use one of %s", kind.noun(), name, ErrNotFound, strings.Join(names, ", "))
}

// Names lists the documents of a kind, sorted.
func (c Catalog) Names(kind Kind) ([]string, error) {
	all := map[string]string{}
	for _, source := range c {
		files, err := source.files(kind)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, files)
	}
	return slices.Sorted(maps.Keys(all)), nil
}

// Name is the one spelling of a document's name.
func Name(text string) string {
	return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".md")
}

// files maps each name of a kind to its file.
func (s Source) files(kind Kind) (map[string]string, error) {
	files := map[string]string{}
	if s.FS == nil {
		return files, nil
	}
	err := fs.WalkDir(s.FS, string(kind), func(file string, entry fs.DirEntry, err error) error {
		base := strings.ToLower(path.Base(file))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return &store.FileError{Path: s.Prefix + file, Err: err}
		case !entry.IsDir() && path.Ext(base) == ".md" && base != "readme.md" && base[0] != '.':
			files[Name(strings.TrimPrefix(file, string(kind)+"/"))] = file
		}
		return nil
	})
	maps.DeleteFunc(files, func(name, _ string) bool {
		return s.only != nil && !slices.ContainsFunc(s.only[kind], func(shown string) bool { return Name(shown) == name })
	})
	return files, err
}

// maxSize is the limit on one document.
const maxSize = 1 << 20

func (s Source) read(name, file string) (*Document, error) {
	info, err := fs.Stat(s.FS, file)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		err = fmt.Errorf("this is not a regular file of at most %d KiB", maxSize>>10)
	}
	if err == nil && s.foreign {
		err = checkLink(s.Prefix + file)
	}
	var data []byte
	if err == nil {
		data, err = fs.ReadFile(s.FS, file)
	}
	if err != nil {
		return nil, &store.FileError{Path: s.Prefix + file, Err: err}
	}
	document, err := Parse(s.Prefix+file, data)
	if err != nil {
		return nil, err
	}
	document.Name, document.Origin = name, s.Origin
	return document, nil
}

// checkLink refuses a repository's document that links to a file of another kind. That could
// be one of the person's secrets, which the agent would be given as its instructions.
func checkLink(file string) error {
	if target, err := filepath.EvalSymlinks(file); err == nil && !strings.EqualFold(filepath.Ext(target), ".md") {
		return fmt.Errorf("it links to %s, which is no Markdown file: replace the link", target)
	}
	return nil
}

var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*(/[\pL\pN_][\pL\pN_.-]*)*$`)

// NewPath says where a source on disk would keep a document that it does not have yet.
func (c Catalog) NewPath(origin Origin, kind Kind, name string) (string, error) {
	own := c.Only(origin)
	switch {
	case !validName.MatchString(name) || name == "readme":
		return "", fmt.Errorf("%q is no name for a %s: use letters, digits, dots and dashes", name, kind.noun())
	case len(own) == 0 || own[0].FS == nil:
		return "", errors.New("this folder belongs to no project: change into a repository first")
	}
	files, err := own[0].files(kind)
	if file, taken := files[name]; taken {
		return "", fmt.Errorf("%s exists: edit it, or choose another name", own[0].Prefix+file)
	}
	return filepath.Join(own[0].Prefix, string(kind), name+".md"), err
}
