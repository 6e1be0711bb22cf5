package org

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"sayso/backend/analysis/workspace"
	"sayso/backend/internal/fsys"
	"sayso/backend/store"
)

// RepositoryFile is a repository's policy, below its worktree.
const RepositoryFile = ".sayso/policy.json"

// Origin says how a policy came to bind the person.
type Origin string

// The origins, from the one with the most say.
const (
	FromSystem     Origin = "system"
	FromJoined     Origin = "joined"
	FromRepository Origin = "repository"
)

// Source is one policy that binds the person.
type Source struct {
	Origin Origin
	// Location is the file or the address that the policy comes from.
	Location string
	// Policy is the last good one. It is empty where there never was one.
	Policy Policy
	// Standing is what the policy says of this person.
	Standing Standing
	// Problem says why Policy may not be the current one.
	Problem error
	// Membership is set for the organization that the person joined.
	Membership *Membership
}

// Binding is every policy that binds the person. Each can only tighten the others.
type Binding []Source

// Load reads the policies that hold everywhere on this machine.
func Load(home store.Home) Binding { return LoadAt(SystemFile, home) }

// LoadAt is Load with the system-wide file in another place.
func LoadAt(systemFile string, home store.Home) Binding {
	b := Binding(nil).withFile(FromSystem, systemFile, home)
	m, err := readEither(home, BriefFile, WholeFile)
	switch {
	case m != nil:
		if err == nil && m.Problem != "" {
			err = errors.New(m.Problem)
		}
		standing := m.Policy.standing(home, m.Member)
		return append(b, Source{Origin: FromJoined, Location: m.Source, Policy: m.Policy, Standing: standing, Problem: err, Membership: m})
	case err != nil:
		return append(b, Source{Origin: FromJoined, Location: home.Path(BriefFile), Standing: Active, Problem: err})
	default:
		return b
	}
}

// WithFiles restores the published files, which Load leaves out of the joined policy.
// With an error, they may be missing.
func (b Binding) WithFiles(home store.Home) (Binding, error) {
	b = slices.Clone(b)
	for i := range b {
		if b[i].Membership == nil {
			continue
		}
		whole, err := ReadMembership(home)
		if whole == nil || err != nil {
			return b, err
		}
		b[i].Policy = whole.Policy
	}
	return b, nil
}

// In adds the policy of the repository in which an agent works. The main
// worktree's holds in a linked one too, whose branch may be older than the file.
func (b Binding) In(w *workspace.Workspace) Binding {
	for _, worktree := range slices.Compact([]string{w.Repository(), w.Worktree()}) {
		if worktree != "" && worktree != w.Home() {
			b = b.withFile(FromRepository, worktree+"/"+RepositoryFile, store.Home(w.Home()))
		}
	}
	return b
}

// withFile adds a policy that its place vouches for, and keeps a copy against the day that it is damaged.
func (b Binding) withFile(origin Origin, path string, home store.Home) Binding {
	text, err := ReadFile(path)
	if fsys.IsMissing(err) || errors.Is(err, syscall.ENOTDIR) {
		return b
	}
	var p *Policy
	if err == nil {
		p, err = Parse(path, text)
	}
	copyPath := home.Path("last-good", seal(path)[:16]+".json")
	kept, _ := ReadFile(copyPath)
	if err != nil {
		p, _ = Parse(copyPath, kept)
	} else if !bytes.Equal(kept, text) {
		// Without the copy a damaged file still makes every call ask.
		_ = store.WriteFile(copyPath, text, 0o600)
	}
	source := Source{Origin: origin, Location: path, Standing: Active, Problem: err}
	if p != nil {
		source.Policy, source.Standing = *p, p.standing(home, "")
	}
	return append(slices.Clip(b), source)
}

// ReadFile returns the text of a policy file.
func ReadFile(path string) ([]byte, error) {
	data, err := fsys.ReadFile(path, MaxSize)
	if err != nil {
		return nil, err
	}
	return store.Text(data)
}

// DefaultMember is the name, as in "ada@laptop", of a person who gave none. It
// takes the home folder's name, since a repository can set the USER variable.
func DefaultMember(home store.Home) string {
	host, _ := os.Hostname()
	return filepath.Base(string(home)) + "@" + host
}

// standing finds the person under the name that they joined with, their default name or their login.
func (p *Policy) standing(home store.Home, member string) Standing {
	if len(p.Members) == 0 {
		return Active
	}
	names := []string{member, DefaultMember(home), filepath.Base(string(home))}
	found := Active
	for listed, standing := range p.Members {
		isPerson := func(name string) bool { return name != "" && strings.EqualFold(name, strings.TrimSpace(listed)) }
		if standing != Active && found != ShutDown && slices.ContainsFunc(names, isPerson) {
			found = standing
		}
	}
	return found
}
