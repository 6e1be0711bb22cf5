package audit_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	collogs "go.opentelemetry.io/proto/otlp/collector/logs/v1"
	"google.golang.org/protobuf/proto"

	"sayso/backend/history"
	"sayso/backend/history/audit"
	"sayso/backend/history/spool"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/backend/team/org/remote"
	"sayso/test/testkit"
)

// collector keeps the bodies of the records that it takes.
type collector struct {
	url string

	mu      sync.Mutex
	answer  http.HandlerFunc
	bodies  []string
	request *http.Request
}

func newCollector(t *testing.T) *collector {
	c := &collector{}
	server := httptest.NewServer(c)
	t.Cleanup(server.Close)
	c.url = server.URL
	return c
}

func (c *collector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.request = r; c.answer != nil {
		c.answer(w, r)
		return
	}
	var request collogs.ExportLogsServiceRequest
	body, _ := io.ReadAll(r.Body)
	proto.Unmarshal(body, &request)
	for _, record := range request.GetResourceLogs()[0].GetScopeLogs()[0].GetLogRecords() {
		c.bodies = append(c.bodies, record.GetBody().GetStringValue())
	}
}

func (c *collector) answerWith(answer http.HandlerFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answer = answer
}

func (c *collector) expect(t *testing.T, want ...string) {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Equal(c.bodies, want) {
		t.Fatalf("the collector has %q, want %q", c.bodies, want)
	}
}

func decide(t *testing.T, home store.Home, texts ...string) {
	for _, text := range texts {
		testkit.Check(t, spool.Append(home, &spool.Record{Agent: "codex", Text: text, Decision: policy.Allow}))
	}
}

// ask names the person's own collector, as of now.
func ask(t *testing.T, home store.Home, endpoint string) {
	path := home.Path("config.toml")
	testkit.Check(t, store.WriteFile(path, []byte("[audit]\nendpoint = \""+endpoint+"\"\n"), 0o600))
	// The file system's own clock is coarser than a record's.
	testkit.Check(t, os.Chtimes(path, time.Now(), time.Now()))
}

// flush is the first flush of a daemon that has just started.
func flush(t *testing.T, home store.Home, binding ...org.Source) (time.Duration, error) {
	return audit.NewExporter(home, history.New(home)).Flush(t.Context(), binding)
}

func settle(t *testing.T, home store.Home, binding ...org.Source) {
	t.Helper()
	if again, err := flush(t, home, binding...); again != 0 || err != nil {
		t.Fatalf("got %s, %v", again, err)
	}
}

func TestOnlyDecisionsMadeWhileAskedForGoOut(t *testing.T) {
	home, c := testkit.New(t).Home, newCollector(t)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", c.url)
	decide(t, home, "before")
	settle(t, home, org.Source{Origin: org.FromRepository, Policy: org.Policy{Audit: org.Audit{Endpoint: c.url}}})
	c.expect(t)

	ask(t, home, c.url)
	decide(t, home, "during")
	settle(t, home)
	ask(t, home, "")
	settle(t, home)
	decide(t, home, "between")
	ask(t, home, c.url)
	decide(t, home, "again")
	settle(t, home)
	c.expect(t, "during", "again")
}

func TestEachMembershipStartsAfresh(t *testing.T) {
	home, c := testkit.New(t).Home, newCollector(t)
	for _, text := range []string{"first", "second"} {
		decide(t, home, "as no member")
		joined := org.Source{Origin: org.FromJoined, Policy: org.Policy{Audit: org.Audit{Endpoint: c.url}}, Membership: &org.Membership{Audited: time.Now()}}
		decide(t, home, text)
		settle(t, home, joined)
	}
	c.expect(t, "first", "second")
}

func TestOutageLosesAndRepeatsNothing(t *testing.T) {
	home, c := testkit.New(t).Home, newCollector(t)
	ask(t, home, c.url)
	var texts []string
	for i := range 250 {
		texts = append(texts, "call "+strconv.Itoa(i))
	}
	decide(t, home, texts...)
	for report, answer := range map[string]http.HandlerFunc{
		"503":             func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"sayso org token": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"redirects":       func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/sign-in", http.StatusFound) },
		"decisions wait":  func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		c.answerWith(answer)
		again, err := flush(t, home)
		if again <= 0 || err == nil || !strings.Contains(err.Error(), report) || audit.Collectors(home, nil)[0].Problem != err.Error() {
			t.Errorf("want %q: got %s, %v", report, again, err)
		}
	}
	testkit.Check(t, store.WriteFile(home.Path("config.toml"), []byte("[audit"), 0o600))
	settle(t, home)
	ask(t, home, c.url)

	c.answerWith(nil)
	settle(t, home)
	settle(t, home)
	c.expect(t, texts...)
}

func TestPartialSuccessIsNotSentAgain(t *testing.T) {
	home, c := testkit.New(t).Home, newCollector(t)
	ask(t, home, c.url)
	decide(t, home, "rejected")
	c.answerWith(func(w http.ResponseWriter, _ *http.Request) {
		body, _ := proto.Marshal(&collogs.ExportLogsServiceResponse{PartialSuccess: &collogs.ExportLogsPartialSuccess{RejectedLogRecords: 1}})
		w.Header().Set("Content-Type", "application/x-protobuf")
		w.Write(body)
	})
	settle(t, home)
	c.answerWith(nil)
	decide(t, home, "not UTF-8: \xff")
	settle(t, home)
	c.expect(t, "not UTF-8: \uFFFD")
}

func TestRequestHasItsOwnTokenAndPath(t *testing.T) {
	home, c := testkit.New(t).Home, newCollector(t)
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "api-key=for-another-collector")
	for i, path := range []string{"/otlp", "/otlp/", "/otlp/v1/logs"} {
		want := ""
		if i > 0 {
			testkit.Check(t, remote.SetToken(home, c.url, "s3cret"))
			want = "Bearer s3cret"
		}
		ask(t, home, c.url+path)
		decide(t, home, "call")
		settle(t, home)
		c.mu.Lock()
		if r := c.request; r.URL.Path != "/otlp/v1/logs" || r.Header.Get("Authorization") != want || r.Header.Get("Api-Key") != "" {
			t.Errorf("%s: got %s with %v", path, r.URL, r.Header)
		}
		c.mu.Unlock()
	}
}

func TestStateFormat(t *testing.T) {
	home := store.Home(t.TempDir())
	ask(t, home, "https://otel.example.com")
	const v1 = `{"version": 1, "cursors": {"https://otel.example.com": {"since": "2026-05-01T09:00:00Z", "seq": 7, "delivered": "2026-05-02T09:00:00Z"}}}`
	testkit.Check(t, store.WriteFile(home.Path("audit", "cursors.json"), []byte(v1), 0o600))
	if got := audit.Collectors(home, nil)[0].Delivered; got.Day() != 2 {
		t.Errorf("got %s", got)
	}
	testkit.Check(t, store.WriteFile(home.Path("audit", "cursors.json"), []byte(`{"version": 2}`), 0o600))
	if _, err := flush(t, home); err == nil || !strings.Contains(err.Error(), "upgrade Sayso") {
		t.Errorf("got %v", err)
	}
}
