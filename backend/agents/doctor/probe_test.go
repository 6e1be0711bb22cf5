package doctor

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"sayso/backend/agents/setup"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/test/testkit"
)

// asSayso makes this test's program play the app, so that the hook sees Sayso as its parent.
const asSayso = "SAYSO_TEST_ASK"

func TestMain(m *testing.M) {
	if os.Getenv(asSayso) == "" {
		os.Exit(m.Run())
	}
	home, _ := os.UserHomeDir()
	decision, _ := Doctor{Machine: setup.ThisMachine(store.Home(home))}.TestAsk(context.Background())
	os.Exit(int(decision))
}

func TestTheTestAskWaitsUnderEveryPreset(t *testing.T) {
	m := testkit.New(t)
	m.StartDaemon()
	self, err := os.ReadFile(os.Args[0])
	testkit.Check(t, err)
	app := filepath.Join(t.TempDir(), "sayso-desktop")
	testkit.Check(t, os.WriteFile(app, self, 0o700))
	m.Env = append(m.Env, asSayso+"=1")
	for _, preset := range policy.Presets {
		m.SetRules(preset.Name)
		ask := m.Command(app)
		testkit.Check(t, ask.Start())
		m.Answer(inbox.Answer{IDs: []string{m.WaitForAsks(1).Groups[0].ID}, Decision: policy.Allow})
		if _ = ask.Wait(); policy.Decision(ask.ProcessState.ExitCode()) != policy.Allow {
			t.Errorf("%s: %v", preset.Name, ask.ProcessState)
		}
	}
}
