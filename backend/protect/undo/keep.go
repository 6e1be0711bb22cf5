package undo

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"time"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/display"
)

const (
	maxPaths = 10
	// spareShare is the part of the cap that one call may fill with temporary files, or with parts of what is too large.
	spareShare = 10
)

// Request is a call that is about to run.
type Request struct {
	Agent, Command string
	Actions        []*action.Action
	Workspace      *workspace.Workspace
	// Undecided is set where the call may yet be refused.
	Undecided bool
	// Accepted reports whether an action may run even if its files cannot be kept.
	Accepted func(*action.Action) bool
}

// Keep copies what the call would destroy, and returns the snapshot's ID, or ""
// where nothing is at stake. It fails, and keeps nothing, if the files of an
// action that is not accepted cannot be kept.
func (s *Store) Keep(request Request) (string, error) {
	p, err := s.plan(request)
	if err != nil || !slices.ContainsFunc(p.parts, part.hasFiles) {
		return "", err
	}
	now := time.Now()
	at := slot{id: fmt.Sprintf("%08x", rand.Uint32()), nanos: now.UnixNano(), bytes: p.bytes}
	snapshot := Snapshot{
		Version: version, ID: at.id, Time: now, Expires: now.Add(Life), Incomplete: p.incomplete,
		Agent: request.Agent, Repository: request.Workspace.Repository(), Command: request.Command,
	}
	if err := s.fill(at, &snapshot, p.parts); err != nil || snapshot.Files == 0 {
		s.remove(at)
		if i := slices.IndexFunc(p.parts, func(p part) bool { return p.required && p.hasFiles() }); err != nil && i >= 0 {
			return "", cannotKeep(p.parts[i].action, err)
		}
		return "", nil
	}
	// The copies are safe, whether or not older ones could be cleared away.
	_ = s.Prune()
	return at.id, nil
}

func cannotKeep(a *action.Action, cause error) error {
	return fmt.Errorf("it %s, which could not be undone: %w", a, cause)
}

// part is what will be kept for one action.
type part struct {
	loss
	action   *action.Action
	required bool
}

func (p part) hasFiles() bool {
	return slices.ContainsFunc(p.entries, func(e entry) bool { return !e.Mode.IsDir() })
}

type plan struct {
	parts      []part
	bytes      int64
	incomplete bool
}

func (s *Store) plan(request Request) (plan, error) {
	look := survey{
		workspace: request.Workspace, threats: Threats(request.Actions), stages: slices.ContainsFunc(request.Actions, stages),
		indexes: map[*workspace.Repo]*index{}, seen: map[string]bool{},
	}
	unlinks := !request.Undecided && onlyUnlinks(request.Actions)
	var p plan
	var spare []part
	for _, a := range look.threats {
		// Temporary files are seldom missed, and moved ones seldom collide.
		minor := request.Workspace.Place(a.Path).Has(action.InTemp) || movesListing(a)
		next := part{loss: look.lossOf(a), action: a, required: !minor && !a.Provenance.Has(action.Guessed) && !request.Accepted(a)}
		fits := p.bytes+next.bytes <= s.limit
		if !fits {
			next.fail(fmt.Errorf("%s is more than the %s that undo.max_megabytes lets Sayso keep", display.Bytes(p.bytes+next.bytes), display.Bytes(s.limit)))
		}
		if next.err != nil && next.required {
			return plan{}, cannotKeep(a, next.err)
		}
		for i := range next.entries {
			next.entries[i].unlinked = unlinks && !a.Provenance.Has(action.Uncertain) && (a.Tree == nil || !a.Tree.Partial)
		}
		p.incomplete = p.incomplete || next.err != nil
		if fits && !minor {
			p.parts, p.bytes = append(p.parts, next), p.bytes+next.bytes
		} else {
			spare = append(spare, next)
		}
	}
	if len(spare) > 0 {
		p.addSmallest(spare, min(s.limit/spareShare, s.limit-s.used()-p.bytes))
	}
	return p, nil
}

func (s *Store) used() (bytes int64) {
	slots, _ := s.slots()
	for _, at := range slots {
		bytes += at.bytes
	}
	return bytes
}

// addSmallest fills room with the smallest entries, and so pushes no older snapshot out.
func (p *plan) addSmallest(parts []part, room int64) {
	for _, next := range parts {
		slices.SortStableFunc(next.entries, func(a, b entry) int { return cmp.Compare(a.Size, b.Size) })
		for i, e := range next.entries {
			if e.Size > room {
				next.entries, p.incomplete = next.entries[:i], true
				break
			}
			room, p.bytes = room-e.Size, p.bytes+e.Size
		}
		p.parts = append(p.parts, next)
	}
}

// fill writes the summary last, since a folder without one is no snapshot.
func (s *Store) fill(at slot, snapshot *Snapshot, parts []part) error {
	if err := os.MkdirAll(s.path(at), 0o700); err != nil {
		return err
	}
	list := entryList{Version: version}
	for _, next := range parts {
		if len(snapshot.Paths) < maxPaths && next.hasFiles() {
			snapshot.Paths = append(snapshot.Paths, action.Show(next.action.Path))
		}
		for _, e := range next.entries {
			err := s.keepContent(at, &e, len(list.Entries))
			if err != nil && next.required {
				return err
			}
			if err != nil {
				snapshot.Incomplete = true
				continue
			}
			list.Entries, snapshot.Bytes = append(list.Entries, e), snapshot.Bytes+e.Size
			if !e.Mode.IsDir() {
				snapshot.Files++
			}
		}
	}
	if err := createJSON(s.path(at, entriesName), list); err != nil {
		return err
	}
	return createJSON(s.path(at, summaryName), snapshot)
}

func (s *Store) keepContent(at slot, e *entry, number int) error {
	if !e.Mode.IsRegular() {
		return nil
	}
	e.Content = strconv.Itoa(number)
	from, to := string(e.Path), s.path(at, e.Content)
	if e.unlinked && linkIfSealed(from, to) {
		return nil
	}
	return copyFile(from, to)
}

// copyFile makes a new, private file, which shares its blocks where the file system can.
func copyFile(from, to string) error {
	if clone(from, to) {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return create(to, func(file io.Writer) error {
		_, err := io.Copy(file, source)
		return err
	})
}

func createJSON(file string, value any) error {
	return create(file, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

const private fs.FileMode = 0o600

func create(name string, write func(io.Writer) error) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		_ = os.Remove(name)
		return err
	}
	return nil
}
