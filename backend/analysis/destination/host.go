package destination

import (
	"cmp"
	"strconv"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Address is the parts of a URL, or of "user@host:port". Each may hold a Hole, which net/url would refuse.
type Address struct {
	Scheme, User, Host, Port string
	// Path starts with a slash, or is empty.
	Path, Query string
}

// Parse splits an address. Its scheme may be missing.
func Parse(text string) Address {
	var a Address
	if scheme, rest, found := strings.Cut(text, "://"); found && !strings.ContainsAny(scheme, "/?#@") {
		a.Scheme, text = strings.ToLower(scheme), rest
	}
	text, _, _ = strings.Cut(text, "#")
	text, a.Query, _ = strings.Cut(text, "?")
	if slash := strings.IndexAny(text, `/\`); slash >= 0 {
		text, a.Path = text[:slash], text[slash:]
	}
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		a.User, text = text[:at], text[at+1:]
	}
	switch {
	case strings.HasPrefix(text, "["):
		a.Host, a.Port, _ = strings.Cut(text[1:], "]")
		a.Port = strings.TrimPrefix(a.Port, ":")
	case text == "::1" || strings.Contains(text, ","):
		a.Host = text
	default:
		a.Host, a.Port, _ = strings.Cut(text, ":")
	}
	a.Host = strings.TrimSuffix(strings.ToLower(a.Host), ".")
	return a
}

// localDomains are those whose names lead to this machine or its containers.
const localDomains words.Set = "localhost localhost.localdomain test docker.internal containers.internal lima.internal minikube.internal " +
	"orb.local ddev.site lndo.site localtest.me lvh.me localhost.localstack.cloud 127.0.0.1.nip.io 127.0.0.1.sslip.io"

// IsLocal reports whether a host is this machine or one of its containers.
func IsLocal(host string) bool {
	if host == "::1" || host == "::" || host == "0.0.0.0" {
		return true
	}
	if rest, isLoopback := strings.CutPrefix(host, "127."); isLoopback {
		if _, err := strconv.ParseUint(strings.ReplaceAll(rest, ".", ""), 10, 64); err == nil {
			return true
		}
	}
	return host != "test" && InDomain(host, localDomains)
}

// InDomain reports whether a host is one of the domains, or lies below one.
func InDomain(host string, domains words.Set) bool {
	for rest, more := host, true; more; _, rest, more = strings.Cut(rest, ".") {
		if domains.Has(rest) {
			return true
		}
	}
	return false
}

// ThisMachine is the destination of what stays here.
func ThisMachine() action.Destination { return action.Destination{Name: "localhost", Local: true} }

// Host returns the destination of a URL or a host's name.
func (f Finder) Host(address string) action.Destination {
	a := Parse(address)
	if strings.HasSuffix(a.Scheme, "unix") || a.Scheme == "npipe" || a.Scheme == "file" {
		return ThisMachine()
	}
	host := cmp.Or(a.Host, action.Hole)
	if strings.HasSuffix(host, action.Hole) {
		host = action.Hole
	}
	return action.Destination{Name: host, Local: IsLocal(host) || f.isContainer(host)}
}

// isContainer reports whether a bare name is that of one of the project's containers.
func (f Finder) isContainer(host string) bool {
	if strings.ContainsAny(host, ".:"+action.Hole) {
		return false
	}
	if f.Elsewhere {
		return true // a neighbour, on the network of wherever the command runs
	}
	for _, dir := range f.projectDirs() {
		for _, file := range []string{"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"} {
			text := strings.ReplaceAll(f.read(dir+"/"+file), "\r", "")
			if strings.Contains(text, "\n  "+host+":\n") || strings.Contains(text, "\n    "+host+":\n") {
				return true
			}
		}
	}
	return false
}

// SSH returns the machine that ssh reaches by a name, after the aliases in its configuration.
func (f Finder) SSH(target, configFile string) action.Destination {
	alias := Parse(target).Host
	applies := true
	for line := range strings.Lines(f.read(cmp.Or(configFile, "~/.ssh/config"))) {
		fields := strings.Fields(strings.ToLower(strings.Replace(line, "=", " ", 1)))
		switch {
		case len(fields) < 2:
		case fields[0] == "host" || fields[0] == "match":
			applies = false
			for _, pattern := range fields[1:] {
				applies = applies || fields[0] == "host" && wildcard.Match(alias, pattern)
			}
		case fields[0] == "hostname" && applies:
			return machine(strings.ReplaceAll(unquoted(fields[1]), "%h", alias), alias)
		}
	}
	return machine(alias, alias)
}

// machine trusts no alias for loopback, since that is how a host behind a jump host or a tunnel is written.
func machine(host, alias string) action.Destination {
	if IsLocal(host) {
		return action.Destination{Name: alias, Local: IsLocal(alias)}
	}
	return action.Destination{Name: cmp.Or(host, action.Hole)}
}
