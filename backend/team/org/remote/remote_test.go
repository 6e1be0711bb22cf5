package remote_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/backend/team/org/remote"
	"sayso/test/testkit"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func get(t *testing.T, home store.Home, address string) (string, error) {
	place, err := remote.Open(home, address)
	if err != nil {
		return "", err
	}
	text, err := place.Get(t.Context())
	return string(text), err
}

func put(t *testing.T, home store.Home, address, text string) error {
	place, err := remote.Open(home, address)
	testkit.Check(t, err)
	return place.Put(t.Context(), []byte(text))
}

func TestTokenGoesToItsHostAlone(t *testing.T) {
	home := testkit.New(t).Home
	echo := func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Authorization")) }
	other := serve(t, echo)
	own := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, other, http.StatusFound)
		} else {
			echo(w, r)
		}
	})
	testkit.Check(t, remote.SetToken(home, own+"/policy.json", " s3cret\r\n"))
	for address, want := range map[string]string{own + "/any": "Bearer s3cret", other: "", own + "/moved": ""} {
		if got, err := get(t, home, address); err != nil || got != want {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
	if err := put(t, home, own+"/moved", "{}"); err == nil {
		t.Error("a redirect to a page passed for a publication")
	}
	testkit.Check(t, remote.ForgetToken(home, own))
	if got, _ := get(t, home, own); got != "" {
		t.Errorf("a forgotten token was sent: %q", got)
	}
}

func TestGitSendsTheHostsToken(t *testing.T) {
	m := testkit.New(t)
	useEnvironment(t, m)
	var sent atomic.Value
	host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		sent.Store(r.Header.Get("Authorization"))
		http.NotFound(w, r)
	})
	testkit.Check(t, remote.SetToken(m.Home, host, "s3cret"))
	if _, err := get(t, m.Home, host+"/acme/policy.git"); err == nil || sent.Load() != "Bearer s3cret" {
		t.Errorf("got %v, and sent %q", err, sent.Load())
	}
}

// useEnvironment gives git the machine's home and settings.
func useEnvironment(t *testing.T, m *testkit.Machine) {
	for _, variable := range m.Env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}

func TestRefusals(t *testing.T) {
	home := testkit.New(t).Home
	host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/large":
			io.WriteString(w, strings.Repeat(" ", org.MaxSize+1))
		case "/private":
			w.WriteHeader(http.StatusUnauthorized)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		default:
			http.NotFound(w, r)
		}
	})
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	for address, want := range map[string]string{
		host + "/large": "larger than the limit", host + "/private": "sayso org token", host + "/loop": "without end", host + "/missing": "404",
		untrusted.URL: "certificate",
	} {
		if _, err := get(t, home, address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
	for address, want := range map[string]string{
		"http://example.com/policy.json": "not encrypted", "git+http://example.com/policy": "not encrypted",
		"https://ada:s3cret@example.com/policy.git": "no password", "policy.git#../x": "no path in a repository", "": "name the policy",
	} {
		if _, err := remote.Open(home, address); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}

func TestGitRepository(t *testing.T) {
	m := testkit.New(t)
	useEnvironment(t, m)
	outside := m.Write(filepath.Join(t.TempDir(), "outside.json"), "untouched")
	testkit.Check(t, os.Symlink(outside, filepath.Join(m.Repo, "link.json")))
	m.Git("add", ".")
	m.Git("commit", "-q", "-m", "Link")
	m.Git("push", "-q", "origin", "main", "main:staging")
	t.Setenv("GIT_DIR", filepath.Join(m.Repo, ".git"))

	addresses := []string{m.Remote, m.Remote + "#sayso/policy.json", "git+file://" + filepath.ToSlash(m.Remote) + "#staging:policy.json", m.Remote + "#link.json"}
	for _, address := range addresses {
		// The second time there is nothing to commit.
		testkit.Check(t, put(t, m.Home, address, address))
		testkit.Check(t, put(t, m.Home, address, address))
	}
	for _, address := range addresses {
		if got, err := get(t, m.Home, address); err != nil || got != address {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
	if text, _ := os.ReadFile(outside); string(text) != "untouched" {
		t.Errorf("a link in the repository led the write to %s", outside)
	}
	if _, err := get(t, m.Home, m.Remote+"#missing.json"); err == nil || !strings.Contains(err.Error(), "missing.json") {
		t.Errorf("got %v", err)
	}
}
