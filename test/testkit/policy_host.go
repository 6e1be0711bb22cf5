package testkit

import (
	"io"
	"net/http"
	"sync"
)

// PolicyHost serves one file, which a PUT replaces.
type PolicyHost struct {
	// ReadToken and WriteToken are the bearer tokens that it wants, if any. The second reads too.
	ReadToken, WriteToken string

	mutex sync.Mutex
	text  []byte
}

func (h *PolicyHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	has := func(token string) bool { return token == "" || r.Header.Get("Authorization") == "Bearer "+token }
	switch {
	case !has(h.WriteToken) && (r.Method == http.MethodPut || !has(h.ReadToken)):
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method == http.MethodPut:
		h.text, _ = io.ReadAll(r.Body)
	case h.text == nil:
		http.NotFound(w, r)
	default:
		_, _ = w.Write(h.text)
	}
}
