package verify

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"time"

	"sayso/backend/internal/job"
)

const (
	pollInterval = 100 * time.Millisecond
	// settling lets a server that found its port taken end, before another's answer is taken for its own.
	settling = time.Second
)

var (
	// Tests start servers too, so a printed address counts only for a command that is named like a server.
	serverName   = regexp.MustCompile(`(?i)(^|[\s:./-])(dev|serve|server|start|preview|runserver|storybook|uvicorn|gunicorn|vite$|flask run)($|[\s:.-])`)
	testName     = regexp.MustCompile(`(?i)test|lint|check|build|install`)
	localAddress = regexp.MustCompile(`https?://(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):\d+`)
)

// awaitServer reports whether the command is a server that answers before ctx ends.
func (s Step) awaitServer(ctx context.Context, output *job.Tail) bool {
	if s.URL == "" && (!serverName.MatchString(s.Command) || testName.MatchString(s.Command)) {
		return false
	}
	addresses := []string{s.URL}
	for pause(ctx, pollInterval) {
		if s.URL == "" {
			addresses = localAddress.FindAllString(output.String(), -1)
		}
		if slices.ContainsFunc(addresses, func(address string) bool { return answers(ctx, address) }) {
			return s.URL != "" || pause(ctx, settling)
		}
	}
	return false
}

func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}

func isLocal(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(parsed.Hostname())
	return parsed.Hostname() == "localhost" || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

// answers wants an HTTP server to respond without an error of its own, and any other to accept a connection.
func answers(ctx context.Context, address string) bool {
	// A development server may compile the page on the first request.
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return false
	}
	if request.URL.Scheme != "http" {
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", request.URL.Host)
		return err == nil && connection.Close() == nil
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode < http.StatusInternalServerError
}
