package spool

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// The limits on what one record keeps.
const (
	maxText  = 4 << 10
	MaxParts = 16
)

// IDSize is the length of a record's ID: its time in hexadecimal nanoseconds, then random digits.
const IDSize = 20

// Entry is one line of the spool: a record, or the news that a call ran or was rejected.
type Entry struct {
	Version int `json:"v"`
	Record
	// Ran is the CallKey of a call that ran.
	Ran string `json:"ran,omitempty"`
	// Rejected is the CallKey of a call to which the person said no in the agent's own prompt.
	Rejected string `json:"rejected,omitempty"`
}

// NewID returns an ID for a record of a time. IDs sort by time.
func NewID(at time.Time) string {
	var id [IDSize / 2]byte
	binary.BigEndian.PutUint64(id[:], uint64(at.UnixNano()))
	binary.BigEndian.PutUint16(id[8:], uint16(rand.Uint32()))
	return hex.EncodeToString(id[:])
}

// line is an Entry as JSON. It is built by hand, since encoding/json would cost
// the hook more than all its judging.
type line []byte

// newLine starts with a line break, which parts it from a line that a crash or a full disk cut short.
func newLine(size int) line {
	return strconv.AppendInt(append(make(line, 0, size), "\n{\"v\":"...), Version, 10)
}

func (l line) end() []byte { return append(l, "}\n"...) }

// Line returns the record as the spool holds it: masked, and cut to a bounded size.
func (r *Record) Line() []byte {
	l := newLine(512).field("id", r.ID)
	l = append(r.Time.UTC().AppendFormat(append(l, `,"time":"`...), time.RFC3339Nano), '"')
	l = l.field("agent", r.Agent).field("session", cut(r.Session)).field("repository", cut(r.Repository)).field("dir", cut(r.Dir)).
		field("tool", cut(r.Tool)).field("kind", string(r.Kind)).field("text", keepCall(r.Text)).field("shell", string(r.Shell)).
		field("decision", r.Decision.String()).field("by", string(r.By)).field("reason", keep(r.Reason)).
		field("mode", string(r.Mode)).field("undo", r.Undo)
	if len(r.Rules) > 0 {
		l = append(l, `,"rules":[`...)
		for _, rule := range r.Rules {
			l = append(l.text(rule), ',')
		}
		l[len(l)-1] = ']'
	}
	if r.Ask != nil {
		l = l.value("ask", r.Ask.kept())
	}
	if len(r.Blocks) > 0 {
		l = l.blocks(r.Blocks[:min(len(r.Blocks), MaxParts)])
	}
	return l.end()
}

func (l line) blocks(blocks []policy.Block) line {
	l = append(l, `,"blocks":[`...)
	for _, block := range blocks {
		l = append(l, `{"kind":`...).text(string(block.Kind)).field("rule", block.Rule).field("source", string(block.Source)).field("saved", block.Saved)
		l = l.field("repository", block.Repository).field("call", block.Call)
		if isKept(block.Match) && isKept(block.Effect) {
			l = l.field("match", block.Match).field("effect", block.Effect)
		}
		l = append(l, "},"...)
	}
	l[len(l)-1] = ']'
	return l
}

func (l line) field(name, text string) line {
	if text == "" {
		return l
	}
	return append(append(append(l, `,"`...), name...), `":`...).text(text)
}

func (l line) value(name string, value any) line {
	encoded, _ := json.Marshal(value) // The types of a record always encode.
	return append(append(l, `,"`+name+`":`...), encoded...)
}

func (l line) text(text string) line {
	const digits = "0123456789abcdef"
	l = append(l, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			l = append(l, '\\', c)
		case c == '\n':
			l = append(l, `\n`...)
		case c < ' ':
			l = append(l, '\\', 'u', '0', '0', digits[c>>4], digits[c&0xf])
		default:
			l = append(l, c)
		}
	}
	return append(l, '"')
}

// kept is a copy of the ask with its texts masked.
func (a Ask) kept() Ask {
	a.Words, a.Needs = keep(a.Words), slices.Clone(a.Needs[:min(len(a.Needs), MaxParts)])
	for i := range a.Needs {
		need := &a.Needs[i]
		need.What, need.Reason = keep(need.What), keep(need.Reason)
		// A scope or rule that was masked would match nothing.
		need.Scopes = slices.DeleteFunc(slices.Clone(need.Scopes), func(scope policy.Scope) bool { return !isKept(scope.Key) })
		if need.Suggested != nil && !isKept(need.Suggested.Match) {
			need.Suggested = nil
		}
	}
	if a.Check != nil {
		check := *a.Check
		check.Reason = keep(check.Reason)
		a.Check = &check
	}
	return a
}

// keep masks more than it keeps, so that the cut cannot leave half a token unseen.
func keep(text string) string { return cut(mask.Text(text[:min(len(text), 2*maxText)])) }

// keepCall is keep for the text of a call.
func keepCall(text string) string { return cut(mask.Command(text[:min(len(text), 2*maxText)])) }

func isKept(text string) bool { return keep(text) == text }

func cut(text string) string { return display.Cut(text, maxText) }
