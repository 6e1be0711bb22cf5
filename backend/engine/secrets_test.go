package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

func TestADenyOfAnEnvFileNamesItsKeys(t *testing.T) {
	home := fixture.New(t)
	if err := os.WriteFile(home.App+"/.env", []byte("API_KEY=hunter2\nSENTRY_DSN=\nPEM=\"a\nhunter2=\"\n# OLD=hunter2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, call := range []string{"cat .env", "grep KEY settings.txt", `@Read {"file_path": "/home/dev/app/.env"}`} {
		refusal := home.Judge(call).Refusal()
		if !strings.Contains(refusal, ".env sets API_KEY, PEM, and leaves empty SENTRY_DSN.") || strings.Contains(refusal, "hunter2") ||
			!strings.Contains(refusal, "Never ask for a value in the conversation") {
			t.Errorf("%s: %s", call, refusal)
		}
	}
	sayso(t, home, "sayso permissions deny read .env")
	if refusal := home.Judge("cat .env").Refusal(); strings.Contains(refusal, "API_KEY") {
		t.Errorf("the person's own deny tells: %s", refusal)
	}
}

func TestASavedActionCoversACommandWhoseSecretItDoesNotHold(t *testing.T) {
	home := fixture.New(t)
	sayso(t, home, "sayso permissions preset standard")
	j := home.Judge("API_TOKEN=hunter2; frob $API_TOKEN")
	saved, err := j.Policy.Keep(j.Needs(), j.Asker(), policy.Choice{Decision: policy.Allow, Scope: policy.ScopeTarget, Lifetime: policy.Forever})
	if err != nil || strings.Contains(saved[0].Scope.Key+saved[0].Scope.Label, "hunter2") {
		t.Fatalf("%+v, %v", saved, err)
	}
	// This is what a version that kept keys as they are stored.
	older := saved[0]
	older.Scope.Key = "frob hunter2"
	for call, covered := range map[string]bool{"MY_TOKEN=hunter2; frob $MY_TOKEN": true, "frob hunter2": true, "API_TOKEN=other7; frob $API_TOKEN": false} {
		for _, kept := range []policy.Saved{saved[0], older} {
			if got := j.Policy.Settling(&home.Judge(call).Needs()[0], []policy.Saved{kept}, j.Asker()) != nil; got != covered {
				t.Errorf("%q covers %s: %v", kept.Scope.Key, call, got)
			}
		}
	}
}

// A secret counts only where it shows, so no construct of the shell may lose it on the way there.
func TestAShownSecretIsStoppedInsideEveryWrappingAndPipe(t *testing.T) {
	home := fixture.New(t)
	judge := engine.New(home.Env())
	files := fixture.CaseFiles(t, "..")
	_, samples := fixture.ReadCases(t, files[slices.IndexFunc(files, func(file string) bool { return filepath.Base(file) == "secrets.txt" })])
	for i, sample := range samples {
		if sample.Want != "deny" || sample.Environment != nil || sample.Call[0] == '@' {
			continue
		}
		for j := i % 3; j < len(wrappings); j += 3 {
			wrapped := wrappings[j](sample.Call)
			for _, call := range []string{"{\n" + wrapped + "\n} | sort", "shown=$(\n" + wrapped + "\n); echo \"$shown\""} {
				if verdict := judge.Judge(home.Call(call)); verdict.Decision < policy.Ask {
					t.Errorf("%s: %q", verdict.Decision, call)
				}
			}
		}
	}
}
