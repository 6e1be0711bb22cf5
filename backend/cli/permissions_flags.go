package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/team/org"
)

// ruleFlags are the flags that add and edit share. Each one that is given changes one thing in a rule.
type ruleFlags struct {
	cmd     *cobra.Command
	changes []func(*policy.Rule) error
}

func (f *ruleFlags) apply(rule *policy.Rule) error {
	for _, change := range f.changes {
		if err := change(rule); err != nil {
			return err
		}
	}
	for _, name := range []string{"person-only", "never-save", "max-scope", "max-time"} {
		if rule.Decision != policy.Ask && f.cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is for a rule that asks: add --decision ask", name)
		}
	}
	return nil
}

// text declares a flag that takes a value.
func (f *ruleFlags) text(name, usage string, change func(rule *policy.Rule, value string) error, choices ...string) {
	f.cmd.Flags().Func(name, usage, func(value string) error {
		f.changes = append(f.changes, func(rule *policy.Rule) error { return change(rule, value) })
		return nil
	})
	if len(choices) > 0 {
		completeFlag(f.cmd, name, choices)
	}
}

// toggle declares a flag that is on, or with "=false" off.
func (f *ruleFlags) toggle(name, usage string, change func(rule *policy.Rule, on bool)) {
	on := f.cmd.Flags().Bool(name, false, usage)
	f.changes = append(f.changes, func(rule *policy.Rule) error {
		if f.cmd.Flags().Changed(name) {
			change(rule, *on)
		}
		return nil
	})
}

func (s *session) addRuleFlags(cmd *cobra.Command, withLimits bool) *ruleFlags {
	f := &ruleFlags{cmd: cmd}
	f.matchType(policy.Exact, "match the whole of MATCH (the default)")
	f.matchType(policy.Prefix, "match whole leading words, all that lies below a folder or URL, or the start of a tool's name")
	f.matchType(policy.Glob, "match a pattern with * and **")
	var classes []string
	for _, class := range policy.Classes() {
		classes = append(classes, completion(string(class.Name), class.About))
	}
	f.text("class", "match the class of that `NAME`: see sayso permissions classes", func(rule *policy.Rule, name string) error {
		rule.MatchType = policy.MatchType(name)
		return nil
	}, classes...)
	cmd.MarkFlagsMutuallyExclusive("exact", "prefix", "glob", "class")

	f.text("for", "end the rule after a `TIME` such as 30m, 2h or 7d, or keep it always", setExpiry)
	f.text("except", "leave a `MATCH` alone; can be repeated", func(rule *policy.Rule, match string) error {
		rule.Exclusions = append(withoutItem(rule.Exclusions, match), match)
		return nil
	})
	f.text("reason", "say why, in a `TEXT` for you and the agent", func(rule *policy.Rule, text string) error {
		rule.Reason = text
		return nil
	})
	f.text("instead", "tell a refused agent what to do instead, in a `TEXT`", func(rule *policy.Rule, text string) error {
		rule.Instead = text
		return nil
	})
	f.text("repository", "hold only in the repository of a `DIR`, such as .", func(rule *policy.Rule, dir string) (err error) {
		rule.Repository, err = s.manager().RuleRepository(dir)
		return err
	})
	if withLimits {
		f.addLimitFlags()
	}
	return f
}

func (f *ruleFlags) matchType(how policy.MatchType, usage string) {
	f.toggle(string(how), usage, func(rule *policy.Rule, on bool) {
		if on {
			rule.MatchType = how
		}
	})
}

func (f *ruleFlags) addLimitFlags() {
	f.toggle("person-only", "keep the ask from the checker and from supervisors", func(rule *policy.Rule, on bool) { rule.PersonOnly = on })
	f.toggle("never-save", "let no approval be saved", func(rule *policy.Rule, on bool) { rule.Limits.Never = on })
	f.text("max-scope", "the widest `SCOPE` of a saved approval", func(rule *policy.Rule, scope string) (err error) {
		rule.Limits.Scope, err = oneOf("--max-scope", scope, org.Scopes)
		return err
	}, scopeNames...)
	f.text("max-time", "the longest `TIME` of a saved approval, or always", func(rule *policy.Rule, text string) error {
		duration, err := parseTimeOrAlways(text)
		rule.Limits.Minutes = int(math.Ceil(duration.Minutes()))
		return err
	})
}

func (f *ruleFlags) addEditFlags() {
	f.text("decision", "change the `DECISION` to allow, ask or deny", func(rule *policy.Rule, text string) error {
		return rule.Decision.UnmarshalText([]byte(text))
	}, decisionNames...)
	f.text("kind", "change the `KIND`", func(rule *policy.Rule, kind string) error {
		rule.Kind = policy.Kind(kind)
		return nil
	}, names(policy.RuleKinds)...)
	f.text("match", "change the `MATCH`", func(rule *policy.Rule, match string) error {
		rule.Match = match
		return nil
	})
	f.text("drop-except", "drop the exceptions for a `MATCH`, in every repository", func(rule *policy.Rule, match string) error {
		before := len(rule.Exclusions) + len(rule.Exceptions)
		rule.Exclusions = withoutItem(rule.Exclusions, match)
		rule.Exceptions = slices.DeleteFunc(rule.Exceptions, func(exception policy.Exception) bool { return exception.Match == match })
		if len(rule.Exclusions)+len(rule.Exceptions) == before {
			return fmt.Errorf("the rule has no exception %q", match)
		}
		return nil
	})
	f.toggle("everywhere", "hold in every repository", func(rule *policy.Rule, on bool) {
		if on {
			rule.Repository = ""
		}
	})
	f.cmd.MarkFlagsMutuallyExclusive("repository", "everywhere")
}

func setExpiry(rule *policy.Rule, text string) error {
	duration, err := parseTimeOrAlways(text)
	rule.Expires = time.Time{}
	if duration > 0 {
		rule.Expires = time.Now().Add(duration).Round(time.Second)
	}
	return err
}

// parseTimeOrAlways returns zero for "always".
func parseTimeOrAlways(text string) (time.Duration, error) {
	lifetime, duration, err := manage.ParseLifetime(text)
	if err != nil || lifetime != policy.Timed && lifetime != policy.Forever {
		return 0, errors.New("write a time as 30m, 2h or 7d, or as always")
	}
	return duration, nil
}

func withoutItem(list []string, item string) []string {
	return slices.DeleteFunc(list, func(other string) bool { return other == item })
}

// hasOwnFlags reports whether any flag but --json was given.
func hasOwnFlags(cmd *cobra.Command) (given bool) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { given = given || flag.Changed })
	return given
}
