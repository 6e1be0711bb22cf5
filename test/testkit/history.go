package testkit

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// SeedHistory folds in made-up records of the last 30 days. The oldest alone says "terraform".
func SeedHistory(t testing.TB, home store.Home, count int) {
	t.Helper()
	const span, perFile = 30 * 24 * time.Hour, 50_000
	random, start := rand.New(rand.NewPCG(1, 2)), time.Now().Add(-span)
	var lines bytes.Buffer
	for i := range count {
		record := madeUpRecord(random)
		if i == 0 {
			record.Text = "terraform plan"
		}
		record.Time = start.Add(span / time.Duration(count) * time.Duration(i))
		record.ID = spool.NewID(record.Time)
		if lines.Write(record.Line()); (i+1)%perFile == 0 || i+1 == count {
			Check(t, os.MkdirAll(spool.Dir(home), 0o700))
			Check(t, os.WriteFile(filepath.Join(spool.Dir(home), "sealed-seed.jsonl"), lines.Bytes(), 0o600))
			Check(t, history.New(home).Fold())
			lines.Reset()
		}
	}
}

func madeUpRecord(random *rand.Rand) spool.Record {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	repository := "/home/dev/" + pick("shop", "billing", "docs", "mobile")
	file := fmt.Sprintf("%s/%s_%d.%s", pick("src", "internal/api", "web/components", "tests"), pick("cart", "invoice", "session", "router"), random.IntN(5000), pick("go", "ts", "py"))
	record := spool.Record{
		Agent: pick("claude", "codex", "gemini", "opencode"), Session: fmt.Sprintf("session-%d", random.IntN(1000)),
		Repository: repository, Dir: repository, Tool: "Bash", Kind: policy.KindBash,
		Decision: policy.Allow, By: policy.ByRules, Mode: policy.ModeRules, Rules: []string{pick("read-only", "everyday")},
		Text: fmt.Sprintf(pick(
			"grep -n 'func Handle' %s | head -40", "git diff HEAD~1 -- %s", "sed -n '120,180p' %s",
			"npm test -- %s --reporter=verbose 2>&1 | tail -50 && git status --short && git log --oneline -5",
		), file),
	}
	switch random.IntN(100) {
	case 0:
		record.Text, record.Rules, record.Decision = "git push --force origin "+pick("main", "cart"), []string{"force-push"}, policy.Deny
		record.Reason = "It pushes by force: that can destroy commits on the remote."
	case 1, 2, 3:
		record.Text, record.Rules, record.By = "git push origin main", []string{"push-default"}, policy.ByPerson
		record.Reason = "It updates main on origin: that is the default branch."
		record.Ask = &spool.Ask{Needs: []policy.Need{}, WaitedMillis: random.Int64N(20_000), Lifetime: policy.Once}
	}
	return record
}
