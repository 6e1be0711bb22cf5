package history

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"time"
)

// maxPeriods bounds a chart.
const maxPeriods = 10_000

// Counts sorts calls by what the person saw of them. A call that asked counts as asked,
// however it ended, unless the checker allowed it.
type Counts struct {
	Allowed int `json:"allowed"`
	Asked   int `json:"asked"`
	Denied  int `json:"denied"`
}

func (c *Counts) add(r row) {
	switch r.outcome() {
	case outcomeAllowed:
		c.Allowed++
	case outcomeAsked:
		c.Asked++
	case outcomeDenied:
		c.Denied++
	}
}

// Period is one bar of a chart.
type Period struct {
	Start time.Time `json:"start"`
	Counts
}

// Chart counts a query's records in periods of one length, from its Since to its Until or to now.
func (h *History) Chart(q Query, length time.Duration) ([]Period, error) {
	if q.Until.IsZero() {
		q.Until = time.Now()
	}
	span := q.Until.Sub(q.Since)
	if length <= 0 || span <= 0 || span/length >= maxPeriods || q.Since.Unix() < 0 {
		return nil, errors.New("a chart needs a start in the past, and at most 10,000 periods")
	}
	periods := make([]Period, (span-1)/length+1)
	for i := range periods {
		periods[i].Start = q.Since.Add(time.Duration(i) * length)
	}
	f := newFilter(q)
	return periods, h.view(func(t *tables) error {
		t.scan(f, oldestFirst, func(_ uint64, r row) bool {
			periods[min(int((r.nanos()-f.since)/int64(length)), len(periods)-1)].add(r)
			return true
		})
		return nil
	})
}

// RuleCounts is what one rule did.
type RuleCounts struct {
	ID string `json:"id"`
	Counts
}

// Interruptions counts the calls that the rule held up or refused.
func (r RuleCounts) Interruptions() int { return r.Asked + r.Denied }

// Rules counts a query's records by rule. The rules that interrupt most come first.
func (h *History) Rules(q Query) ([]RuleCounts, error) {
	counts := map[string]*Counts{}
	err := h.view(func(t *tables) error {
		t.scan(newFilter(q), oldestFirst, func(_ uint64, r row) bool {
			// The rules are a row's last tags.
			tags, _ := r.split()
			for end := len(tags) - 1; ; {
				start := bytes.LastIndexByte(tags[:end], tagMark[0]) + 1
				if tags[start] != tagRule[0] {
					return true
				}
				id := tags[start+1 : end]
				count := counts[string(id)]
				if count == nil {
					count = &Counts{}
					counts[string(id)] = count
				}
				count.add(r)
				end = start - 1
			}
		})
		return nil
	})
	rules := make([]RuleCounts, 0, len(counts))
	for id, count := range counts {
		rules = append(rules, RuleCounts{id, *count})
	}
	slices.SortFunc(rules, func(a, b RuleCounts) int {
		return cmp.Or(b.Interruptions()-a.Interruptions(), b.Allowed-a.Allowed, cmp.Compare(a.ID, b.ID))
	})
	return rules, err
}

// Hits returns how many calls each rule decided, by its id.
func (h *History) Hits() (map[string]int, error) {
	rules, err := h.Rules(Query{})
	hits := make(map[string]int, len(rules))
	for _, rule := range rules {
		hits[rule.ID] = rule.Allowed + rule.Interruptions()
	}
	return hits, err
}

// LastFired returns when each agent's hook last decided a call.
func (h *History) LastFired() (map[string]time.Time, error) {
	times := map[string]time.Time{}
	return times, h.view(func(t *tables) error {
		return t.agents.ForEach(func(agent, nanos []byte) error {
			times[string(agent)] = time.Unix(0, int64(number(nanos)))
			return nil
		})
	})
}
