package snapshot

import (
	"slices"
	"time"

	"sayso/backend/action"
)

// clockSlack is how far a file system's clock may lag behind the system's.
const clockSlack = int64(20 * time.Millisecond)

// gitData is the path under which changes to git's own data find their step.
const gitData = ".git"

// timeline decides which step a change belongs to. Its steps are the events that one scan reads, with an Outside
// step before and after each. That a change lands in the right one is a matter of evidence, but the changes to one
// path always stay in order, which is all that a rewind needs.
type timeline struct {
	tree  *Tree
	steps []*openStep
	// first is the earliest step that can still get a change: a scan that found nothing has settled those before it.
	first int
	// verified is when the last scan started. What it did not find has happened since.
	verified int64
	// latest is the step that has a path's last change.
	latest map[string]int
}

type openStep struct {
	Step
	// over is when the call is known to have been over, which a turn's end can tell where the agent does not.
	over    int64
	settled bool
}

func newTimeline(t *Tree, since int64) *timeline {
	l := &timeline{tree: t, verified: since, latest: map[string]int{}}
	l.addGap(since)
	return l
}

func (l *timeline) addGap(since int64) {
	l.steps = append(l.steps, &openStep{Step: Step{Event: Event{Kind: Outside, ID: NewID(), Time: since}}})
}

func (l *timeline) begin(e Event) *openStep {
	step := &openStep{Step: Step{Event: e}, over: e.Ended}
	l.steps = append(l.steps, step)
	l.addGap(e.Time)
	return step
}

// add takes in an event, and returns its step, or nil if it has none.
func (l *timeline) add(e Event) *openStep {
	switch {
	case e.Kind == scanned:
		for _, step := range l.steps {
			step.settled = step.settled || step.over != 0 && step.over <= e.Time
		}
		l.first, l.verified = len(l.steps)-1, e.Time
		return nil
	case e.Kind == Turn || e.Kind == TurnEnd:
		for _, step := range l.steps {
			if step.Session == e.Session && step.over == 0 {
				step.over = e.Time
			}
		}
		if e.Kind == TurnEnd {
			return nil
		}
	case e.Ended != 0:
		if i := slices.IndexFunc(l.steps, func(step *openStep) bool { return step.ID == e.ID }); i >= 0 {
			l.steps[i].Ended, l.steps[i].over = e.Ended, e.Ended
			return l.steps[i]
		}
	}
	return l.begin(e)
}

// owner returns the step that made a change at a relative path. When that was is zero if it is not known, as for a delete.
func (l *timeline) owner(path string, when int64) *openStep {
	// A file keeps its time when its folder is moved.
	if when < l.verified {
		when = 0
	}
	earliest := l.latest[path]
	absolute := Name(l.tree.Root + "/" + path)
	found := -1
	for i := len(l.steps) - 1; i >= earliest && found < 0; i-- {
		if l.steps[i].mayHaveChanged(absolute, when) {
			found = i
		}
	}
	if found < 0 {
		found = l.gapAt(when, max(earliest, l.first))
	}
	l.latest[path] = found
	step := l.steps[found]
	if step.Kind == Outside {
		step.Time = max(step.Time, when)
	}
	return step
}

// gapAt returns the Outside step in which a moment lies. They have the even numbers.
func (l *timeline) gapAt(when int64, earliest int) int {
	gap := earliest + earliest%2
	for gap+1 < len(l.steps) && l.steps[gap+1].Time < when {
		gap += 2
	}
	return gap
}

func (s *openStep) mayHaveChanged(file Name, when int64) bool {
	if s.Kind != Call && s.Kind != Undo || s.settled {
		return false
	}
	if when != 0 && (when < s.Time-clockSlack || s.over != 0 && when > s.over) {
		return false
	}
	return !s.Bounded || slices.ContainsFunc(s.Paths, func(named Name) bool { return action.Within(string(file), string(named)) })
}

// change notes that a path went from one version to another.
func (l *timeline) change(before Version, after File) {
	step := l.owner(after.Path, after.changed)
	step.Changes = append(step.Changes, Change{Path: Name(after.Path), Before: before, After: after.Version})
}

// finished returns the steps that are worth keeping, each with what was checked out before it.
func (l *timeline) finished(git, latest GitState) (steps []Step) {
	for i, step := range l.steps {
		if i > l.latest[gitData] {
			git = latest
		}
		if !step.IsEmpty() || step.Kind == Turn || step.Destroys {
			step.Head, step.Branch = git.Head, git.Branch
			steps = append(steps, step.Step)
		}
	}
	return steps
}

// awaited returns the last event if it is a call that has yet to do anything, as while the agent's own prompt is open.
func (l *timeline) awaited() *Event {
	if len(l.steps) == 1 {
		return nil
	}
	step := l.steps[len(l.steps)-2]
	if step.Kind == Turn || step.over != 0 || !step.IsEmpty() || time.Since(time.Unix(0, step.Time)) > 24*time.Hour {
		return nil
	}
	return &step.Event
}
