package policy

import (
	"net/url"
	"path"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
)

type address struct{ scheme, host, port, path, query string }

// parseAddress reads a URL, whose scheme may be missing.
func parseAddress(text string) (address, bool) {
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	// Only the host has to be known for a rule about hosts to apply.
	parsed, err := url.Parse(strings.ReplaceAll(text, action.Hole, unknownPart))
	if err != nil || parsed.Hostname() == "" {
		return address{}, false
	}
	port := parsed.Port()
	if port == "443" && parsed.Scheme == "https" || port == "80" && parsed.Scheme == "http" {
		port = ""
	}
	host := strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
	return address{parsed.Scheme, host, port, path.Clean("/" + parsed.Path), parsed.RawQuery}, true
}

func matchURL(how MatchType, text, target string, broadly bool) action.Answer {
	if how == Glob && text == "*" {
		return action.Yes
	}
	rule, valid := parseAddress(text)
	if !valid || target == "" {
		return action.No
	}
	fetched, valid := parseAddress(target)
	if !valid {
		return action.Maybe
	}
	sameService := (rule.scheme == "" || rule.scheme == fetched.scheme) && rule.port == fetched.port
	sameHost := rule.host == fetched.host || how == Glob && wildcard.Match(fetched.host, rule.host)
	if !sameHost || !sameService && (!broadly || rule.port != "" && rule.port != fetched.port) {
		return action.No
	}
	return min(matchPath(how, rule, fetched, broadly), matchQuery(how, rule.query, fetched.query, broadly))
}

func matchPath(how MatchType, rule, fetched address, broadly bool) action.Answer {
	switch {
	case rule.path == "/" && (how != Exact || broadly || rule.scheme == ""):
		return action.Yes
	case how == Glob:
		return action.Is(wildcard.Match(fetched.path, rule.path) || wildcard.Match(fetched.path+"/", rule.path))
	case how == Prefix:
		return action.Is(action.Within(rule.path, fetched.path))
	default:
		return action.Is(rule.path == fetched.path)
	}
}
