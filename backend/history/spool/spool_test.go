package spool

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"sayso/backend/policy"
	"sayso/backend/store"
)

func TestTheHandBuiltLineHoldsEveryField(t *testing.T) {
	record := Record{
		ID: NewID(time.Now()), Time: time.Unix(1_800_000_000, 5).UTC(), Agent: "claude", Session: "s", Repository: "/r", Dir: "/r/d", Tool: "Bash",
		Kind: policy.KindBash, Shell: "powershell", Text: "echo \"é\\\"\n\t\x00\x1b[2J", Decision: policy.Deny, By: policy.ByPerson, Reason: "why", Mode: policy.ModeAuto,
		Rules: []string{"a", `"b"`}, Undo: "u1", Ask: &Ask{Needs: []policy.Need{{What: "x"}}, Words: "no", Check: &Check{Millis: 3}},
		Blocks: []policy.Block{{Rule: "a", Source: policy.FromUser, Saved: "s1", Kind: policy.KindRead, Match: "/x"}, {Kind: policy.KindBash}},
	}
	for field, value := range reflect.ValueOf(record).Fields() {
		if value.IsZero() && field.Name != "Seq" {
			t.Errorf("the test sets no %s", field.Name)
		}
	}
	var entry Entry
	if err := json.Unmarshal(record.Line(), &entry); err != nil || !reflect.DeepEqual(entry.Record, record) || entry.Version != Version {
		t.Errorf("%s\nreads as %+v, %v", record.Line(), entry, err)
	}
}

func TestNoTextOfARecordKeepsAToken(t *testing.T) {
	const text = "deploy --password hunter2"
	need := policy.Need{What: text, Reason: text, Scopes: []policy.Scope{{Key: text, Label: text}}, Suggested: &policy.Rule{Match: text}}
	record := Record{
		Text: text + strings.Repeat(" x", 1<<20), Reason: text, Blocks: []policy.Block{{Match: text}},
		Ask: &Ask{Needs: []policy.Need{need}, Words: text, Check: &Check{Reason: text}},
	}
	if line := string(record.Line()); strings.Contains(line, "hunter2") || len(line) > 2*maxText {
		t.Errorf("%.2000s", line)
	}
	if record.Ask.Needs[0].What != text {
		t.Error("the ask itself was changed")
	}
}

func TestASpoolThatIsNeverFoldedStaysBounded(t *testing.T) {
	home := store.Home(t.TempDir())
	for range maxSealed + 3 {
		if err := AppendRan(home, "first"); err != nil {
			t.Fatal(err)
		}
		os.Truncate(home.Path("spool", openName), maxFileSize+1)
		AppendRan(home, "last")
	}
	if files, _ := os.ReadDir(Dir(home)); len(files) != maxSealed {
		t.Errorf("the spool has %d files", len(files))
	}
}

func BenchmarkAppend(b *testing.B) {
	home := store.Home(b.TempDir())
	for b.Loop() {
		Append(home, &Record{Agent: "claude", Tool: "Bash", Text: "git status --short && npm test", Decision: policy.Allow, Rules: []string{"everyday"}})
	}
}
