// Package verb reads what a name says that it does: the name of an MCP tool, a
// subcommand, an SDK's method, a GraphQL mutation, or the end of a URL's path.
// It goes by the verb, never by a noun or by free text.
package verb

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Phrase is a verb and what it acts on. The zero value stands for a name with no known verb.
type Phrase struct {
	Verb   string
	Object []string
	Effect action.Effect
	// Outward is set where the verb makes no sense on one machine, as "deploy" does not.
	Outward bool

	grade grade
	// namesKind is set where the object stands before the verb, and so names a kind, as in "flags delete".
	namesKind bool
}

// Known reports whether a verb was found.
func (p Phrase) Known() bool { return p.grade != noVerb }

// Firm reports whether the verb is hardly ever a noun.
func (p Phrase) Firm() bool { return p.grade == firm }

// OnlyNames reports whether the word that was found only names what is shown, as "status" does.
func (p Phrase) OnlyNames() bool { return p.grade == noun }

// Reads reports whether the verb is known to change nothing.
func (p Phrase) Reads() bool { return p.Known() && p.Effect == action.Looks }

// Runs reports whether the verb only says to run something, as "execute" does.
func (p Phrase) Runs() bool { return running.Has(p.Verb) }

// InName finds the verb in one name, such as delete_repository, issueWrite or apps:destroy.
func InName(name string) Phrase { return inWords(Words(name)) }

const (
	conjunctions words.Set = "and or then"
	// manners stand before a verb, as in batch-get-item.
	manners words.Set = "batch bulk admin transact force"
)

func inWords(all []string) Phrase {
	at, found := -1, entry{}
	for i, word := range all {
		next := lookup(word)
		switch {
		case next.grade == noVerb, isPartOfRequest(all, i):
		case at < 0:
			at, found = i, next
		case conjunctions.Has(all[i-1]):
			if next.effect > found.effect {
				at, found = i, next
			}
		case outranks(word, next, all[at], found, i == len(all)-1):
			at, found = i, next
		}
	}
	if at < 0 {
		return fused(all)
	}
	p := Phrase{Verb: all[at], Object: all[at+1:], Effect: found.effect, Outward: found.outward, grade: found.grade}
	if len(p.Object) == 0 {
		p.Object, p.namesKind = all[:at], true
	}
	return p.refined()
}

// fused finds a verb that is written in one word with its object, as in ldapdelete and flushall.
func fused(all []string) Phrase {
	for _, word := range all {
		// Key-value stores put the kind of value first, as in hset and zadd.
		if verb := strings.TrimSuffix(word[1:], "all"); strings.ContainsAny(word[:1], "hlmrsxz") && words.Set("get set del add push").Has(verb) {
			return inWords([]string{verb, "data"})
		}
		for _, verb := range []string{"delete", "remove", "destroy", "flush", "modify", "update", "upload", "sendto"} {
			object, found := strings.CutSuffix(word, verb)
			if !found {
				object, found = strings.CutPrefix(word, verb)
			}
			if found && len(object) > 1 && !words.Set("ed er ers es ing able auto un").Has(object) {
				return inWords([]string{strings.TrimSuffix(verb, "to"), object})
			}
		}
	}
	return Phrase{}
}

// isPartOfRequest reports whether a word belongs to "pull request" or "merge request".
func isPartOfRequest(all []string, i int) bool {
	isPair := func(first int) bool {
		return first >= 0 && first+1 < len(all) && (all[first] == "pull" || all[first] == "merge") && strings.HasPrefix(all[first+1], "request")
	}
	return isPair(i) || isPair(i-1)
}

// outranks reports whether a later word is the verb, so that the earlier one was a noun.
func outranks(laterWord string, later entry, earlierWord string, earlier entry, isLast bool) bool {
	switch {
	case earlier.grade == firm:
		return false
	case later.grade == firm:
		return earlierWord != "list" || isLast
	case earlier.grade == noun:
		return later.grade == loose
	case earlier.effect == action.Looks:
		return false
	case running.Has(earlierWord) && later.effect != action.Looks:
		return true
	default:
		// One sets or posts a status, where a deploy has one.
		takesStatus := earlierWord == "set" || earlierWord == "post" || earlierWord == "change"
		return isLast && listings.Has(laterWord) && (!takesStatus || laterWord == "list" || earlierWord == "post" && laterWord != "status")
	}
}

// refined lets the object correct the few verbs whose effect depends on it.
func (p Phrase) refined() Phrase {
	switch {
	case p.Verb == "generate" && credentials.HasAny(p.Object), p.Verb == "resolve" && cases.HasAny(p.Object):
		p.Effect = action.Changes
	case p.Runs() && len(p.Object) > 0 && inquiries.Has(p.Object[len(p.Object)-1]):
		p.Effect = action.Looks
	case p.Effect == action.Changes && words.Set("create add new make submit schedule finalize confirm").Has(p.Verb) &&
		sentThings.HasAny(p.Object) && !slices.Contains(p.Object, "draft"):
		p.Effect, p.Outward = action.Sends, true
	}
	return p
}

// maxSubcommands is how far into a command its verb is looked for.
const maxSubcommands = 7

// InCommand finds the verb among a command's operands, as in "flags delete new-checkout".
// It returns the index of the operand that holds it, or -1.
func InCommand(operands []string) (Phrase, int) {
	found, at := Phrase{}, -1
	for i, operand := range operands[:min(len(operands), maxSubcommands)] {
		// A few programs put a dot before the verb, where a file has its extension.
		if group, last, isDotted := strings.Cut(operand, "."); isDotted && lookup(last).grade == firm {
			operand = group + ":" + last
		}
		if !IsSubcommand(operand) {
			continue
		}
		all := Words(operand)
		next := inWords(all)
		if len(all) == 1 && next.Known() {
			all[0] = next.Verb
		}
		// In the middle of a name a verb is only a part of it, as in auto-delete-policy.
		if len(all) > 2 && manners.Has(all[0]) {
			all = all[1:]
		}
		if !next.Known() || next.Verb != all[0] && next.Verb != all[len(all)-1] && !strings.Contains(operand, ":") {
			continue
		}
		if at < 0 || found.yieldsTo(next, len(all) > 1, i == at+1) {
			found, at = next, i
		}
		if found.grade == firm {
			break
		}
	}
	if len(found.Object) == 0 && at > 0 && IsSubcommand(operands[at-1]) {
		found.Object, found.namesKind = Words(operands[at-1]), true
	}
	return found.refined(), at
}

// yieldsTo reports whether a later operand holds the command's verb. A compound one may be a mere name.
func (p Phrase) yieldsTo(later Phrase, isCompound, isNext bool) bool {
	if isCompound && (later.grade != firm || p.Effect == action.Looks && len(p.Object) == 0) {
		return false
	}
	// Further on, "status" may be the name of what is changed.
	mayList := isNext || later.Verb == "list"
	return outranks(later.Verb, entry{effect: later.Effect, grade: later.grade}, p.Verb, entry{effect: p.Effect, grade: p.grade}, mayList)
}

// IsSubcommand reports whether a word has the form of a subcommand, and not of a path, a URL or a sentence.
func IsSubcommand(word string) bool {
	const longest = 64
	return word != "" && len(word) <= longest && isLetter(word[0]) && !strings.ContainsFunc(word, func(r rune) bool {
		return r > 'z' || !isLetter(byte(r)) && !isDigit(byte(r)) && r != '-' && r != '_' && r != ':'
	})
}
