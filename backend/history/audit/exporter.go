package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"sayso/backend/history"
	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/backend/text/mask"
)

const (
	batchSize = 100
	// A collector that fails is tried again after firstRetry, and then at twice the wait, up to lastRetry.
	firstRetry = time.Second
	lastRetry  = time.Minute
)

// Exporter sends the history to the collectors. The daemon has the only one, which serves one goroutine.
type Exporter struct {
	home    store.Home
	history *history.History
	outages map[string]outage
}

type outage struct {
	wait  time.Duration
	retry time.Time
}

// NewExporter returns an exporter. It touches no file.
func NewExporter(home store.Home, h *history.History) *Exporter {
	return &Exporter{home: home, history: h, outages: map[string]outage{}}
}

// Flush sends each collector what it lacks. It returns how soon to call it
// again, which is zero if nothing waits, and what keeps decisions from going out.
func (e *Exporter) Flush(ctx context.Context, binding org.Binding) (again time.Duration, err error) {
	collectors, incomplete := wanted(e.home, binding)
	current, err := readState(e.home)
	if err != nil {
		return 0, fmt.Errorf("%w; mend the file, or delete it to send again from when the collector was named", err)
	}
	var problems []error
	if incomplete == nil {
		problems = append(problems, e.forgetOthers(current, collectors))
	}
	for _, c := range collectors {
		if !time.Now().Before(e.outages[c.Endpoint].retry) {
			problems = append(problems, e.attempt(ctx, current, c))
		}
		if down, found := e.outages[c.Endpoint]; found {
			wait := max(time.Until(down.retry), time.Millisecond)
			again = min(cmp.Or(again, wait), wait)
			problems = append(problems, errors.New(current.Cursors[c.Endpoint].Problem))
		}
	}
	return again, errors.Join(problems...)
}

// forgetOthers drops the cursors of collectors that are no longer named, so
// that one that is named again gets nothing from the time between.
func (e *Exporter) forgetOthers(current state, collectors []Collector) error {
	before := len(current.Cursors)
	maps.DeleteFunc(current.Cursors, func(endpoint string, _ cursor) bool {
		return !slices.ContainsFunc(collectors, func(c Collector) bool { return c.Endpoint == endpoint })
	})
	if len(current.Cursors) == before {
		return nil
	}
	return e.write(current)
}

// attempt records how a delivery went. It fails only if it cannot.
func (e *Exporter) attempt(ctx context.Context, current state, c Collector) error {
	before := current.Cursors[c.Endpoint]
	at, err := e.deliver(ctx, c, before)
	at.Problem = ""
	if err == nil {
		delete(e.outages, c.Endpoint)
	} else if ctx.Err() == nil {
		wait := min(max(2*e.outages[c.Endpoint].wait, firstRetry), lastRetry)
		e.outages[c.Endpoint] = outage{wait, time.Now().Add(wait)}
		at.Problem = mask.Text(fmt.Sprintf("decisions wait for the collector at %s: %v", c.Endpoint, err))
	}
	if at == before {
		return nil
	}
	current.Cursors[c.Endpoint] = at
	return e.write(current)
}

// deliver sends what follows a cursor, and returns how far it got.
func (e *Exporter) deliver(ctx context.Context, c Collector, at cursor) (cursor, error) {
	if at.Since.IsZero() || c.joined && !at.Since.Equal(c.since) {
		earlier, err := e.history.Find(history.Query{Until: c.since, Limit: 1})
		if err != nil {
			return at, err
		}
		at = cursor{Since: c.since}
		if len(earlier.Records) > 0 {
			at.Seq = earlier.Records[0].Seq
		}
	}
	records, err := e.history.After(at.Seq, batchSize)
	if err != nil || len(records) == 0 {
		return at, err
	}
	sender, err := newSender(ctx, e.home, c)
	if err != nil {
		return at, err
	}
	defer sender.close(ctx)
	for len(records) > 0 && err == nil {
		if err := sender.send(ctx, records); err != nil {
			return at, err
		}
		at.Seq, at.Delivered = records[len(records)-1].Seq, time.Now()
		records, err = e.history.After(at.Seq, batchSize)
	}
	return at, err
}

func (e *Exporter) write(current state) error {
	return store.WriteJSON(e.home.Path(stateName), current, 0o600)
}
