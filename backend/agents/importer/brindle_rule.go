package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
)

func spellBrindle(row gjson.Result) string {
	if !row.IsObject() {
		return row.Raw
	}
	return row.Get("kind").Str + " " + cmp.Or(row.Get("match_type").Str, "exact") + " " + row.Get("match").Str
}

var brindleFields = strings.Fields("id kind match match_type decision source created limits expires expires_at exclusions label repo_root editable protected person_only")

// brindleRule converts a row of either store, or of a repository's file.
func brindleRule(row gjson.Result) codec.Form {
	var decision policy.Decision
	if decision.UnmarshalText([]byte(row.Get("decision").Str)) != nil || decision == policy.NoOpinion {
		return codec.Untranslatable("it is no rule")
	}
	f := brindleMatch(policy.Kind(row.Get("kind").Str), cmp.Or(row.Get("match_type").Str, "exact"), row.Get("match").Str, decision)
	f.Decision, f.Reason, f.Repository = decision, row.Get("label").Str, row.Get("repo_root").Str
	f.Expires = moment(row.Get("expires").Float() + row.Get("expires_at").Float())
	for key := range row.ForEach {
		if !slices.Contains(brindleFields, key.Str) {
			return f.Lose("its field " + key.Str + " is newer than brindle 0.5.1")
		}
	}
	if f.Expired(time.Now()) {
		f.Rule = policy.Rule{Decision: decision}
		return f.Lose("it has expired")
	}
	if decision == policy.Ask {
		f.PersonOnly = row.Get("person_only").Bool()
		f = limited(f, row.Get("limits"))
	}
	for _, exception := range row.Get("exclusions").Array() {
		if f.Lost {
			break
		}
		other := brindleRule(exception)
		if fences(other, f) {
			continue
		}
		// An exception that holds for a time or in one repository would come to hold always.
		other.Lost = other.Lost || decision > policy.Allow && (!other.Expires.IsZero() || other.Repository != "" && other.Repository != f.Repository)
		f = f.Except(other)
	}
	return f
}

// fences reports whether an exception takes one whole repository out of an allow, as choosing a preset in 0.4.7 does.
func fences(exception, f codec.Form) bool {
	return f.Decision == policy.Allow && f.Repository == "" && exception.Decision > policy.Allow && exception.Repository != "" && exception.MatchesAll()
}

func moment(seconds float64) time.Time {
	if seconds <= 0 {
		return time.Time{}
	}
	return time.Unix(int64(seconds), 0).UTC()
}

const sessionMinutes = 24 * 60

func limited(f codec.Form, limits gjson.Result) codec.Form {
	switch scope := limits.Get("max_scope").Str; scope {
	case "", "*", "**", "repository", "all":
	case "branch", "destination", "remote":
		f.Limits.Scope = policy.ScopeName(scope)
	default:
		f.Limits.Scope = policy.ScopeTarget
		f = f.WithNote("an approval covers one target, in place of " + scope)
	}
	switch limits.Get("life").Str {
	case "once":
		f.Limits.Never = true
	case "time":
		f.Limits.Minutes = max(1, int(math.Floor(limits.Get("minutes").Float())))
	case "session":
		f.Limits.Minutes = sessionMinutes
		f = f.WithNote("an approval lasts at most a day, in place of a session")
	}
	return f
}

var brindleClasses = map[string]policy.MatchType{
	"tracked": "tracked", "worktree": "in-repository", "check": "checks", "readonly-pipeline": "read-only", "essential": "read-only", "git-push": "push",
}

// brindleMatch converts a match whose prefix counts characters, and whose star also stands for slashes.
func brindleMatch(kind policy.Kind, how, text string, decision policy.Decision) codec.Form {
	switch how {
	case "exact", "prefix", "glob":
	case "push":
		return brindlePush(text, decision)
	default:
		if class := brindleClasses[how]; class != "" {
			return codec.Match(kind, class, "")
		}
		return codec.Untranslatable("Sayso has other classes in its place: see sayso permissions list")
	}
	switch {
	case codec.IsFileKind(kind):
		return brindlePath(kind, how, text, decision)
	case how == "glob" && strings.Contains(text, "["):
		start, _, _ := strings.Cut(text, "[")
		return codec.Match(kind, policy.Glob, start+"*").Lose("only a glob on paths can hold a set of characters")
	case kind == policy.KindBash && how == "prefix" && strings.HasSuffix(text, " "):
		return codec.Command(policy.Prefix, text)
	case kind == policy.KindBash && how == "prefix":
		return codec.Command(policy.Glob, codec.LiteralGlob(text)+"*")
	case kind == policy.KindBash:
		return codec.Command(policy.MatchType(how), text)
	case kind == policy.KindFetch:
		return brindleAddress(how, text, decision)
	default:
		return codec.Match(kind, policy.MatchType(how), text)
	}
}

func brindlePath(kind policy.Kind, how, text string, decision policy.Decision) codec.Form {
	switch {
	case how == "exact":
		f := codec.Files(kind, text, decision)
		f.MatchType = policy.Exact
		return f
	case how == "prefix" && strings.HasSuffix(text, "/"):
		return codec.Files(kind, codec.EscapePathGlob.Replace(text)+"**", decision)
	case how == "prefix":
		return codec.Files(kind, codec.InWorktree(codec.EscapePathGlob.Replace(text)+"*"), decision)
	default:
		return codec.Files(kind, codec.WildcardPath(text), decision)
	}
}

func brindleAddress(how, text string, decision policy.Decision) codec.Form {
	_, afterScheme, hasScheme := strings.Cut(text, "://")
	switch {
	case how == "glob" && text == "*":
		return codec.Everything(policy.KindFetch)
	case how == "glob" && !hasScheme:
		return codec.Match(policy.KindFetch, policy.Glob, text).WithNote("it is compared with the host, and not with the whole address")
	case how == "glob":
		return codec.Match(policy.KindFetch, policy.Glob, strings.TrimPrefix(text, "*://"))
	case how == "prefix" && decision > policy.Allow && !strings.HasSuffix(text, "/"):
		return codec.Match(policy.KindFetch, policy.Glob, text+"*")
	case afterScheme == "":
		return codec.Untranslatable("it names no host")
	default:
		return codec.Match(policy.KindFetch, policy.MatchType(how), text)
	}
}

// push is the pattern "source → destination @ remote".
type push struct{ source, destination, remote string }

func parsePush(text string) push {
	refs, remote, _ := strings.Cut(text, " @ ")
	source, destination, _ := strings.Cut(refs, "→")
	part := func(text string) string { return cmp.Or(strings.TrimSpace(text), "*") }
	return push{part(source), part(destination), part(remote)}
}

const brindleDefaultBranch = "@default"

func brindlePush(text string, decision policy.Decision) codec.Form {
	p := parsePush(text)
	f := codec.Match(policy.KindBash, "push", p.destination)
	if p.destination == brindleDefaultBranch {
		f = codec.Match(policy.KindBash, "push-default", "")
	}
	switch {
	case p.source == "*" && p.remote == "*":
		return f
	case decision == policy.Allow:
		return f.Lose("a rule about pushes names only their destination")
	default:
		return f.WithNote("it holds for every source and remote")
	}
}
