package checker

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"sayso/backend/protect/sandbox"
	"sayso/backend/store"
	"sayso/backend/store/keychain"
)

var errNotSet = errors.New(`no checker is set: choose one in Settings, or with "sayso config set checker.endpoint URL" and "sayso config set checker.model NAME"`)

// endpoint is the base address of an OpenAI-compatible API.
type endpoint struct{ *url.URL }

func parseEndpoint(text string) (endpoint, error) {
	if text = strings.TrimSpace(text); text == "" {
		return endpoint{}, errNotSet
	}
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return endpoint{}, errors.New("the checker's endpoint must be a URL such as https://api.openai.com/v1 or http://localhost:11434/v1")
	}
	e := endpoint{address}
	switch {
	case address.User != nil || address.RawQuery != "":
		return endpoint{}, errors.New(`the checker's endpoint must not hold a password or a query: store the key with "sayso config set checker.key"`)
	case address.Scheme == "http" && !e.nearby():
		return endpoint{}, fmt.Errorf("calls would travel to %s unencrypted: use https", address.Host)
	}
	// People paste the address of the server, or that of the one operation.
	e.Host = strings.ToLower(e.Host)
	e.Path = cmp.Or(strings.TrimSuffix(strings.TrimRight(e.Path, "/"), "/chat/completions"), "/v1")
	return e, nil
}

// local reports whether the endpoint is on this machine.
func (e endpoint) local() bool {
	ip, _ := netip.ParseAddr(e.Hostname())
	return ip.IsLoopback() || ip.IsUnspecified() || strings.EqualFold(e.Hostname(), "localhost")
}

// nearby reports whether the endpoint is on this machine or a private network, where a server often has no key.
func (e endpoint) nearby() bool {
	host := strings.ToLower(e.Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return e.local() || ip.IsPrivate() || netip.MustParsePrefix("100.64.0.0/10").Contains(ip)
	}
	domain := host[strings.LastIndexByte(host, '.')+1:]
	return domain == host || domain == "local" || domain == "lan" || domain == "internal" || strings.HasSuffix(host, ".ts.net")
}

// keyName binds a key to its host, so that a change of endpoint never sends it to another provider.
func (e endpoint) keyName() string { return "checker key of " + e.Host }

// ValidateEndpoint says what is wrong with an endpoint. An empty one is valid, and means no checker.
func ValidateEndpoint(text string) error {
	if _, err := parseEndpoint(text); !errors.Is(err, errNotSet) {
		return err
	}
	return nil
}

// SetKey stores the key of the configured endpoint in the keychain. An empty key removes it.
func SetKey(home store.Home, config store.CheckerConfig, key string) error {
	e, err := parseEndpoint(config.Endpoint)
	switch {
	case errors.Is(err, errNotSet):
		return errors.New("a key belongs to one endpoint, so set checker.endpoint first")
	case err != nil:
		return err
	case strings.TrimSpace(key) == "":
		return keychain.Delete(home, e.keyName())
	default:
		return keychain.Set(home, e.keyName(), key)
	}
}

// HasKey reports whether a key is stored for the configured endpoint.
func HasKey(home store.Home, config store.CheckerConfig) bool {
	e, err := parseEndpoint(config.Endpoint)
	if err == nil {
		_, err = keychain.Get(home, e.keyName())
	}
	return err == nil
}

// Describe says in one line which model checks, and where it runs.
func Describe(config store.CheckerConfig) string {
	e, err := parseEndpoint(config.Endpoint)
	if config.Model == "" {
		err = cmp.Or(err, errNotSet)
	}
	var line string
	switch {
	case err != nil:
		line = "In auto mode, calls that no rule covers will ask you, because " + err.Error() + "."
	case e.local():
		line = fmt.Sprintf("In auto mode, %s checks the calls that no rule covers. It runs on this machine, at %s.", config.Model, e.Host)
	default:
		line = fmt.Sprintf("In auto mode, %s checks the calls that no rule covers. It runs at %s, which is sent each such call and your latest request.", config.Model, e.Host)
	}
	if state := sandbox.Status(); !state.Available {
		line += " " + state.Detail
	}
	return line
}
