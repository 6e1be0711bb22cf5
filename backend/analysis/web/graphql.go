package web

import (
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/verb"
)

// graphQL returns the request's GraphQL document, which is a Hole where it cannot be read.
func (r *request) graphQL() (document string, isGraphQL bool) {
	if r.Method != "GET" && r.Method != "POST" {
		return "", false
	}
	document = r.field("query")
	switch body := strings.TrimSpace(r.Body); {
	case strings.HasPrefix(body, "["):
		for _, query := range gjson.Get(body, "#.query").Array() {
			document += query.Str + "\n"
		}
	case strings.Contains(r.header("Content-Type"), "graphql"):
		document = body
	}
	path := strings.ToLower(r.Host + r.Path)
	if strings.Contains(path, "graphql") || strings.HasSuffix(path, "/gql") {
		return document, IsGraphQL(document) || r.Method == "POST"
	}
	// Elsewhere a query in braces may as well be JSON, such as the filter of a delete.
	return document, IsGraphQL(document) && !strings.HasPrefix(strings.Join(strings.Fields(document), ""), `{"`) && !verb.InName(r.Path).Firm()
}

// IsGraphQL reports whether text starts as a GraphQL document does.
func IsGraphQL(text string) bool {
	first, _ := nextToken(text)
	return (first == "{" || first == "query" || first == "mutation" || first == "fragment") && strings.Contains(text, "{")
}

func (r *request) graphQLWork(document string) forge.Work {
	gravest := r.doing(verb.InName("read data"))
	for _, p := range Mutations(document) {
		work := r.doing(p)
		if r.isForge() {
			work = forge.Doing(r.finder, p, r.finder.Repository("", strings.TrimPrefix(r.Host, "api.")))
			if len(p.Object) == 1 && p.Object[0] == "ref" || strings.Join(p.Object, " ") == "commit on branch" {
				work.Effect, work.Branch = action.Routine, &forge.Branch{Name: action.Hole, Deletes: p.Effect == action.Deletes}
			}
		}
		if work.Effect > gravest.Effect {
			gravest.Contact = work.Contact
		}
		if work.Branch != nil && (gravest.Branch == nil || work.Branch.Deletes) {
			gravest.Branch = work.Branch
		}
	}
	return gravest
}

// Mutations says what each mutation in a GraphQL document does. A part that cannot be read counts as one.
func Mutations(document string) []verb.Phrase {
	if !IsGraphQL(document) {
		return []verb.Phrase{verb.InName("change")}
	}
	const most = 256
	var found []verb.Phrase
	braces, parentheses, inMutation := 0, 0, false
	for token, rest := nextToken(document); token != ""; token, rest = nextToken(rest) {
		next, _ := nextToken(rest)
		switch {
		case len(found) == most:
			// Any of the rest may delete.
			return append(found, verb.InName("delete").Of("resource"))
		case token == "(":
			parentheses++
		case token == ")":
			parentheses--
		case parentheses > 0:
		case token == "{":
			braces++
		case token == "}":
			braces--
			inMutation = inMutation && braces > 0
		case braces == 0:
			if inMutation = inMutation || token == "mutation"; token == action.Hole {
				found = append(found, verb.InName("change"))
			}
		case inMutation && braces == 1 && next != ":" && token != ":" && token != ",":
			found = append(found, mutation(token))
		}
	}
	return found
}

// mutation is a change, whatever its name says.
func mutation(name string) verb.Phrase {
	if p := verb.InName(name); p.Known() && !p.Reads() {
		return p
	}
	return verb.InName("change").Of(name)
}

// nextToken returns a name, a whole string or one other character. It skips spaces and comments.
func nextToken(text string) (token, rest string) {
	for text = strings.TrimSpace(text); strings.HasPrefix(text, "#"); text = strings.TrimSpace(text) {
		_, text, _ = strings.Cut(text, "\n")
	}
	if text == "" {
		return "", ""
	}
	end := strings.IndexFunc(text, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	if end < 0 {
		return text, ""
	}
	if text[0] == '"' {
		for end = 1; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end++
	}
	end = min(max(end, 1), len(text))
	return text[:end], text[end:]
}
