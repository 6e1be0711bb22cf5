package testkit

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/store"
)

// Checker is a scripted OpenAI-compatible server on loopback.
type Checker struct {
	mu        sync.Mutex
	questions []string
}

// CheckerReason is why a Checker asks.
const CheckerReason = "This cannot be undone."

// StartChecker switches a home to auto mode, with a checker that allows each call whose description lacks the word risky.
func StartChecker(t testing.TB, home store.Home) *Checker {
	t.Helper()
	c := &Checker{}
	ServeChecker(t, home, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		question := gjson.GetBytes(body, "messages.1.content").Str
		c.mu.Lock()
		c.questions = append(c.questions, question)
		c.mu.Unlock()
		if strings.Contains(gjson.Get(question, "untrusted_call").Raw, "risky") {
			Complete(w, fmt.Sprintf(`{"because": %q, "decision": "ask"}`, CheckerReason))
		} else {
			Complete(w, `{"because": "It is part of the task.", "decision": "allow"}`)
		}
	})
	return c
}

// Questions returns what the checker was asked so far.
func (c *Checker) Questions() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.questions)
}

// ServeChecker switches a home to auto mode, with a handler as its checker.
func ServeChecker(t testing.TB, home store.Home, handler http.HandlerFunc) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	Check(t, home.SetConfig("approvals", "auto"))
	Check(t, home.SetConfig("checker.endpoint", server.URL+"/v1"))
	Check(t, home.SetConfig("checker.model", "scripted"))
	Check(t, home.SetConfig("checker.timeout_seconds", int(Patience.Seconds())))
}

// Complete writes a chat completion that took 100 tokens in and 10 out.
func Complete(w http.ResponseWriter, content string) {
	text, _ := json.Marshal(content)
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %s}}], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}`, text)
}
