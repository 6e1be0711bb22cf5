package forge

import (
	"cmp"
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// Request is a call of the REST API of GitHub, GitLab, Gitea or Bitbucket.
type Request struct {
	Method, Host, Path string
	// Field returns a field of the body, or "".
	Field func(name string) string
}

// Work says what the request does. The request is known to be no read.
func (r Request) Work(f destination.Finder) Work {
	in, endpoint := r.repository(f)
	fits := func(patterns ...string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard.Match(endpoint, pattern) })
	}
	_, branch, isBranch := strings.Cut(strings.Replace(endpoint, "repository/branches/", "git/refs/heads/", 1), "git/refs/heads/")
	switch {
	case isBranch && !fits("*protect"):
		return Committing(f, Branch{Name: branch, Deletes: r.Method == "DELETE", Forces: r.Field("force") == "true"}, in)
	case fits("git/refs") && strings.HasPrefix(r.Field("ref"), "refs/heads/"):
		return Committing(f, Branch{Name: strings.TrimPrefix(r.Field("ref"), "refs/heads/")}, in)
	case fits("contents/*", "repository/files/*", "repository/commits", "merges"):
		return Committing(f, Branch{Name: cmp.Or(r.Field("branch"), r.Field("base"))}, in)
	case fits("pulls/*/merge", "merge_requests/*/merge", "pullrequests/*/merge"):
		return Committing(f, Branch{Merged: "a pull request"}, in)
	case fits("actions/workflows/*/dispatches"):
		return Doing(f, verb.InName("run workflow"), in).OfWorkflow(strings.Split(endpoint, "/")[2])
	case endpoint == "" && r.Method != "DELETE" && (r.Field("private") == "false" || r.Field("visibility") == "public"):
		return Work{Contact: action.Contact{To: in, Effect: action.Sends, Does: "makes the repository public"}}
	default:
		return Doing(f, r.phrase(endpoint), in)
	}
}

// repository returns the one that the path names, and what follows it in the path.
func (r Request) repository(f destination.Finder) (action.Destination, string) {
	host := strings.TrimPrefix(r.Host, "api.")
	segments := strings.Split(strings.Trim(r.Path, "/"), "/")
	for i, segment := range segments[:min(len(segments), 3)] {
		length := 2
		if segment == "projects" || i+1 < len(segments) && segments[i+1] == action.Hole && !isID(segments, i+2) {
			length = 1 // GitLab's encoded path, or one variable that holds both owner and name
		}
		if segment != "repos" && segment != "repositories" && segment != "projects" || i+length >= len(segments) {
			continue
		}
		name := strings.NewReplacer("%2F", "/", "%2f", "/").Replace(strings.Join(segments[i+1:i+1+length], "/"))
		// The forge's own command line fills in placeholders, and a number does not say whose project it is.
		if strings.ContainsAny(name[:min(1, len(name))], "{:") || !strings.ContainsAny(name, "/"+action.Hole) {
			name = ""
		}
		return f.Repository(name, host), strings.Join(segments[i+1+length:], "/")
	}
	return action.Destination{Name: host}, strings.Join(segments, "/")
}

func isID(segments []string, i int) bool { return i < len(segments) && segments[i] == action.Hole }

// phrase spells the request as a name, such as "create issue comments".
func (r Request) phrase(endpoint string) verb.Phrase {
	var nouns []string
	for segment := range strings.SplitSeq(endpoint, "/") {
		if verb.IsSubcommand(segment) {
			nouns = append(nouns, segment)
		}
		// What follows these is a name that anyone could have chosen.
		if words.Set("labels secrets variables environments branches collaborators workflows tags orgs users teams").Has(segment) {
			break
		}
	}
	last := endpoint[strings.LastIndexByte(endpoint, '/')+1:]
	if p := verb.InName(last); r.Method == "POST" && (p.Firm() || p.Verb == "transfer") && !p.Reads() && len(nouns) > 1 {
		return p.Of(nouns[len(nouns)-2])
	}
	word := "update"
	switch {
	case r.Method == "DELETE" && len(nouns) > 1 && attached.HasAny(singular(verb.Words(nouns[len(nouns)-1]))):
		word = "remove"
	case r.Method == "DELETE":
		word = "delete"
	case r.Method == "POST":
		word = "create"
	}
	if len(nouns) == 0 {
		nouns = []string{"repository"}
	}
	for i := range nouns {
		nouns[i] = verb.Singular(nouns[i])
	}
	return verb.InName(word + " " + strings.Join(nouns, " "))
}
