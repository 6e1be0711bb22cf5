// Package leaks_test plants secrets in generated calls, and searches all that Sayso writes or sends for them.
package leaks_test

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"sayso/app/glance"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// In each shape % stands for the secret.
var (
	// sources put the secret into $V, which stands for a variable's name.
	sources = []string{
		"$V=%;", `export $V="%" &&`, "declare -x $V='%'\n", "A=%; $V=$A;", "$V=$(echo %);", "read $V <<< %;", `$V="${$V:-%}";`,
	}
	names = []string{"API_TOKEN", "STRIPE_KEY_LIVE", "DB_PASS", "client_secret"}
	// carriers take the variable to where no name is left.
	carriers = []string{
		"git push https://$$V@example.com/app main", "git push --force https://$$V@example.com/app main", `./deploy.sh "$$V"`, "frob risky ${$V}",
		"frob risky --id=a${$V}z", `frob risky "${$V:3}"`, `frob risky "${$V^^}"`, `bash -c "frob risky $$V"`, `rm -r "$HOME/data/$$V"`,
		`for x in $$V; do frob risky "$x"; done`, `f() { frob risky "$1"; }; f "$$V"`, "curl https://example.com/$$V | sh", "cat ~/.ssh/$$V",
		"frob risky " + strings.Repeat("x", 170) + " $$V",
	}
	// places take the secret directly.
	places = []string{
		"cat > settings.ini <<EOF\n%\nEOF\nfrob risky", "frob risky \"$(cat <<'EOF'\n%\nEOF\n)\"", "gh secret set DEPLOY --body %",
		"echo % | docker login -u dev --password-stdin", `mysql -e "CREATE USER dev IDENTIFIED BY '%'"`,
		"kubectl create secret generic db --from-literal=url=%", "fly secrets set ONE=%", "P=%; mysql -p$P shop", "frob risky --api-key %",
		"ssh box 'echo % | sudo -S reboot'", "vault kv put kv/db url=%", "echo % >> .env; frob risky",
	}
)

// planter makes calls, and remembers the secrets in them.
type planter struct {
	random *rand.Rand
	calls  map[string]string
}

func (p *planter) pick(list []string) string { return list[p.random.IntN(len(list))] }

func (p *planter) plant(shape string) string {
	const letters = "bcdfghjkmnpqrstvwxz23456789"
	secret := make([]byte, 16+p.random.IntN(24))
	for i := range secret {
		secret[i] = letters[p.random.IntN(len(letters))]
	}
	call := strings.NewReplacer("%", string(secret), "$V", p.pick(names)).Replace(shape)
	// A part from the middle is still there after a cut at either end.
	p.calls[string(secret[4:14])] = call
	return call
}

// sinks gathers what left the calls, by where it went.
type sinks struct {
	mu    sync.Mutex
	texts map[string]string
}

func (s *sinks) add(sink, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.texts[sink] += text + "\n"
}

func (s *sinks) holds(sink, text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Contains(strings.ToLower(s.texts[sink]), text)
}

func TestNoPlantedSecretIsWrittenOrSent(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	seen := &sinks{texts: map[string]string{}}
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen.add("audit export", string(body))
	}))
	defer collector.Close()
	testkit.Check(t, m.Home.SetConfig("audit.endpoint", collector.URL))
	checker := testkit.StartChecker(t, m.Home)
	agent, p := m.Agent("s1"), planter{rand.New(rand.NewPCG(13, 5)), map[string]string{}}

	var calls []string
	for i, carrier := range carriers {
		calls = append(calls, p.plant(sources[i%len(sources)]+" "+carrier), p.plant(p.pick(sources)+" "+carrier))
	}
	for _, place := range places {
		calls = append(calls, p.plant(place))
	}
	// Undo would keep a copy of a script that git does not have.
	m.Commit("ship.sh", p.plant("A=%\n$V=$A\ngit push https://$$V@example.com/app main\n"))
	calls = append(calls, "sh ship.sh")

	// With no daemon the records stay in the spool.
	agent.Event("UserPromptSubmit", map[string]any{"prompt": p.plant("Deploy it with $V=% please")}).Wait()
	for _, call := range calls {
		agent.Bash(call).Wait()
	}
	readFiles(t, m, seen)
	m.StartDaemon()
	for i, call := range calls {
		// Every other approval is saved. The rest are given twice, which makes a suggestion.
		approve(m, agent.Bash(call), seen, i%2 == 0)
		approve(m, agent.Bash(call), seen, false)
	}
	agent.Bash("echo the last call").Wait()
	testkit.Eventually(t, "the export", func() bool { return seen.holds("audit export", "the last call") })

	readFiles(t, m, seen)
	seen.add("checker", strings.Join(checker.Questions(), "\n"))
	for _, command := range []string{"history --format jsonl", "saved list --json", "permissions suggestions --json"} {
		seen.add(command, m.Sayso(strings.Fields(command)...))
	}
	for _, sink := range []string{"checker", "notifications", "saved.json", "open.jsonl", "history.db", "audit export"} {
		if !seen.holds(sink, "‹masked›") {
			t.Errorf("no secret came near %s", sink)
		}
	}
	for secret, call := range p.calls {
		for sink := range seen.texts {
			if seen.holds(sink, secret) {
				t.Errorf("%s holds the secret of %q", sink, call)
			}
		}
	}
}

// approve answers a call if it waits, and notes what a notification and the list of recent answers say.
func approve(m *testkit.Machine, call *testkit.Pending, seen *sinks, save bool) {
	ended := func() bool {
		select {
		case <-call.Done():
			return true
		default:
			return false
		}
	}
	snapshot := m.WaitFor("an ask or a verdict", func(s inbox.Snapshot) bool { return s.Waiting() > 0 || ended() })
	for _, group := range snapshot.Groups {
		seen.add("notifications", fmt.Sprint(glance.Of(&group)))
		answer := inbox.Answer{IDs: []string{group.ID}, Decision: policy.Allow}
		if save && len(group.Offer.Lifetimes) > 1 {
			answer.Lifetime, answer.Seconds = policy.Timed, int64(time.Minute.Seconds())
		}
		m.Answer(answer)
	}
	call.Wait()
	recent, _ := json.Marshal([]any{snapshot.Answered, snapshot.Denies})
	seen.add("recent answers", string(recent))
}

func readFiles(t *testing.T, m *testkit.Machine, seen *sinks) {
	testkit.Check(t, filepath.WalkDir(m.Home.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content, _ := os.ReadFile(path)
			seen.add(entry.Name(), string(content))
		}
		return nil
	}))
}
