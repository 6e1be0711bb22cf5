package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"sayso/backend/team/org"
)

const maxRedirects = 10

// webFile is a policy on an HTTPS host.
type webFile string

func isWeb(address string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(address), "://")
	return scheme == "https" || scheme == "http"
}

func (w webFile) get(ctx context.Context, token string) ([]byte, error) {
	return w.do(ctx, http.MethodGet, token, nil)
}

func (w webFile) put(ctx context.Context, token string, text []byte) error {
	_, err := w.do(ctx, http.MethodPut, token, text)
	return err
}

func (w webFile) do(ctx context.Context, method, token string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, string(w), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	// An idle daemon keeps no connection, and a cache on the way is not to serve an older policy.
	request.Close = true
	request.Header.Set("Cache-Control", "no-cache")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{CheckRedirect: CheckRedirect}).Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, failed.Err
	}
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return nil, StatusError(response.StatusCode)
	}
	return readPolicy(response.Body)
}

// StatusError is a host's refusal.
type StatusError int

func (status StatusError) Error() string {
	text := fmt.Sprintf("the host answered %d %s", int(status), http.StatusText(int(status)))
	if status.WantsToken() {
		text += ": give it a bearer token with `sayso org token`"
	}
	return text
}

// WantsToken reports whether another token might be let in.
func (status StatusError) WantsToken() bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

// Is makes a missing file on a host the same error as one on a disk.
func (status StatusError) Is(target error) bool {
	return target == fs.ErrNotExist && (status == http.StatusNotFound || status == http.StatusGone)
}

// CheckRedirect follows a redirect only over an encrypted connection, and takes no token to another host.
func CheckRedirect(next *http.Request, via []*http.Request) error {
	first := via[0]
	switch {
	case len(via) >= maxRedirects:
		return errors.New("the host redirects without end")
	case next.Method != first.Method:
		// A sign-in page would answer the GET with success, though nothing was stored.
		return errors.New("the host redirects to a page instead of taking what was sent")
	case first.URL.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("the host redirects to an address that is not encrypted")
	case next.URL.Host != first.URL.Host:
		next.Header.Del("Authorization")
	}
	return org.CheckEndpoint(next.URL.Scheme + "://" + next.URL.Host)
}

func readPolicy(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, org.MaxSize+1))
	if len(data) > org.MaxSize {
		return nil, org.ErrTooLarge
	}
	return data, err
}
