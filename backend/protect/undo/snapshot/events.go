package snapshot

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Kind says what an event or a step is.
type Kind string

// The kinds of event. The first three and Outside are also the kinds of step.
const (
	// Turn begins with the person's prompt.
	Turn Kind = "turn"
	// Call is a call that may write.
	Call Kind = "call"
	// Undo is a restore or a rewind.
	Undo Kind = "undo"
	// Outside stands for changes that no call accounts for, such as the person's own.
	Outside Kind = "outside"
	// TurnEnd says that no call of the session runs any more.
	TurnEnd Kind = "turn-end"
	// scanned says that nothing has changed but what its spool has. It spares a scan that found nothing writing the state.
	scanned Kind = "scanned"
)

// Event is what a hook notes. A call is noted before it runs, and again with Ended set where the agent reports that.
type Event struct {
	Kind Kind   `json:"kind"`
	ID   string `json:"id"`
	// Time and Ended are in nanoseconds since 1970.
	Time    int64  `json:"time"`
	Ended   int64  `json:"ended,omitempty"`
	Agent   string `json:"agent,omitempty"`
	Session string `json:"session,omitempty"`
	// Text is the start of the command or the prompt, with credentials masked. A file tool has none.
	Text string `json:"text,omitempty"`
	// Paths are the first few files that the call is known to write. They are absolute.
	Paths []Name `json:"paths,omitempty"`
	// Bounded is set for a call that changes nothing in the worktree but its Paths.
	Bounded bool `json:"bounded,omitempty"`
	// Destroys is set for a call that is known to delete or discard something.
	Destroys bool `json:"destroys,omitempty"`
	// Origin is the agent's own worktree. It is set for a call that reaches into others, each of which has an event too.
	Origin Name `json:"origin,omitempty"`
	// Missed says what the call destroys without a copy having been kept.
	Missed string `json:"missed,omitempty"`

	// Key is the same before and after a call.
	Key string `json:"-"`
	// Spool names the copies that the hook made.
	Spool string `json:"-"`
	// at is where the event's line starts.
	at mark
}

const eventsPrefix = "events-"

// eventsName names the file of a day, so that old events go without a lock.
func eventsName(at time.Time) string {
	return eventsPrefix + strconv.FormatInt(at.Unix()/(24*60*60), 10)
}

// Append notes an event. It reports whether enough has gathered for the store to be tidied.
func (t *Tree) Append(e *Event) (tidyDue bool, err error) {
	name := t.file(eventsName(time.Now()))
	file, err := openToAppend(name)
	// A scan may be a worker's, which must not bring back a home that was removed.
	if err != nil && e.Kind != scanned {
		if err = t.Create(); err == nil {
			file, err = openToAppend(name)
		}
	}
	if err != nil {
		return false, err
	}
	line := e.line()
	_, err = file.Write(line)
	size, _ := file.Seek(0, io.SeekCurrent)
	const between = 128 << 10
	before := size - int64(len(line))
	if before == 0 && e.Kind != scanned {
		// The record may have expired, and left its folder behind.
		err = errors.Join(err, t.Create())
	}
	return before/between != size/between || before == 0 && t.TidyOverdue(), errors.Join(err, file.Close())
}

// line quotes each field. It also starts with a line break, which ends a line that a full disk cut short.
func (e *Event) line() []byte {
	fields := []string{
		string(e.Kind), e.ID, e.Key, strconv.FormatInt(e.Time, 10), strconv.FormatInt(e.Ended, 10), e.Agent, e.Session, e.Text,
		strconv.FormatBool(e.Bounded), strconv.FormatBool(e.Destroys), e.Missed, e.Spool, string(e.Origin),
	}
	line := append(make([]byte, 0, 512), '\n')
	for _, field := range fields {
		line = append(strconv.AppendQuote(line, field), '\t')
	}
	for _, path := range e.Paths {
		line = append(strconv.AppendQuote(line, string(path)), '\t')
	}
	return append(line, '.', '\n')
}

func parseEvent(line string) (Event, bool) {
	const fixed = 13
	line, whole := strings.CutSuffix(line, "\t.\n")
	f := strings.Split(line, "\t")
	if !whole || len(f) < fixed {
		return Event{}, false
	}
	for i := range f {
		f[i], _ = strconv.Unquote(f[i])
	}
	e := Event{
		Kind: Kind(f[0]), ID: f[1], Key: f[2], Agent: f[5], Session: f[6], Text: f[7],
		Bounded: f[8] == "true", Destroys: f[9] == "true", Missed: f[10], Spool: f[11], Origin: Name(f[12]),
	}
	e.Time, _ = strconv.ParseInt(f[3], 10, 64)
	e.Ended, _ = strconv.ParseInt(f[4], 10, 64)
	for _, path := range f[fixed:] {
		e.Paths = append(e.Paths, Name(path))
	}
	return e, true
}

// recent is how much of a day's events holds the last few hundred.
const recent = 64 << 10

// recentPosition lies before each day's recent events.
func (t *Tree) recentPosition() (p position) {
	for _, name := range ReadNames(t.dir, maxFolder) {
		p = append(p, mark{name, max(0, Describe(t.file(name)).Size-recent)})
	}
	return p
}

// FindCall returns the latest of the recent events with a key.
func (t *Tree) FindCall(key string) (Event, bool) {
	now := time.Now()
	for _, day := range [...]time.Time{now, now.Add(-24 * time.Hour)} {
		name := t.file(eventsName(day))
		data := readFrom(name, max(0, Describe(name).Size-recent))
		if i := bytes.LastIndex(data, []byte("\t"+strconv.Quote(key)+"\t")); i >= 0 {
			line, _, _ := bytes.Cut(data[bytes.LastIndexByte(data[:i], '\n')+1:], []byte("\n"))
			return parseEvent(string(line) + "\n")
		}
	}
	return Event{}, false
}

// Names reports whether a call of today or yesterday was known to write a file.
func (t *Tree) Names(file string) bool {
	now, quoted := time.Now(), []byte("\t"+strconv.Quote(file)+"\t")
	return bytes.Contains(readFrom(t.file(eventsName(now)), 0), quoted) ||
		bytes.Contains(readFrom(t.file(eventsName(now.Add(-24*time.Hour))), 0), quoted)
}

func readFrom(name string, offset int64) []byte {
	size := Describe(name).Size
	if size <= offset {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data := make([]byte, size-offset)
	n, _ := file.ReadAt(data, offset)
	return data[:n]
}

// mark is a place in one day's events.
type mark struct {
	file   string
	offset int64
}

// position has a mark for each day.
type position []mark

func (e *encoder) position(p position) {
	e.count(len(p))
	for _, m := range p {
		e.text(m.file)
		e.number(m.offset)
	}
}

func (d *decoder) position() (p position) {
	for range d.count() {
		p = append(p, mark{d.text(), d.number()})
	}
	return p
}

func (p position) index(file string) int {
	return slices.IndexFunc(p, func(m mark) bool { return m.file == file })
}

// readEvents returns the events after a position, and the position after them.
func (t *Tree) readEvents(from position) (events []Event, end position) {
	entries, _ := os.ReadDir(t.dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), eventsPrefix) {
			continue
		}
		at := mark{file: entry.Name()}
		if i := from.index(at.file); i >= 0 {
			at = from[i]
		}
		data := readFrom(t.file(at.file), at.offset)
		for line := range strings.Lines(string(data[:bytes.LastIndexByte(data, '\n')+1])) {
			if event, ok := parseEvent(line); ok {
				event.at = at
				events = append(events, event)
			}
			at.offset += int64(len(line))
		}
		end = append(end, at)
	}
	return events, end
}

// HasOpenCall reports whether a call has given no word of its end since a session, or with "" any, last had a scan
// brought up to date. Some agents never give that word, and none does after an interrupt.
func (t *Tree) HasOpenCall(session string) bool {
	events, _ := t.readEvents(t.recentPosition())
	ended := map[string]bool{}
	for _, e := range slices.Backward(events) {
		switch {
		case e.Ended != 0:
			ended[e.ID] = true
		case e.Kind == Call && !ended[e.ID]:
			return true
		case e.Kind != scanned && !e.Bounded && (session == "" || e.Session == session):
			return false
		}
	}
	return false
}

// HasNews reports whether there are events that the log does not have yet.
func (t *Tree) HasNews() bool {
	events, _ := t.readEvents(t.readPosition())
	return t.IsDue() || slices.ContainsFunc(events, func(e Event) bool { return e.Kind != scanned || e.Spool != "" }) || t.HasOpenCall("")
}

// Activity grows with the events and the log.
func (t *Tree) Activity() int64 {
	return Describe(t.file(eventsName(time.Now()))).Size + Describe(t.file("log")).Size
}

// A scan that is due is marked by one file until it starts, and by another until it has ended.
const (
	dueName   = "due"
	doingName = "doing"
)

// MarkDue notes that the worktree may hold work that no scan has seen.
func (t *Tree) MarkDue() error { return os.WriteFile(t.file(dueName), nil, 0o600) }

// IsDue reports whether a scan that was marked as due has yet to end.
func (t *Tree) IsDue() bool { return exists(t.file(dueName)) || exists(t.file(doingName)) }
