package team

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"path/filepath"
	"slices"
	"syscall"

	"sayso/backend/analysis/workspace"
	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// idPrefix keeps a repository from naming its rule like a guard, whose saved approvals would then settle it.
const idPrefix = "repository:"

// Repository is what holds in one worktree: the files of the main worktree,
// which all share, and the worktree's own where they differ.
type Repository struct {
	// Name is the main worktree, or the folder itself outside git.
	Name  string `json:"id"`
	Files []File `json:"files"`
}

// File is a permissions.json or a config.json.
type File struct {
	Path   string   `json:"id"`
	Digest string   `json:"digest"`
	Rules  []Rule   `json:"rules"`
	Checks []string `json:"checks"`
	// Trusted is set where the person accepted this very content.
	Trusted bool `json:"trusted"`

	worktree string
	damaged  bool
}

// Open reads the repository that holds a folder. Beside an error it returns what could be read.
func Open(home store.Home, dir string) (*Repository, error) {
	w, err := WorkspaceAt(home, dir)
	if err != nil {
		return &Repository{Files: []File{}}, err
	}
	return Load(home, w)
}

// WorkspaceAt returns the workspace of a folder that the person named.
func WorkspaceAt(home store.Home, dir string) (*workspace.Workspace, error) {
	dir, err := filepath.Abs(dir)
	return workspace.New(workspace.Options{Home: string(home), StartDir: dir}), err
}

// Load reads the repository of a workspace. Beside an error it returns what could be read.
func Load(home store.Home, w *workspace.Workspace) (*Repository, error) {
	return load(home, w, slices.Compact([]string{w.Repository(), w.Worktree()}))
}

func load(home store.Home, w *workspace.Workspace, worktrees []string) (*Repository, error) {
	r := &Repository{Name: w.Repository(), Files: []File{}}
	var errs []error
	for _, root := range worktrees {
		folder := root + "/" + Folder
		if root == "" || !w.Exists(folder) || w.Resolve(folder) == w.Resolve(w.Home()+"/"+Folder) {
			continue
		}
		errs = append(errs, r.read(root, PermissionsPath, decodeRules), r.read(root, ConfigPath, decodeChecks))
	}
	if slices.ContainsFunc(r.Files, File.Loosens) {
		errs = append(errs, r.markTrusted(home))
	}
	return r, errors.Join(errs...)
}

func (r *Repository) read(worktree, name string, decode func(*File, []byte) error) error {
	path := worktree + "/" + name
	text, err := store.ReadText(path)
	if fsys.IsMissing(err) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	if err != nil {
		return err
	}
	file := File{Path: path, Digest: Digest(text), Rules: []Rule{}, Checks: []string{}, worktree: worktree}
	if slices.ContainsFunc(r.Files, func(known File) bool {
		return known.Digest == file.Digest && filepath.Base(known.Path) == filepath.Base(path)
	}) {
		return nil
	}
	err = decode(&file, text)
	file.damaged = err != nil
	r.Files = append(r.Files, file)
	return err
}

func decodeRules(file *File, text []byte) (err error) {
	file.Rules, err = DecodeRules(file.Path, text)
	return err
}

func decodeChecks(file *File, text []byte) error {
	config, err := store.DecodeRepositoryConfig(file.Path, text)
	file.Checks = append(file.Checks, config.Checks...)
	return err
}

// Digest identifies the content of a file.
func Digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// Loosens reports whether the file has allows or checks, which count only once trusted.
func (f File) Loosens() bool {
	return len(f.Checks) > 0 || slices.ContainsFunc(f.Rules, func(rule Rule) bool { return rule.Decision == policy.Allow })
}

// Rules returns the rules that count: every ask and deny, and the trusted allows.
func (r *Repository) Rules() []policy.Rule {
	var rules []policy.Rule
	for _, file := range r.Files {
		for _, rule := range file.Rules {
			if rule.Decision != policy.Allow || file.Trusted {
				rules = append(rules, AsListed(rule.Rule))
			}
		}
	}
	return rules
}

// AsListed gives a rule from a repository's file the id and the source that it has in the policy.
func AsListed(rule policy.Rule) policy.Rule {
	rule.ID, rule.Source = idPrefix+rule.ID, policy.FromRepository
	return rule
}

// Checks returns the trusted checks.
func (r *Repository) Checks() []string {
	var checks []string
	for _, file := range r.Files {
		if file.Trusted {
			checks = append(checks, file.Checks...)
		}
	}
	return checks
}
