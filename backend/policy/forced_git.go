package policy

import (
	"fmt"
	"slices"
)

// ForcedGit is what becomes of git's forced commands. It is stored as nothing but the presence of their denies.
type ForcedGit string

// The settings. Only the first two can be chosen.
const (
	// ForcedGitDenied refuses them whatever they would do.
	ForcedGitDenied ForcedGit = "deny"
	// ForcedGitJudged leaves them to the guards on lost work.
	ForcedGitJudged ForcedGit = "judge"
	// ForcedGitMixed is where the person has changed the rules one by one.
	ForcedGitMixed ForcedGit = "mixed"
)

var forcedGitGuards = []string{
	"force-with-lease", "reset-hard", "force-clean", "force-checkout", "force-branch-delete", "force-worktree-remove",
}

// IsForcedGit reports whether the switch for forced git removes the rule.
func IsForcedGit(id string, source Source) bool {
	return source == FromPreset && slices.Contains(forcedGitGuards, id)
}

// OnlyForcedGit reports whether the switch would remove all that refused a call.
func OnlyForcedGit(blocks []Block) bool {
	return len(blocks) > 0 && !slices.ContainsFunc(blocks, func(block Block) bool { return !IsForcedGit(block.Rule, block.Source) })
}

// IsOnlyForcedGit is OnlyForcedGit for a verdict that denies.
func (v *Verdict) IsOnlyForcedGit() bool {
	isOther := func(rule *Rule) bool { return !IsForcedGit(rule.ID, rule.Source) }
	return !slices.ContainsFunc(v.Deciding(), func(f Finding) bool { return len(f.Rules) == 0 || slices.ContainsFunc(f.Rules, isOther) })
}

// ParseForcedGit reads a setting that a person chose.
func ParseForcedGit(text string) (ForcedGit, error) {
	setting := ForcedGit(tidy(text))
	if setting != ForcedGitDenied && setting != ForcedGitJudged {
		return "", fmt.Errorf("%q is no setting for forced git: use deny or judge", text)
	}
	return setting, nil
}

// ForcedGitOf reads the setting from the rules that hold.
func ForcedGitOf(rules []*Rule) ForcedGit {
	present, denying := 0, 0
	for _, rule := range rules {
		if IsForcedGit(rule.ID, rule.Source) {
			present++
			if rule.Decision == Deny {
				denying++
			}
		}
	}
	switch {
	case present == 0:
		return ForcedGitJudged
	case denying == len(forcedGitGuards):
		return ForcedGitDenied
	default:
		return ForcedGitMixed
	}
}

// SetForcedGit removes the denies of forced git, or brings them back. A deny that is there keeps its exceptions.
func (p *Permissions) SetForcedGit(setting ForcedGit) {
	isForced := func(id string) bool { return slices.Contains(forcedGitGuards, id) }
	p.Changed = slices.DeleteFunc(slices.Clone(p.Changed), func(rule Rule) bool {
		return isForced(rule.ID) && (setting == ForcedGitJudged || rule.Decision != Deny || rule.Repository != "" || !rule.Expires.IsZero())
	})
	p.Removed = slices.DeleteFunc(slices.Clone(p.Removed), isForced)
	if setting == ForcedGitJudged {
		p.Removed = append(p.Removed, forcedGitGuards...)
	}
}
