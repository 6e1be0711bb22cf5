// Package collector_test has the real programs export decisions to the
// OpenTelemetry Collector's own OTLP receiver.
package collector_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

const patience = 2 * time.Minute

func TestCollectorReceivesDecisionsAfterAnOutage(t *testing.T) {
	m := newMachine(t)
	ours := freeAddress(t)
	personal := startReceiver(t, ours)
	// Only now that the first port is taken can it not be given out again.
	theirs := freeAddress(t)
	policy := `{"audit": {"endpoint": "http://` + theirs + `"}, "permission_grants": {"deny": ["fetch prefix https://paste.example.com"]}}`
	check(t, os.WriteFile(filepath.Join(m.home, "policy.json"), []byte(policy), 0o600))
	var started struct{ Policy struct{ Key string } }
	check(t, json.Unmarshal(m.run("sayso", "", "org", "init", "--name", "Acme", "--json"), &started))
	m.run("sayso", "", "org", "sign")
	m.run("sayso", "", "org", "join", "policy.json", "--key", started.Policy.Key, "--member", "ada")
	m.run("sayso", "", "config", "set", "audit.endpoint", "http://"+ours)
	daemon := m.command("sayso", "daemon")
	check(t, daemon.Start())
	t.Cleanup(func() { daemon.Wait() })

	secret := "ghp_" + strings.Repeat("a1B2", 9)
	m.fetch("https://api.github.com/user?access_token=" + secret)
	m.fetch("https://paste.example.com/new")
	eventually(t, "the person's collector has both decisions", func() bool { return personal.LogRecordCount() >= 2 })
	eventually(t, "the outage is reported", func() bool {
		status, _ := m.command("sayso", "org", "status").Output()
		return strings.Contains(string(status), "decisions wait for the collector at http://"+theirs)
	})
	organization := startReceiver(t, theirs)
	eventually(t, "the organization's collector has both decisions", func() bool { return organization.LogRecordCount() >= 2 })

	events := flatten(organization.AllLogs())
	if len(events) != 2 || personal.LogRecordCount() != 2 {
		t.Fatalf("got %v, and %d at the person's collector", events, personal.LogRecordCount())
	}
	for i, want := range []map[string]any{
		{"sayso.decision": "allow", "body": "https://api.github.com/user?access_token=‹masked›", "severity": "Info"},
		{"sayso.decision": "deny", "body": "https://paste.example.com/new", "severity": "Warn"},
	} {
		want["event"], want["service.name"], want["sayso.organization"], want["sayso.member"] = "sayso.decision", "sayso", "Acme", "ada"
		want["sayso.tool"], want["sayso.kind"], want["sayso.by"], want["session.id"] = "WebFetch", "fetch", "rules", "session"
		for key, value := range want {
			if events[i][key] != value {
				t.Errorf("event %d has %s = %v, want %v", i, key, events[i][key], value)
			}
		}
	}
	if text := fmt.Sprint(events, flatten(personal.AllLogs())); strings.Contains(text, secret) {
		t.Errorf("a token left the machine: %s", text)
	}
}

// flatten returns each record's fields, with its attributes and those of its resource.
func flatten(batches []plog.Logs) (events []map[string]any) {
	for _, batch := range batches {
		for _, resource := range batch.ResourceLogs().All() {
			for _, record := range resource.ScopeLogs().At(0).LogRecords().All() {
				event := resource.Resource().Attributes().AsRaw()
				maps.Copy(event, record.Attributes().AsRaw())
				event["event"], event["body"], event["severity"] = record.EventName(), record.Body().Str(), record.SeverityNumber().String()
				events = append(events, event)
			}
		}
	}
	return events
}

func startReceiver(t *testing.T, address string) *consumertest.LogsSink {
	factory, sink := otlpreceiver.NewFactory(), &consumertest.LogsSink{}
	config := factory.CreateDefaultConfig().(*otlpreceiver.Config)
	config.Protocols.HTTP.GetOrInsertDefault().ServerConfig.NetAddr.Endpoint = address
	receiver, err := factory.CreateLogs(t.Context(), receivertest.NewNopSettings(factory.Type()), config, sink)
	check(t, err)
	check(t, receiver.Start(t.Context(), componenttest.NewNopHost()))
	t.Cleanup(func() { receiver.Shutdown(context.Background()) })
	return sink
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// machine runs the programs, which the test's end stops, in a home of their own.
type machine struct {
	t              *testing.T
	programs, home string
}

func newMachine(t *testing.T) *machine {
	m := &machine{t, t.TempDir(), t.TempDir()}
	build := exec.Command("go", "-C", "../..", "build", "-ldflags=-s -w", "-o", m.programs, "./backend/cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("could not build the programs: %v\n%s", err, output)
	}
	return m
}

func (m *machine) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(m.t.Context(), filepath.Join(m.programs, program), args...)
	command.Dir, command.Env = m.home, []string{"HOME=" + m.home, "USERPROFILE=" + m.home, "DBUS_SESSION_BUS_ADDRESS=disabled:"}
	return command
}

func (m *machine) run(program, stdin string, args ...string) []byte {
	command := m.command(program, args...)
	command.Stdin = strings.NewReader(stdin)
	output, err := command.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return output
}

// fetch calls the hook as Claude Code does. Nothing is fetched.
func (m *machine) fetch(url string) {
	payload, _ := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "session", "cwd": m.home, "tool_name": "WebFetch", "tool_input": map[string]any{"url": url},
	})
	m.run("sayso-hook", string(payload), "claude")
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
