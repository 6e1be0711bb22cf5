package history_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/test/testkit"
)

func newHistory(t testing.TB) (store.Home, *history.History) {
	home := store.Home(t.TempDir())
	return home, history.New(home)
}

func add(t *testing.T, home store.Home, text string) {
	t.Helper()
	testkit.Check(t, spool.Append(home, &history.Record{Agent: "claude", Text: text, Decision: policy.Allow, By: policy.ByRules}))
}

func all(t *testing.T, h *history.History, q history.Query) (records []history.Record) {
	t.Helper()
	testkit.Check(t, h.Each(q, func(r *history.Record) error {
		records = append(records, *r)
		return nil
	}))
	return records
}

func writeSpool(t *testing.T, home store.Home, lines []byte) {
	t.Helper()
	testkit.Check(t, store.WriteFile(home.Path("spool", "open.jsonl"), lines, 0o600))
}

func checkSample(t *testing.T, h *history.History) {
	t.Helper()
	records := all(t, h, history.Query{})
	if len(records) != 2 || records[1].Blocks[0].Rule != "force-push" {
		t.Fatalf("%+v", records)
	}
	if approvals, _ := h.Approvals(10); len(approvals) != 1 || !approvals[0].Ask.AtPrompt || approvals[0].Ask.Needs[0].What != "runs make deploy" {
		t.Errorf("approvals: %+v", approvals)
	}
	if found := all(t, h, history.Query{Search: "FORCE git denied", Rule: "force-push"}); len(found) != 1 {
		t.Errorf("found %+v", found)
	}
}

func TestASpoolOfVersion1FoldsOnceHoweverOftenItComes(t *testing.T) {
	home, h := newHistory(t)
	sample, _ := os.ReadFile("testdata/spool-v1.jsonl")
	for range 2 {
		writeSpool(t, home, slices.Concat(sample[:100], sample, []byte("\x00\x00\n{}\n"), sample[:200]))
		checkSample(t, h)
	}
}

func TestADatabaseOfVersion1IsRead(t *testing.T) {
	home, h := newHistory(t)
	packed, _ := os.ReadFile("testdata/history-v1.db.gz")
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	testkit.Check(t, err)
	sample, _ := io.ReadAll(unpacker)
	testkit.Check(t, store.WriteFile(home.Path("history.db"), sample, 0o600))
	checkSample(t, h)
}

func TestANewerSpoolIsKeptAndNamed(t *testing.T) {
	home, h := newHistory(t)
	writeSpool(t, home, []byte(`{"v":2,"time":17}`+"\n"))
	if notices := h.Notices(); len(notices) != 1 || !strings.Contains(notices[0], "upgrade Sayso") || spool.IsEmpty(home) {
		t.Errorf("notices: %q", notices)
	}
}

func TestQueriesAgreeWithAPlainFilter(t *testing.T) {
	home, h := newHistory(t)
	testkit.SeedHistory(t, home, 3000)
	records := all(t, h, history.Query{})
	if len(records) != 3000 {
		t.Fatalf("there are %d records", len(records))
	}
	random := rand.New(rand.NewPCG(3, 4))
	maybe := func(value string) string { return []string{value, "", ""}[random.IntN(3)] }
	for range 60 {
		model := records[random.IntN(len(records))]
		word := strings.Fields(model.Text)[random.IntN(2)]
		q := history.Query{
			Search: maybe(strings.ToUpper(word[random.IntN(len(word)):])), Agent: maybe(model.Agent), Repository: maybe(model.Repository),
			Rule: maybe(model.Rules[0]), Decision: policy.Decision(random.IntN(4)), Limit: 1 + random.IntN(300),
			Since: model.Time.Add(-time.Duration(random.IntN(200)) * time.Hour), Until: model.Time.Add(time.Duration(random.IntN(200)) * time.Hour),
		}
		var want, got []string
		for _, r := range records {
			words := strings.ToUpper(history.SearchText(&r))
			if strings.Contains(words, q.Search) && (q.Agent == "" || q.Agent == r.Agent) && (q.Repository == "" || q.Repository == r.Repository) &&
				(q.Rule == "" || q.Rule == r.Rules[0]) && !r.Time.Before(q.Since) && r.Time.Before(q.Until) &&
				(q.Decision == policy.NoOpinion || q.Decision == r.Decision || q.Decision == policy.Ask && r.Ask != nil) {
				want = append(want, r.ID)
			}
		}
		for more := true; more; {
			page, err := h.Find(q)
			testkit.Check(t, err)
			for _, r := range page.Records {
				got = append(got, r.ID)
			}
			q.Before, more = page.Next, page.Next != 0
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%+v found %d records, and not %d", q, len(got), len(want))
		}
	}
}

func TestFiguresAddUp(t *testing.T) {
	home, h := newHistory(t)
	testkit.SeedHistory(t, home, 2000)
	asked, denied := all(t, h, history.Query{Decision: policy.Ask}), all(t, h, history.Query{Blocked: true})
	periods, err := h.Chart(history.Query{Since: time.Now().Add(-31 * 24 * time.Hour)}, 24*time.Hour)
	testkit.Check(t, err)
	var sum history.Counts
	for _, p := range periods {
		sum = history.Counts{Allowed: sum.Allowed + p.Allowed, Asked: sum.Asked + p.Asked, Denied: sum.Denied + p.Denied}
	}
	if want := (history.Counts{Allowed: 2000 - len(asked) - len(denied), Asked: len(asked), Denied: len(denied)}); sum != want || periods[15].Allowed > 70 {
		t.Errorf("the chart has %+v, and not %+v: %+v", sum, want, periods)
	}
	rules, _ := h.Rules(history.Query{})
	hits, _ := h.Hits()
	if rules[0].ID != "push-default" || rules[0].Asked != len(asked) || hits["force-push"] != len(denied) {
		t.Errorf("rules: %+v; hits: %v", rules, hits)
	}
	fired, _ := h.LastFired()
	if latest := all(t, h, history.Query{Agent: "codex", Limit: 1}); !fired["codex"].Equal(latest[0].Time) {
		t.Errorf("last fired: %v", fired)
	}
}

func TestWhatTheCheckerAllowedIsNoAsk(t *testing.T) {
	home, h := newHistory(t)
	for _, by := range []policy.Decider{policy.ByChecker, policy.ByPerson} {
		ask := &spool.Ask{Check: &spool.Check{Allowed: by == policy.ByChecker}}
		testkit.Check(t, spool.Append(home, &history.Record{Text: "frob", Decision: policy.Allow, By: by, Ask: ask}))
	}
	periods, err := h.Chart(history.Query{Since: time.Now().Add(-time.Hour)}, 24*time.Hour)
	testkit.Check(t, err)
	asked := all(t, h, history.Query{Decision: policy.Ask})
	if periods[0].Counts != (history.Counts{Allowed: 1, Asked: 1}) || len(asked) != 1 || asked[0].By != policy.ByPerson {
		t.Errorf("the chart has %+v, and the asks are %+v", periods, asked)
	}
}

func TestEveryWordOfARowFindsIt(t *testing.T) {
	home, h := newHistory(t)
	record := history.Record{
		Agent: "gemini", Dir: "/src/shop/api", Tool: "shell", Text: "frob", Decision: policy.Deny, By: policy.BySupervisor, Rules: []string{"my-rule"}, Undo: "u17",
		Ask: &spool.Ask{Supervisor: "reviewer", Words: "Later.", Check: &spool.Check{Reason: "It ships.", Model: "tiny"}},
	}
	testkit.Check(t, spool.Append(home, &record))
	add(t, home, "another")
	for word := range strings.FieldsSeq(history.Why(&record) + " api deny Denied supervisor tiny Gemini CLI") {
		if found := all(t, h, history.Query{Search: word}); !slices.ContainsFunc(found, func(r history.Record) bool { return r.Text == "frob" }) {
			t.Errorf("%q does not find the record", word)
		}
	}
}

func TestNoLineIsLostBetweenWritersAndFolds(t *testing.T) {
	home, h := newHistory(t)
	var writers sync.WaitGroup
	for w := range 8 {
		writers.Go(func() {
			for i := range 400 {
				if add(t, home, fmt.Sprint(w, i)); i%100 == 10*w {
					h.Fold()
				}
			}
		})
	}
	writers.Wait()
	var seen []uint64
	for cursor, more := uint64(0), true; more; {
		batch, err := h.After(cursor, 500)
		testkit.Check(t, err)
		for _, r := range batch {
			seen, cursor = append(seen, r.Seq), r.Seq
		}
		more = len(batch) > 0
	}
	if last, _ := h.Last(); len(seen) != 8*400 || !slices.IsSorted(seen) || last != seen[len(seen)-1] {
		t.Errorf("there are %d records", len(seen))
	}
}

func TestTheOldestRecordsGoFirst(t *testing.T) {
	for name, limits := range map[string][2]uint64{"by count": {300, 1 << 30}, "by size": {1 << 30, 100_000}} {
		home, h := newHistory(t)
		h.SetLimits(limits[0], limits[1])
		for i := range 3000 {
			if add(t, home, fmt.Sprint("call ", i)); i%250 == 0 {
				h.Fold()
			}
		}
		if records := all(t, h, history.Query{}); len(records) < 300 || len(records) > 600 || records[0].Text != "call 2999" {
			t.Errorf("%s: %d records are left", name, len(records))
		}
	}
}

func TestADamagedDatabaseIsSetAside(t *testing.T) {
	page := os.Getpagesize()
	for name, damage := range map[string]func([]byte) []byte{
		"no database": func([]byte) []byte { return []byte("text") },
		"zeroed":      func(data []byte) []byte { return make([]byte, len(data)) },
		"cut short":   func(data []byte) []byte { return data[:4*page] },
		"scrambled": func(data []byte) []byte {
			rand.NewChaCha8([32]byte{}).Read(data[2*page:])
			return data
		},
	} {
		for _, spooled := range []int{0, 1} {
			home, h := newHistory(t)
			testkit.SeedHistory(t, home, 300)
			before, _ := h.Last()
			data, _ := os.ReadFile(home.Path("history.db"))
			data = damage(data)
			os.WriteFile(home.Path("history.db"), data, 0o600)
			for range spooled {
				add(t, home, "waiting")
			}
			found, notices := all(t, h, history.Query{}), h.Notices()
			aside, _ := filepath.Glob(home.Path("history.db.damaged-*"))
			if len(found) != spooled || len(aside) != 1 || len(notices) != 1 || !strings.Contains(notices[0], aside[0]) {
				t.Fatalf("%s: %d records; %q; %q", name, len(found), aside, notices)
			}
			if kept, _ := os.ReadFile(aside[0]); !bytes.Equal(kept, data) {
				t.Errorf("%s: the damaged file was changed", name)
			}
			add(t, home, "later")
			if later, _ := h.After(before, 10); len(later) != spooled+1 {
				t.Errorf("%s: %d records follow the old database's", name, len(later))
			}
		}
	}
}

func TestASpreadsheetReadsEveryCellAsText(t *testing.T) {
	home, h := newHistory(t)
	cells := map[string]string{
		`=HYPERLINK("x")`: `'=HYPERLINK("x")`, "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=1": "' =1", "\r=1": "‹U+000D›=1",
		"a;=1": "a;'=1", "a\n=1": "a ⏎ =1", `echo "a", b`: `echo "a", b`,
	}
	var want []string
	for text, cell := range cells {
		add(t, home, text)
		want = append([]string{cell}, want...)
	}
	var exported bytes.Buffer
	testkit.Check(t, h.WriteCSV(&exported, history.Query{}))
	rows, err := csv.NewReader(&exported).ReadAll()
	testkit.Check(t, err)
	for i, row := range rows[1:] {
		if got := row[slices.Index(rows[0], "text")]; got != want[i] || len(rows) != len(want)+1 {
			t.Errorf("got %q, want %q", got, want[i])
		}
	}
}

func BenchmarkMillionRecords(b *testing.B) {
	home, h := newHistory(b)
	testkit.SeedHistory(b, home, 1_000_000)
	run := func(name string, query func() (any, error)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := query()
				testkit.Check(b, err)
			}
		})
	}
	find := func(name string, q history.Query) { run(name, func() (any, error) { return h.Find(q) }) }
	find("first page", history.Query{})
	find("common word", history.Query{Search: "invoice"})
	find("oldest record", history.Query{Search: "terraform"})
	// Every block holds both words, and no record does, so nothing can be skipped.
	find("worst search", history.Query{Search: "handle verbose"})
	find("filters", history.Query{Decision: policy.Deny, Agent: "codex", Repository: "/home/dev/docs"})
	run("chart", func() (any, error) {
		return h.Chart(history.Query{Since: time.Now().AddDate(0, 0, -31)}, 24*time.Hour)
	})
	run("hits", func() (any, error) { return h.Hits() })
	run("approvals", func() (any, error) { return h.Approvals(2000) })
}
