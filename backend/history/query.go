package history

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"sayso/backend/policy"
)

// DefaultLimit is the size of a page where a query names none.
const DefaultLimit = 100

// Query picks records. Its zero value picks all.
type Query struct {
	// Search holds words that must all be in what is shown of a record, in any case.
	Search string `json:"search,omitempty"`
	// Decision Ask picks every call that asked, however it ended, but not those that the checker allowed.
	Decision   policy.Decision `json:"decision,omitzero"`
	By         policy.Decider  `json:"by,omitempty"`
	Agent      string          `json:"agent,omitempty"`
	Repository string          `json:"repository,omitempty"`
	Kind       policy.Kind     `json:"kind,omitempty"`
	Rule       string          `json:"rule,omitempty"`
	// Blocked picks the calls that were refused without asking.
	Blocked bool `json:"blocked,omitempty"`
	// Since is the first moment that counts, and Until the first that does not.
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
	// After and Before bound Seq. To turn the page, set Before to the page's Next.
	After  uint64 `json:"after,omitempty"`
	Before uint64 `json:"before,omitempty"`
	Limit  int    `json:"limit,omitempty"`
}

// Page is a part of a query's records, the newest first.
type Page struct {
	Records []Record `json:"records"`
	// Next is zero on the last page.
	Next uint64 `json:"next"`
}

// Find returns a page of records.
func (h *History) Find(q Query) (Page, error) {
	limit := cmp.Or(max(q.Limit, 0), DefaultLimit)
	records, err := h.collect(q, limit+1, newestFirst)
	if len(records) > limit {
		return Page{records[:limit], records[limit-1].Seq}, err
	}
	return Page{Records: records}, err
}

// After returns at most limit of the records that follow a Seq, the oldest first.
func (h *History) After(seq uint64, limit int) ([]Record, error) {
	return h.collect(Query{After: seq}, limit, oldestFirst)
}

// Last returns the Seq of the newest record, or zero.
func (h *History) Last() (seq uint64, err error) {
	err = h.view(func(t *tables) error {
		seq = max(t.counter(nextKey), 1) - 1
		return nil
	})
	return seq, err
}

// Each visits the query's records, the newest first, and all of them where it has no Limit.
// The database is not held while visit runs.
func (h *History) Each(q Query, visit func(*Record) error) error {
	const pageSize = 2000
	for left := cmp.Or(q.Limit, math.MaxInt); left > 0; left -= pageSize {
		q.Limit = min(left, pageSize)
		page, err := h.Find(q)
		for i := 0; i < len(page.Records) && err == nil; i++ {
			err = visit(&page.Records[i])
		}
		if q.Before = page.Next; err != nil || page.Next == 0 {
			return err
		}
	}
	return nil
}

// Approvals returns the latest calls that the person allowed, in the inbox or
// in the agent's own prompt, the newest first. Each has its Ask.
func (h *History) Approvals(limit int) ([]Record, error) {
	page, err := h.Find(Query{Decision: policy.Allow, By: policy.ByPerson, Limit: limit})
	return slices.DeleteFunc(page.Records, func(r Record) bool { return r.Ask == nil }), err
}

type order bool

const (
	newestFirst order = true
	oldestFirst order = false
)

func (h *History) collect(q Query, limit int, direction order) ([]Record, error) {
	records := []Record{}
	err := h.view(func(t *tables) (err error) {
		records = records[:0]
		t.scan(newFilter(q), direction, func(seq uint64, r row) bool {
			var record Record
			if record, err = t.record(seq, r); err == nil {
				records = append(records, record)
			}
			return err == nil && len(records) < limit
		})
		return err
	})
	return records, err
}

// filter is a query in the terms of rows.
type filter struct {
	tags, words   [][]byte
	since, until  int64
	after, before uint64
}

func newFilter(q Query) *filter {
	f := &filter{until: math.MaxInt64, after: q.After, before: cmp.Or(q.Before, math.MaxUint64)}
	if !q.Since.IsZero() {
		f.since = nanos(q.Since)
	}
	if !q.Until.IsZero() {
		f.until = nanos(q.Until)
	}
	tag := func(wanted bool, letter, value string) {
		if wanted {
			f.tags = append(f.tags, []byte(tagMark+plain(letter+value)+tagMark))
		}
	}
	tag(q.Decision == policy.Ask, tagAsked, "")
	tag(q.Decision == policy.Allow || q.Decision == policy.Deny, tagDecision, q.Decision.String())
	tag(q.Blocked, tagBlocked, "")
	tag(q.By != "", tagBy, string(q.By))
	tag(q.Agent != "", tagAgent, q.Agent)
	tag(q.Repository != "", tagRepository, q.Repository)
	tag(q.Kind != "", tagKind, string(q.Kind))
	tag(q.Rule != "", tagRule, q.Rule)
	f.words = bytes.Fields([]byte(plain(strings.ToLower(q.Search))))
	// The longest word is likely the rarest, and so the quickest to rule out a row.
	slices.SortFunc(f.words, func(a, b []byte) int { return len(b) - len(a) })
	return f
}

// nanos is UnixNano, but for times beyond its range, which stop at its ends.
func nanos(t time.Time) int64 { return int64(t.Sub(time.Unix(0, 0))) }

func (f *filter) admits(s summary) bool {
	earliest, latest := s.times()
	absent := func(text []byte) bool { return !s.mayHold(text) }
	return latest >= f.since && earliest < f.until && !slices.ContainsFunc(f.words, absent) && !slices.ContainsFunc(f.tags, absent)
}

func (f *filter) picks(seq uint64, r row) bool {
	if seq <= f.after || seq >= f.before {
		return false
	}
	tags, words := r.split()
	if !holdsAll(tags, f.tags) || !holdsAll(words, f.words) {
		return false
	}
	nanos := r.nanos()
	return f.since <= nanos && nanos < f.until
}

func holdsAll(text []byte, parts [][]byte) bool {
	for _, part := range parts {
		if !bytes.Contains(text, part) {
			return false
		}
	}
	return true
}

// scan visits the rows that a filter picks, until visit returns false.
func (t *tables) scan(f *filter, direction order, visit func(seq uint64, r row) bool) {
	type picked struct {
		seq uint64
		row row
	}
	var rows []picked
	first, last := f.after/blockRows, (f.before-1)/blockRows
	cursor := t.summaries.Cursor()
	step := cursor.Next
	at, s := cursor.Seek(key(first))
	if direction == newestFirst {
		step = cursor.Prev
		if at, s = cursor.Seek(key(last)); at == nil {
			at, s = cursor.Last()
		}
	}
	for ; at != nil && first <= number(at) && number(at) <= last; at, s = step() {
		if !f.admits(s) {
			continue
		}
		rows = rows[:0]
		seq := number(at) * blockRows
		for line := range bytes.Lines(t.blocks.Get(at)) {
			if f.picks(seq, line) {
				rows = append(rows, picked{seq, line})
			}
			seq++
		}
		if direction == newestFirst {
			slices.Reverse(rows)
		}
		for _, p := range rows {
			if !visit(p.seq, p.row) {
				return
			}
		}
	}
}
