package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/text/words"
)

// FieldError is a fault in one field of a file, named by a path such as "rules.3".
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Err.Error() }
func (e *FieldError) Unwrap() error { return e.Err }

// ruleError is a fault in one rule.
type ruleError struct {
	subject string
	err     error
}

func (e *ruleError) Error() string { return fmt.Sprintf("rule %q: %v", e.subject, e.err) }
func (e *ruleError) Unwrap() error { return e.err }

// Fault drops the rule's name from an error of Normalize, for a screen that shows the rule. Any other error stays as it is.
func Fault(err error) error {
	if named, found := errors.AsType[*ruleError](err); found && named.Error() == err.Error() {
		return named.err
	}
	return err
}

func tidy[T ~string](text T) T { return T(strings.ToLower(strings.TrimSpace(string(text)))) }

// asTyped undoes what pasting from a page or a chat brings along unseen, and what would keep a rule from ever matching.
func asTyped(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		default:
			return r
		}
	}, text)
}

// Normalize tidies a rule as people type it, gives it an id, and checks that it can match something.
func (r *Rule) Normalize() error {
	r.Kind, r.MatchType, r.Limits.Scope = tidy(r.Kind), tidy(r.MatchType), tidy(r.Limits.Scope)
	// Files' names do hold odd spaces, as those of screenshots on a Mac.
	if !slices.Contains(ofFiles, r.Kind) {
		r.Match = asTyped(r.Match)
		for i, exclusion := range r.Exclusions {
			r.Exclusions[i] = asTyped(exclusion)
		}
	}
	r.Match = strings.TrimSpace(r.Match)
	if r.MatchType == "" {
		r.MatchType = Exact
	}
	if r.ID == "" {
		r.ID = shortID("r", string(r.Kind), string(r.MatchType), r.Match, r.Decision.String(), r.Repository)
	}
	if err := r.check(); err != nil {
		return &ruleError{r.Subject(), err}
	}
	return nil
}

func (r *Rule) check() error {
	switch {
	case !slices.Contains(RuleKinds, r.Kind):
		return fmt.Errorf("%q is no kind: use read, write, edit, bash, fetch, mcp, other or destination", r.Kind)
	case r.Decision == NoOpinion:
		return errors.New("it needs a decision: allow, ask or deny")
	case r.Limits.Scope != "" && r.Limits.Scope.Width() < 0:
		return r.Limits.Scope.unknown()
	case r.Limits.Minutes < 0:
		return errors.New("its limit in minutes is negative")
	case slices.Contains(r.Exclusions, ""):
		return errors.New("one of its exclusions is empty")
	case slices.Contains(ofFiles, r.Kind) && slices.ContainsFunc(r.Exclusions, invalidGlob):
		return errors.New("one of its exclusions is no valid glob")
	}
	if err := r.checkExceptions(); err != nil {
		return err
	}
	if class := findClass(r.MatchType); class != nil {
		if !slices.Contains(class.Kinds, r.Kind) {
			return fmt.Errorf("the class %s is for rules of kind %s", class.Name, class.Kinds[0])
		}
		if r.Kind == KindDestination && r.Match != "" {
			return checkDestination(r.Match)
		}
		return nil
	}
	return r.checkMatch()
}

func invalidGlob(glob string) bool { return !doublestar.ValidatePattern(glob) }

func (r *Rule) checkMatch() error {
	switch {
	case r.MatchType != Exact && r.MatchType != Prefix && r.MatchType != Glob:
		return fmt.Errorf("%q is no match type: use exact, prefix, glob or the name of a class", r.MatchType)
	case r.Match == "":
		return errors.New("its match is empty")
	case r.MatchType != Glob && r.HasWildcard():
		return errors.New(`its * would match nothing but a star: make it a pattern, with --glob or the match type "glob"`)
	case slices.Contains(ofFiles, r.Kind) && (strings.HasPrefix(r.Match, "$HOME") || strings.HasPrefix(r.Match, "${")):
		return errors.New("variables have no value in a path: write ~ for home")
	case r.Kind == KindBash && r.MatchType != Glob:
		return words.Check(r.Match)
	case r.Kind == KindDestination:
		return checkDestination(r.Match)
	case r.Kind == KindFetch:
		if _, valid := parseAddress(r.Match); !valid {
			return errors.New("its match names no host")
		}
	case slices.Contains(ofFiles, r.Kind) && r.MatchType == Glob && invalidGlob(r.Match):
		return errors.New("its match is no valid glob")
	}
	return nil
}

// HasWildcard reports whether the match has a star. In a command with quotes or escapes, one may be meant as it is.
func (r *Rule) HasWildcard() bool {
	return strings.Contains(r.Match, "*") && (r.Kind != KindBash || !strings.ContainsAny(r.Match, `'"\`))
}

// NormalizeRules normalizes the rules that a file keeps under field.
func NormalizeRules(field string, rules []Rule) error {
	for i := range rules {
		if err := rules[i].Normalize(); err != nil {
			return &FieldError{fmt.Sprintf("%s.%d", field, i), err}
		}
	}
	return nil
}

// ParseRule reads the short form "KIND MATCH_TYPE MATCH", as in "bash prefix terraform apply".
func ParseRule(text string, decision Decision, source Source) (Rule, error) {
	kind, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	how, match, _ := strings.Cut(strings.TrimSpace(rest), " ")
	rule := Rule{Kind: Kind(kind), MatchType: MatchType(how), Match: match, Decision: decision, Source: source}
	return rule, rule.Normalize()
}

// Subject is the rule's short form, which ParseRule reads.
func (r *Rule) Subject() string {
	return strings.TrimSpace(string(r.Kind) + " " + string(r.MatchType) + " " + r.Match)
}

// StockReason is what a verdict says for a rule that gives no reason.
func (r *Rule) StockReason() string {
	return fmt.Sprintf("the %s rule %q says %s", r.Source, r.Subject(), r.Decision)
}

// Expired reports whether the rule's time is over.
func (r *Rule) Expired(now time.Time) bool { return !r.Expires.IsZero() && !now.Before(r.Expires) }

// shortID is the same for the same parts, so that adding a thing twice keeps one.
func shortID(prefix string, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return prefix + "-" + hex.EncodeToString(sum[:4])
}
