// Package web says what an HTTP request does, and where. Any client can feed it:
// curl, a forge's command line, inline code or an MCP tool.
package web

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// Request is an HTTP request. Any of its texts may hold a Hole.
type Request struct {
	// Method is empty where the client picks it: POST with a body, and GET without.
	Method, URL string
	// Headers are each "Name: value".
	Headers []string
	// Body is empty for a request with none.
	Body string
	// Credentials are the secrets that the headers were given, and Payload those in the URL or the body.
	Credentials, Payload []Secret
	// ToForge is set by a client that only speaks to a forge.
	ToForge bool
}

// Result is what a request does.
type Result struct {
	forge.Work
	// AtForge is set where the request goes to a forge's API.
	AtForge bool
	// Leak is set where the request hands a secret to someone who should not have it.
	Leak *action.Contact
}

// request is a Request while it is read.
type request struct {
	Request
	destination.Address
	finder destination.Finder
	to     action.Destination
	// object is a body of JSON, as the decoder can read it.
	object string
}

// Result says what the request does.
func (given Request) Result(f destination.Finder) Result {
	r := request{Request: given, Address: destination.Parse(given.URL), finder: f, to: f.Host(given.URL)}
	if body := strings.TrimSpace(r.Body); strings.HasPrefix(body, "{") {
		// The decoder ends a string at a control character, as a Hole and a raw line break are.
		r.object = strings.NewReplacer(action.Hole, `\u0000`, "\n", " ", "\r", " ", "\t", " ").Replace(body)
	}
	r.Method = strings.ToUpper(cmp.Or(r.header("X-HTTP-Method-Override"), r.field("_method"), r.Method))
	if r.Method == "" {
		if r.Method = "GET"; r.Body != "" {
			r.Method = "POST"
		}
	}
	result := Result{Work: r.work(), AtForge: r.isForge()}
	result.Leak = r.leak(result.Effect)
	result.Target = r.Method + " " + r.URL + " " + r.Body
	return result
}

const readingMethods words.Set = "GET HEAD OPTIONS TRACE PROPFIND REPORT SEARCH QUERY LIST"

func (r *request) work() forge.Work {
	if contact, isSQL := r.statements(); isSQL {
		return forge.Work{Contact: contact}
	}
	if document, isGraphQL := r.graphQL(); isGraphQL {
		return r.graphQLWork(document)
	}
	p := r.phrase()
	switch {
	case p.Reads():
		return r.doing(p)
	case r.isForge():
		return forge.Request{Method: r.Method, Host: r.to.Name, Path: r.Path, Field: r.field}.Work(r.finder)
	case r.emptiesStore(p):
		to := r.finder.Database(r.Host, r.segment(0))
		return forge.Work{Contact: action.Contact{To: to, Effect: action.Deletes, Does: "deletes data", Wholesale: true}}
	default:
		return r.doing(p)
	}
}

func (r *request) doing(p verb.Phrase) forge.Work {
	contact := action.Contact{To: r.to, Effect: p.Effect, Does: p.String()}
	isJiraIssue := strings.Contains(r.Path, "/rest/api/") && strings.Contains(r.Path+"/", "/issue/") && p.Effect != action.Deletes
	if !p.Reads() && destination.InDomain(r.Host, trackers) && (forge.IsRoutine(p) && !strings.HasPrefix(r.Path, "/wiki") || isJiraIssue) {
		contact.Effect = action.Routine
	}
	return forge.Work{Contact: contact}
}

const (
	forges   words.Set = "api.github.com uploads.github.com gitlab.com api.bitbucket.org codeberg.org"
	trackers words.Set = "atlassian.net api.linear.app"
)

func (r *request) isForge() bool {
	return r.ToForge || forges.Has(r.Host) || !r.to.Local && strings.HasPrefix(r.Path, "/api/") && r.finder.HostsProject(r.Host)
}

// emptiesStore reports whether the request deletes a whole index or collection from a data store on its usual port.
func (r *request) emptiesStore(p verb.Phrase) bool {
	depth := strings.Count(strings.Trim(r.Path, "/"), "/")
	switch r.Port {
	case "9200": // Elasticsearch and OpenSearch
		return p.Effect == action.Deletes && !strings.Contains(r.Path, "/_doc/") && !strings.HasPrefix(r.Path, "/_search")
	case "6333", "7700": // Qdrant and Meilisearch
		return r.Method == "DELETE" && depth == 1
	case "5984": // CouchDB
		return r.Method == "DELETE" && depth == 0
	default:
		return false
	}
}

func (r *request) segment(i int) string {
	if segments := strings.Split(strings.Trim(r.Path, "/"), "/"); i < len(segments) {
		return segments[i]
	}
	return ""
}

func (r *request) header(name string) string {
	for _, header := range r.Headers {
		if key, value, _ := strings.Cut(header, ":"); strings.EqualFold(strings.TrimSpace(key), name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// field returns a member of a JSON body, or a field of a form or of the URL's query.
func (r *request) field(name string) string {
	body := r.Body
	if r.object != "" {
		if value := gjson.Get(r.object, name); value.Exists() {
			return value.String()
		}
		body = ""
	}
	for pair := range strings.SplitSeq(body+"&"+r.Query, "&") {
		if value, found := strings.CutPrefix(pair, name+"="); found {
			if decoded, err := url.QueryUnescape(value); err == nil {
				return decoded
			}
			return value
		}
	}
	return ""
}
