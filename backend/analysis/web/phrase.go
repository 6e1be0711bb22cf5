package web

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// phrase says what a request does, from its method and the name of its operation.
func (r *request) phrase() verb.Phrase {
	names := r.pathNames()
	resource := "resource"
	if len(names) > 0 {
		resource = names[len(names)-1]
	}
	operation := r.operation(names)
	switch {
	case r.Method == "DELETE" || r.Method == "PURGE":
		return verb.InName(r.Method).Of(resource)
	case readingMethods.Has(r.Method) && !r.isCommandByGet(operation):
		return verb.InName("read").Of(resource)
	case r.Method == "POST" && r.isSearch(operation, names):
		return verb.InName("search").Of(resource)
	case r.isChatHook():
		return verb.InName("post message")
	case operation.Known() && !operation.Reads() && (operation.Firm() || operation.Outward):
		return operation
	case r.Method == "POST" && r.endsInName():
		return verb.InName("create " + verb.Singular(resource))
	default:
		return verb.InName("change").Of(resource)
	}
}

// pathNames returns the segments of the path that name a kind of thing or an operation, and not one thing.
func (r *request) pathNames() []string {
	var names []string
	for segment := range strings.SplitSeq(r.Path, "/") {
		// Google's APIs put the operation after a colon, and Slack's after a dot.
		segment = segment[strings.LastIndexByte(segment, ':')+1:]
		if segment = strings.TrimSuffix(segment, ".json"); isName(segment) {
			names = append(names, segment)
		}
	}
	return names
}

func isName(segment string) bool {
	return verb.IsSubcommand(strings.ReplaceAll(strings.TrimPrefix(segment, "_"), ".", "_")) && !strings.ContainsAny(segment, "0123456789")
}

func (r *request) endsInName() bool {
	path := strings.TrimSuffix(strings.TrimSuffix(r.Path, "/"), ".json")
	return isName(path[strings.LastIndexAny(path, "/:")+1:])
}

// operation finds a verb where APIs that are not REST put it: in a header, a field, or the end of the path.
func (r *request) operation(names []string) verb.Phrase {
	target := r.header("X-Amz-Target")
	named := cmp.Or(target[strings.LastIndexByte(target, '.')+1:], r.field("Action"))
	if r.field("jsonrpc") != "" {
		// Most of a blockchain node's methods have no verb, and only these change anything.
		if named = r.field("method"); strings.HasPrefix(named, "eth_") && !word.Fits(named, "eth_send*|eth_sign*|eth_submit*") {
			named = "get"
		}
	}
	if named != "" {
		return verb.InName(named)
	}
	var p verb.Phrase
	if len(names) > 0 && r.endsInName() {
		if p = verb.InName(names[len(names)-1]); len(p.Object) == 0 && len(names) > 1 {
			p = p.Of(names[len(names)-2])
		}
	}
	// Any body may have a field of this name, so it only ever makes the request graver.
	if asked := verb.InName(r.field("action")); asked.Effect > max(p.Effect, action.Changes) {
		return asked
	}
	return p
}

// isCommandByGet reports whether a GET is one of those that delete or send. A page about such an operation has no query.
func (r *request) isCommandByGet(operation verb.Phrase) bool {
	isAPI := strings.HasPrefix(r.Host, "api.") || strings.Contains(r.Path, "/api/") || strings.HasSuffix(r.Host, ".amazonaws.com") ||
		r.field("action") != ""
	isManual := strings.HasPrefix(r.Host, "docs.") || strings.Contains(r.Path, "/docs/") || strings.Contains(r.Path, "/reference/")
	isCommand := (operation.Firm() || strings.Contains(r.Path, ".post")) && operation.Effect >= action.Sends
	return r.Method == "GET" && isAPI && !isManual && r.Query != "" && isCommand && !r.isForge()
}

const (
	searchingVerbs words.Set = "list search query count preview check aggregate filter view select"
	// searchEndpoints are those of the common search engines and metric stores that have no such verb.
	searchEndpoints words.Set = "_msearch _mget _field_caps _all_docs _termvectors scroll queries querybatch facets series"
)

// isSearch reports whether a POST only asks for something.
func (r *request) isSearch(operation verb.Phrase, names []string) bool {
	if operation.Known() {
		// A list and a saved search are things that a POST makes, and "read" marks a message so.
		isThing := word.Fits(r.Path, "*-list|*_list|*saved*search*|*/read")
		return operation.Reads() && !isThing && (operation.Firm() || searchingVerbs.Has(operation.Verb))
	}
	if len(names) == 0 || !r.endsInName() {
		return false
	}
	last := names[len(names)-1]
	// What follows "search" is what is searched, unless it is a part of the search engine itself.
	isSearched := strings.HasSuffix(strings.TrimSuffix(r.Path, "/"), "search/"+last) && slices.Contains(names, "search") &&
		!words.Set("indexes indices index synonyms rules settings jobs saved documents keys").Has(last)
	return isSearched || searchEndpoints.Has(last) && (last != "series" || strings.HasPrefix(r.Path, "/api/v1/") &&
		!strings.HasPrefix(r.Body, "{"))
}

func (r *request) isChatHook() bool {
	return destination.InDomain(r.Host, "hooks.slack.com webhook.office.com chat.googleapis.com ntfy.sh") ||
		strings.HasPrefix(r.Path, "/api/webhooks/") && destination.InDomain(r.Host, "discord.com discordapp.com")
}

// statements judges the SQL that a database's HTTP interface is given.
func (r *request) statements() (action.Contact, bool) {
	text := cmp.Or(r.field("sql"), r.field("statement"), r.field("query"), r.field("q"))
	if r.Port == "8123" || r.Port == "8443" && strings.Contains(r.Host, "clickhouse") {
		text = cmp.Or(text, r.Body)
	} else if last := r.Path[strings.LastIndexByte(r.Path, '/')+1:]; !words.Set("query sparql sql _sql statements statement execute exec raw").Has(last) {
		return action.Contact{}, false
	}
	if strings.HasSuffix(r.Path, "/sparql") && text != "" && action.Known(text) {
		return action.Contact{To: r.to, Does: "reads"}, true // an update goes in a field of another name
	}
	if !IsSQL(text) {
		return action.Contact{}, false
	}
	to := r.to
	to.Kind = action.Database
	return destination.Running(sql.Statements(text, sql.AnyDialect), text, to), true
}

// IsSQL reports whether text has the form of an SQL statement, and not that of words to search for.
func IsSQL(text string) bool {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "--") || strings.HasPrefix(text, "/*") {
		return true
	}
	fields := strings.Fields(strings.ToLower(text[:min(len(text), 1<<10)]))
	if len(fields) < 2 {
		return false
	}
	switch second := fields[1]; strings.TrimSuffix(fields[0], ";") {
	case "select", "with", "truncate", "grant", "revoke", "begin":
		return true
	case "insert", "merge", "replace":
		return second == "into" || second == "or" || second == "overwrite" || second == "ignore"
	case "call", "exec", "execute", "do":
		return strings.ContainsAny(text, "(;@$")
	case "delete":
		return second == "from"
	case "update":
		return slices.Contains(fields[2:min(len(fields), 5)], "set")
	case "drop", "create", "alter":
		return words.Set("table database schema index view user role measurement materialized or unique function policy extension").Has(second)
	default:
		return false
	}
}
