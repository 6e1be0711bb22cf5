package daemon_test

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/store/socket"
	"sayso/test/testkit"
)

func waitForNotice(m *testkit.Machine, text string) {
	m.WaitFor("a notice with "+text, func(s inbox.Snapshot) bool { return strings.Contains(strings.Join(s.Notices, "\n"), text) })
}

func TestAStaleSocketIsNoDaemon(t *testing.T) {
	m, daemon := asking(t)
	daemon.Kill()
	if _, err := m.Client.Snapshot(t.Context()); !errors.Is(err, ipc.ErrNoDaemon) {
		t.Errorf("got %v", err)
	}
	agent := m.Agent("s1")
	agent.Fetch("https://example.com/").Expect(policy.Ask)
	m.StartDaemon()
	agent.Fetch("https://example.com/")
	m.WaitForAsks(1)
}

func TestAHomeTooLongForASocketAddressWorks(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("a long name ", 12)+"é")
	testkit.Check(t, os.Mkdir(dir, 0o700))
	m := testkit.NewIn(t, dir)
	m.SetRules("standard")
	m.StartDaemon()
	call := m.Agent("s1").Fetch("https://example.com/")
	m.Answer(allow(policy.Once, onlyGroup(m).ID))
	call.Expect(policy.Allow)
}

func TestABadRequestHarmsNoAsk(t *testing.T) {
	m, _ := asking(t)
	call := m.Agent("s1").Fetch("https://example.com/")
	id := onlyGroup(m).ID
	for request, want := range map[string]string{
		"GET / HTTP/1.1\n":                          "could not be read",
		`{"version":2,"type":"watch"}`:              "another version",
		`{"version":1,"type":"later"}`:              "another version",
		`{"version":1,"type":"withdraw","body":[]}`: "cannot unmarshal",
	} {
		err := socket.Reach(ipc.SocketPath(m.Home), func(address string) error {
			conn, err := net.Dial("unix", address)
			if err == nil {
				defer conn.Close()
				io.WriteString(conn, request)
				if reply, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(reply, want) {
					t.Errorf("%s got %s", request, reply)
				}
			}
			return err
		})
		testkit.Check(t, err)
	}
	m.Answer(allow(policy.Once, id))
	call.Expect(policy.Allow)
}

func TestADaemonOfAnotherVersionIsNamed(t *testing.T) {
	m, daemon := asking(t)
	daemon.Stop()
	var older net.Listener
	testkit.Check(t, socket.Reach(ipc.SocketPath(m.Home), func(address string) (err error) {
		older, err = net.Listen("unix", address)
		return err
	}))
	defer older.Close()
	go func() {
		for stream, err := older.Accept(); err == nil; stream, err = older.Accept() {
			conn, _, _ := ipc.Accept(stream)
			conn.Refuse(ipc.ErrVersion)
			conn.Close()
		}
	}()
	reply := m.Agent("s1").Fetch("https://example.com/").Expect(policy.Ask)
	if listed := m.Run("sayso", "inbox", "list"); !strings.Contains(reply.Reason, "another version") || !strings.Contains(listed.Stderr, "start them again") {
		t.Errorf("the agent was told %q, and the person %+v", reply.Reason, listed)
	}
}

func TestADamagedDatabaseStopsNoAsk(t *testing.T) {
	m, _ := asking(t)
	m.Write(m.Home.Path("history.db"), "no database")
	call := m.Agent("s1").Fetch("https://example.com/")
	m.Answer(allow(policy.Once, onlyGroup(m).ID))
	call.Expect(policy.Allow)
	waitForNotice(m, "history.db.damaged-")
	if record := latest(t, m); record.By != policy.ByPerson {
		t.Errorf("%+v", record)
	}
}

func TestADamagedSavedFileIsNamedAndKept(t *testing.T) {
	m, _ := asking(t)
	call := m.Agent("s1").Fetch("https://example.com/")
	id := onlyGroup(m).ID
	saved := m.Write(m.Home.Path("saved.json"), "{\n,")
	expectError(t, m, inbox.Answer{IDs: []string{id}, Decision: policy.Deny, Lifetime: policy.Forever}, "saved.json:2")
	m.Answer(deny("", id))
	call.Expect(policy.Deny)
	if text, _ := os.ReadFile(saved); string(text) != "{\n," {
		t.Errorf("the file is now %q", text)
	}
}

// Moving what is stored into the future is the same as setting the clock back.
func TestAClockThatIsSetBackLengthensNoApproval(t *testing.T) {
	m, _ := asking(t)
	agent := m.Agent("s1")
	call := agent.Fetch("https://example.com/")
	m.Answer(inbox.Answer{IDs: []string{onlyGroup(m).ID}, Decision: policy.Allow, Lifetime: policy.Timed, Seconds: 600})
	call.Expect(policy.Allow)
	const shift = 48 * time.Hour
	testkit.Check(t, m.Home.UpdateSaved(func(saved []policy.Saved) ([]policy.Saved, error) {
		saved[0].Created, saved[0].Expires = saved[0].Created.Add(shift), saved[0].Expires.Add(shift)
		return saved, nil
	}))
	earlier := latest(t, m)
	earlier.Time = earlier.Time.Add(shift)
	earlier.ID = spool.NewID(earlier.Time)
	m.Write(filepath.Join(spool.Dir(m.Home), "line"), string(earlier.Line()))
	testkit.Check(t, os.Rename(filepath.Join(spool.Dir(m.Home), "line"), filepath.Join(spool.Dir(m.Home), "sealed-0")))

	call = agent.Fetch("https://example.com/after")
	m.Answer(deny("", onlyGroup(m).ID))
	call.Expect(policy.Deny)
	page, _ := m.Client.History().Find(history.Query{})
	if saved, _ := m.Home.Saved(); len(saved) != 1 || len(page.Records) != 3 || page.Records[0].Decision != policy.Deny {
		t.Errorf("saved: %+v; history: %+v", saved, page.Records)
	}
}
