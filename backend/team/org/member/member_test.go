package member_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/team/org"
	"sayso/backend/team/org/member"
	"sayso/backend/team/profile"
	"sayso/test/testkit"
)

const (
	token = "s3cret-bearer"
	docs  = "https://docs.example.com/guide"
)

// organization is an administrator's machine, and a host on loopback that serves the policy.
type organization struct {
	t      *testing.T
	admin  *testkit.Machine
	file   string
	source string
	key    string

	mu   sync.Mutex
	text string
	down bool
}

func newOrganization(t *testing.T, change func(*org.Policy)) *organization {
	t.Parallel()
	o := &organization{t: t, admin: testkit.New(t)}
	server := httptest.NewServer(o)
	t.Cleanup(server.Close)
	o.source = server.URL + "/policy.json"
	started := o.admin.Sayso("org", "init", "--name", "Acme", "--json")
	o.file, o.key = gjson.Get(started, "file").Str, gjson.Get(started, "policy.key").Str
	o.withToken(o.admin, "org", "token", o.source)
	o.publish(change)
	return o
}

func (o *organization) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.down:
		panic(http.ErrAbortHandler)
	case r.Header.Get("Authorization") != "Bearer "+token:
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method == http.MethodPut:
		body, _ := io.ReadAll(r.Body)
		o.text = string(body)
	default:
		io.WriteString(w, o.text)
	}
}

func (o *organization) serve(text string, down bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text, o.down = text, down
}

// publish edits, signs and publishes the file, and returns its text.
func (o *organization) publish(change func(*org.Policy)) string {
	text, err := os.ReadFile(o.file)
	testkit.Check(o.t, err)
	p, err := org.Parse(o.file, text)
	testkit.Check(o.t, err)
	change(p)
	text, _ = json.Marshal(p)
	o.admin.Write(o.file, string(text))
	o.admin.Sayso("org", "sign")
	o.admin.Sayso("org", "publish", o.source)
	text, _ = os.ReadFile(o.file)
	return string(text)
}

func (o *organization) withToken(m *testkit.Machine, args ...string) {
	command := m.Command("sayso", args...)
	command.Stdin = strings.NewReader(token + "\n")
	if output, err := command.CombinedOutput(); err != nil {
		o.t.Fatalf("%q: %s", args, output)
	}
}

// join returns a new member, whose fetches ask.
func (o *organization) join(name string) *testkit.Machine {
	m := testkit.New(o.t)
	m.SetRules("standard")
	o.withToken(m, "org", "join", o.source, "--key", o.key, "--member", name, "--with-token")
	return m
}

// saveAllow has the person allow fetches from the docs' host, through a running daemon.
func saveAllow(m *testkit.Machine, agent *testkit.Agent, answer inbox.Answer) {
	pending := agent.Fetch(docs)
	answer.IDs, answer.Decision = []string{m.WaitForAsks(1).Groups[0].ID}, policy.Allow
	m.Answer(answer)
	pending.Expect(policy.Allow)
	agent.Fetch(docs).Expect(policy.Allow)
}

// savedMember returns a member who has a saved allow and no daemon, so that an ask returns at once.
func (o *organization) savedMember(name string, answer inbox.Answer) (*testkit.Machine, *testkit.Agent) {
	m := o.join(name)
	daemon, agent := m.StartDaemon(), m.Agent("session")
	saveAllow(m, agent, answer)
	daemon.Stop()
	return m, agent
}

var forever = inbox.Answer{Lifetime: policy.Forever}

func TestTightenedPolicyReachesBothMembers(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) { p.RefreshSeconds = 1 })
	members := []*testkit.Machine{o.join("ada"), o.join("bo")}
	var agents []*testkit.Agent
	for _, m := range members {
		m.StartDaemon()
		agent := m.Agent("session")
		saveAllow(m, agent, forever)
		agent.Call("Read", map[string]any{"file_path": m.Repo + "/README.md"}).Expect(policy.Allow)
		agents = append(agents, agent)
	}

	o.publish(func(p *org.Policy) {
		p.Grants.Deny = []string{"read glob README.md"}
		p.Grants.AllowPersistent, p.Grants.MaxMinutes, p.Grants.Scopes = false, 30, []policy.ScopeName{policy.ScopeHost}
	})
	for i, m := range members {
		testkit.Eventually(t, "the daemon refreshes", func() bool { return !org.Load(m.Home).Grants().AllowPersistent })
		if reply := agents[i].Call("Read", map[string]any{"file_path": m.Repo + "/README.md"}).Expect(policy.Deny); !strings.Contains(reply.Reason, "the policy of Acme denies") {
			t.Errorf("the agent is told: %s", reply.Reason)
		}
		agents[i].Fetch(docs)
		group := m.WaitForAsks(1).Groups[0]
		if offer := group.Offer; slices.Contains(offer.Lifetimes, policy.Forever) || offer.MaxMinutes != 30 || len(offer.Scopes) != 1 {
			t.Errorf("the inbox offers %+v", offer)
		}
		if _, err := m.Client.Answer(t.Context(), inbox.Answer{IDs: []string{group.ID}, Decision: policy.Allow, Lifetime: policy.Forever}); err == nil {
			t.Error("an allow until revoked was taken")
		}
	}

	o.publish(func(p *org.Policy) { p.Grants = nil })
	members[0].WaitFor("the waiting ask offers only once", func(s inbox.Snapshot) bool {
		return len(s.Groups) == 1 && slices.Equal(s.Groups[0].Offer.Lifetimes, []policy.Lifetime{policy.Once})
	})
	o.serve("{}", false)
	members[1].WaitFor("the refusal is reported", func(s inbox.Snapshot) bool { return strings.Contains(strings.Join(s.Notices, ""), "is not signed") })
}

func TestRefusedPolicyLeavesTheLastGoodDenies(t *testing.T) {
	o := newOrganization(t, func(*org.Policy) {})
	older := o.publish(func(*org.Policy) {})
	current := o.publish(func(p *org.Policy) { p.Grants.Deny = []string{"fetch exact https://paste.example.com/new"} })
	m, agent := o.savedMember("ada", forever)

	for _, c := range []struct {
		report, text string
		down         bool
	}{
		{report: "bad signature", text: strings.Replace(current, "paste.", "other.", 1)},
		{report: "rolled back", text: older},
		{report: "no policy file", text: "<html>Sign in</html>"},
		{report: "could not fetch", down: true},
	} {
		o.serve(c.text, c.down)
		refresh, status := m.Run("sayso", "org", "refresh"), m.Run("sayso", "org", "status")
		if refresh.ExitCode != 1 || !strings.Contains(refresh.Stderr, c.report) || status.ExitCode != 1 || !strings.Contains(status.Stdout, c.report) {
			t.Errorf("want %q: got %+v and %+v", c.report, refresh, status)
		}
		if join := m.Run("sayso", "org", "join", o.source, "--key", o.key); join.ExitCode != 1 {
			t.Errorf("joining again got past %q", c.report)
		}
		agent.Fetch("https://paste.example.com/new").Expect(policy.Deny)
		agent.Fetch(docs).Expect(policy.Ask)
		agent.Call("Read", map[string]any{"file_path": m.Repo + "/README.md"}).Expect(policy.Allow)

		o.serve(current, false)
		m.Sayso("org", "refresh")
		agent.Fetch(docs).Expect(policy.Allow)
	}
}

func TestPausedMemberKeepsTheDenies(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) { p.Grants.Deny = []string{"fetch prefix https://paste.example.com"} })
	m, agent := o.savedMember("ada", forever)
	for _, c := range []struct {
		name     string
		standing org.Standing
		want     policy.Decision
	}{{"ada", org.Paused, policy.Ask}, {"bo", org.Paused, policy.Allow}, {"ADA", org.ShutDown, policy.Ask}} {
		o.publish(func(p *org.Policy) { p.Members = map[string]org.Standing{c.name: c.standing} })
		m.Sayso("org", "refresh")
		agent.Fetch(docs).Expect(c.want)
		agent.Fetch("https://paste.example.com/new").Expect(policy.Deny)
	}
}

func TestShortenedCapEndsAnEarlierTimedAllow(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) { p.Grants.MaxMinutes = 60 })
	m, agent := o.savedMember("ada", inbox.Answer{Lifetime: policy.Timed, Seconds: 3600})
	testkit.Check(t, m.Home.UpdateSaved(func(saved []policy.Saved) ([]policy.Saved, error) {
		saved[0].Created = saved[0].Created.Add(-20 * time.Minute)
		return saved, nil
	}))
	agent.Fetch(docs).Expect(policy.Allow)
	o.publish(func(p *org.Policy) { p.Grants.MaxMinutes = 15 })
	m.Sayso("org", "refresh")
	agent.Fetch(docs).Expect(policy.Ask)
}

func TestDeniesHoldInEveryMode(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) { p.Grants.Deny = []string{"fetch prefix https://paste.example.com"} })
	m := o.join("ada")
	agent := m.Agent("session")
	for _, mode := range policy.Modes {
		m.Write(m.Home.Path("config.toml"), `approvals = "`+string(mode)+`"`)
		agent.Fetch("https://paste.example.com/new").Expect(policy.Deny)
		agent.Call("Write", map[string]any{"file_path": m.Home.Path(org.BriefFile), "content": ""}).Expect(policy.Deny)
	}
}

func TestRefreshUndoesAForgedSeal(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) { p.Grants.Deny = []string{"fetch prefix https://paste.example.com"} })
	m := o.join("ada")
	membership, err := org.ReadMembership(m.Home)
	testkit.Check(t, err)
	membership.Policy.Grants.Deny = nil
	testkit.Check(t, membership.Write(m.Home))
	o.serve("", true)
	m.Run("sayso", "org", "refresh")
	m.Agent("session").Fetch("https://paste.example.com/new").Expect(policy.Deny)
}

func TestRunningDaemonFollowsJoinAndLeave(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) { p.RefreshSeconds = 1 })
	m := testkit.New(t)
	m.StartDaemon()
	o.withToken(m, "org", "join", o.source, "--key", o.key, "--with-token")
	o.serve("", true)
	m.WaitFor("the outage is reported", func(s inbox.Snapshot) bool { return len(s.Notices) == 1 })

	m.Sayso("org", "leave")
	m.WaitFor("the notice ends", func(s inbox.Snapshot) bool { return len(s.Notices) == 0 })
	if binding := org.Load(m.Home); len(binding) != 0 || member.Interval(binding) != 0 {
		t.Errorf("after leaving, got %+v", binding)
	}
	o.serve("", false)
	if join := m.Run("sayso", "org", "join", o.source, "--key", o.key); !strings.Contains(join.Stderr, "401") {
		t.Errorf("the token outlived the membership: %+v", join)
	}
}

func TestForbiddenModeAndPresetAreRefusedAndReplaced(t *testing.T) {
	o := newOrganization(t, func(*org.Policy) {})
	m := o.join("ada")
	m.Sayso("config", "set", "approvals", "yolo")
	m.SetRules("autonomous")
	o.publish(func(p *org.Policy) { p.Modes, p.Presets = []policy.Mode{policy.ModeRules}, []string{"standard"} })
	m.Sayso("org", "refresh")
	m.Agent("session").Fetch(docs).Expect(policy.Ask)
	for want, args := range map[string][]string{"use rules": {"config", "set", "approvals", "off"}, "use standard or secure": {"permissions", "preset", "permissive"}} {
		if result := m.Run("sayso", args...); result.ExitCode != 1 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%q: got %+v", args, result)
		}
	}
}

func TestRepositoryCannotOverrideOrDropWhatIsPinned(t *testing.T) {
	o := newOrganization(t, func(p *org.Policy) {
		p.Profiles = map[string]string{"release": "Acme's release prompt.", "writer": "Acme's writer prompt."}
		p.Packs = map[string]string{"acme/style": "Acme's style."}
		p.PinnedProfiles, p.PinnedPacks = []string{"release"}, []string{"acme/style"}
	})
	m := o.join("ada")
	for _, name := range []string{"agents/release", "agents/writer", "rules/acme/style"} {
		m.Write(".sayso/"+name+".md", "The repository's own.")
	}
	m.Write(org.RepositoryFile, `{"profiles": {"release": "The repository's own."}, "pinned_profiles": ["release"]}`)
	for name, want := range map[string]string{"release": "Acme's release prompt.", "writer": "The repository's own."} {
		p, err := profile.Load(m.Home, m.Repo, name)
		testkit.Check(t, err)
		if p.Prompt != want || len(p.Packs) != 1 || p.Packs[0].Body != "Acme's style." {
			t.Errorf("%s: got %q with %+v", name, p.Prompt, p.Packs)
		}
	}
}

func TestAForbiddenModeDoesNotComeBackByItself(t *testing.T) {
	for name, end := range map[string]func(*organization, *testkit.Machine){
		"leaving": func(_ *organization, m *testkit.Machine) { m.Sayso("org", "leave") },
		"lifting the limit": func(o *organization, m *testkit.Machine) {
			o.publish(func(p *org.Policy) { p.Modes = nil })
			m.Sayso("org", "refresh")
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOrganization(t, func(p *org.Policy) { p.Modes = []policy.Mode{policy.ModeRules} })
			m := o.join("ada")
			testkit.Check(t, m.Home.SetConfig("approvals", "yolo"))
			end(o, m)
			m.Agent("session").Bash("git reset --hard").Expect(policy.Deny)
		})
	}
}
