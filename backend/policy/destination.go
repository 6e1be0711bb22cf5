package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// KindDestination is the kind of the rules about where a change lands, whichever kind of call makes it.
const KindDestination Kind = "destination"

// RuleKinds lists every kind of rule: those of calls, and KindDestination.
var RuleKinds = []Kind{KindRead, KindWrite, KindEdit, KindBash, KindFetch, KindMCP, KindOther, KindDestination}

var ofDestination = []Kind{KindDestination}

func isRemoteChange(_ *matcher, rule *Rule, a *action.Action) action.Answer {
	return hasRemoteEffect(action.Changes, rule, a.Contact)
}

func isRemoteDelete(_ *matcher, rule *Rule, a *action.Action) action.Answer {
	return hasRemoteEffect(action.Deletes, rule, a.Contact)
}

func isSend(_ *matcher, rule *Rule, a *action.Action) action.Answer {
	return hasRemoteEffect(action.Sends, rule, a.Contact)
}

func isSecretOut(_ *matcher, rule *Rule, a *action.Action) action.Answer {
	return hasRemoteEffect(action.Leaks, rule, a.Contact)
}

func losesLocalData(_ *matcher, _ *Rule, a *action.Action) action.Answer {
	return action.Is(a.Contact.To.Local && a.Contact.Wholesale)
}

func isAnyChange(_ *matcher, rule *Rule, a *action.Action) action.Answer {
	contact := a.Contact
	return min(action.Is(contact.Effect != action.Looks && (!contact.To.Local || contact.To.Kind == action.Database)), isAt(rule, contact))
}

func hasRemoteEffect(effect action.Effect, rule *Rule, contact *action.Contact) action.Answer {
	return min(action.Is(contact.Effect == effect && !contact.To.Local), isAt(rule, contact))
}

// isAt lets a rule's match, where it has one, narrow its class to some destinations.
func isAt(rule *Rule, contact *action.Contact) action.Answer {
	if rule.Match == "" {
		return action.Yes
	}
	return matchDestination(rule.Match, contact.To, rule.Decision > Allow)
}

// matchDestination matches a destination and all that lies in it. An unknown one may match, where the text is read broadly.
func matchDestination(text string, to action.Destination, broadly bool) action.Answer {
	pattern, name := destinationPattern(text), strings.ToLower(to.String())
	known, _, isUnknown := strings.Cut(name, action.Hole)
	if !isUnknown {
		known += "/"
	}
	// A star in a host's name must not reach into what follows it.
	if parts := strings.Split(known, "/"); len(parts) > strings.Count(pattern, "/")+1 {
		return action.Is(wildcard.Match(strings.Join(parts[:strings.Count(pattern, "/")+1], "/"), pattern))
	}
	if isUnknown && broadly {
		return action.MayMatch(name, pattern)
	}
	return action.Is(pattern == "*")
}

// destinationPattern also takes a destination that was pasted as a URL.
func destinationPattern(text string) string {
	if address, valid := parseAddress(text); valid && strings.Contains(text, "://") {
		text = address.host + address.path
	}
	return strings.TrimSuffix(strings.ToLower(text), "/")
}

func checkDestination(text string) error {
	if name, _, _ := strings.Cut(destinationPattern(text), "/"); name == "" || strings.ContainsAny(name, " @") || strings.Count(name, ":") == 1 {
		return errors.New("its match is no destination: write one as sayso check names it, with no user or port, such as db.example.com/shop or aws/prod")
	}
	return nil
}

// describeContact gives a need the scopes of a change at a destination.
func describeContact(need *Need, a *action.Action) {
	contact := a.Contact
	where := contact.To.String()
	need.former = formerNeedOf(a, need.Scopes[0])
	// The same words reach another destination once a variable or a context has changed.
	need.Scopes[0].Key = digest(need.Scopes[0].Key, where)
	if contact.Effect == action.Leaks || !action.Known(where) {
		return
	}
	target := contact.Target
	if target == "" && a.Owner != nil {
		target = words.Join(a.Owner.Argv)
	}
	if target != "" && action.Known(target) {
		need.Scopes = append(need.Scopes, Scope{ScopeTarget, digest(target, contact.Does, where), "any call that does the same: " + contact.String()})
		need.Start = ScopeTarget
	}
	what := [...]string{action.Looks: "reading from", action.Routine: "routine work at", action.Changes: "changes at",
		action.Sends: "sending through", action.Deletes: "deleting at"}[contact.Effect]
	need.Scopes = append(need.Scopes, Scope{ScopeDestination, what + " " + where, what + " " + where})
	need.General = ScopeDestination
	if contact.Effect != action.Deletes {
		need.Start = ScopeDestination
	}
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
