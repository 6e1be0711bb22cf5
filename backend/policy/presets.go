package policy

// DefaultPreset is the preset of a person who has chosen none.
const DefaultPreset = "autonomous"

const pushDefaultID = "push-default"

// Preset is a starting set of ordinary rules.
type Preset struct {
	Name      string    `json:"id"`
	Title     string    `json:"title"`
	About     string    `json:"about"`
	Unmatched Unmatched `json:"unmatched"`
	// PushLimits bound a saved approval of a push to the default branch.
	PushLimits Limits `json:"push_limits"`
	// Minutes caps the life of every saved approval, where it is not zero.
	Minutes int `json:"minutes,omitempty"`

	// allows are the ids of the preset's rules among allowRules.
	// Those that need git come last, so that a cheaper one can answer first.
	allows []string
}

var allowRules = []Rule{
	{ID: "read-tracked", Kind: KindRead, MatchType: "tracked", Decision: Allow, Reason: "git tracks it"},
	{ID: "read-only", Kind: KindBash, MatchType: classReadOnly, Decision: Allow, Reason: "it changes nothing"},
	{ID: "checks", Kind: KindBash, MatchType: "checks", Decision: Allow, Reason: "it is one of the repository's checks"},
	{ID: "agent-commands", Kind: KindBash, MatchType: "agent-tools", Decision: Allow, Reason: "it is one of Sayso's tools for agents"},
	{ID: "agent-tools", Kind: KindMCP, MatchType: "agent-tools", Decision: Allow, Reason: "it is one of Sayso's tools for agents"},

	{ID: "read-repository", Kind: KindRead, MatchType: "in-repository", Decision: Allow, Reason: "it lies in the repository"},
	{ID: "read-roots", Kind: KindRead, MatchType: "in-roots", Decision: Allow, Reason: "it lies in the agent's own folders"},
	{ID: "everyday", Kind: KindBash, MatchType: "everyday", Decision: Allow, Reason: "it builds, tests or lints"},
	{ID: "everyday-output", Kind: KindWrite, MatchType: "everyday-output", Decision: Allow, Reason: "it is output sent to temp"},

	{ID: "write-roots", Kind: KindWrite, MatchType: "in-roots", Decision: Allow, Reason: "it lies in the agent's own folders"},
	{ID: "local-git", Kind: KindBash, MatchType: "local-git", Decision: Allow, Reason: "it is git work that stays on this machine"},

	{ID: "needs-network", Kind: KindBash, MatchType: classNeedsNetwork, Decision: Allow, Reason: "git, gh and package installs may run, also outside the agent's own sandbox"},
}

// autoRules join any preset's rules in auto mode.
var autoRules = []Rule{
	{ID: "auto-read", Kind: KindRead, MatchType: Glob, Match: "**", Decision: Allow, Source: FromPreset, Reason: "auto mode lets reads run"},
	{ID: "auto-write", Kind: KindWrite, MatchType: "in-roots", Decision: Allow, Source: FromPreset, Reason: "auto mode lets writes in the roots run"},
	{ID: "auto-git", Kind: KindBash, MatchType: "local-git", Decision: Allow, Source: FromPreset, Reason: "auto mode lets local git run"},
}

// Presets lists the presets, from the loosest to the strictest.
var Presets = []Preset{
	{
		Name: DefaultPreset, Title: "Autonomous",
		allows: []string{
			"local-git", "write-roots", "everyday-output", "everyday", "read-roots", "read-repository",
			"agent-tools", "agent-commands", "checks", "read-only", "needs-network", "read-tracked",
		},
		About: "Everything runs but for the guards: destructive work is refused, and what cannot be undone asks.",
		Unmatched: Unmatched{
			Read: FallbackAllow, Write: FallbackAllow, Edit: FallbackAllow, Bash: FallbackAllow,
			Fetch: FallbackAllow, MCP: FallbackAllow, Other: FallbackNoOpinion,
		},
	},
	{
		Name: "permissive", Title: "Permissive",
		allows: []string{
			"local-git", "write-roots", "everyday-output", "everyday", "read-roots", "read-repository",
			"agent-tools", "agent-commands", "checks", "read-only", "read-tracked",
		},
		About:      "Edits in the worktree, local git and everyday commands run. The rest asks.",
		Unmatched:  Unmatched{FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk},
		PushLimits: Limits{Scope: ScopeRemote},
	},
	{
		Name: "standard", Title: "Standard",
		allows: []string{
			"everyday-output", "everyday", "read-roots", "read-repository",
			"agent-tools", "agent-commands", "checks", "read-only", "read-tracked",
		},
		About:      "Reading the repository and everyday commands run. Every change asks.",
		Unmatched:  Unmatched{FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk, FallbackAsk},
		PushLimits: Limits{Scope: ScopeDestination, Minutes: 30},
	},
	{
		Name: "secure", Title: "Secure",
		allows: []string{"agent-tools", "agent-commands", "checks", "read-only", "read-tracked"},
		About:  "Only reading tracked files runs. Commands and changes ask, the rest is refused, and no approval outlasts 15 minutes.",
		Unmatched: Unmatched{
			Read: FallbackDeny, Write: FallbackAsk, Edit: FallbackAsk, Bash: FallbackAsk,
			Fetch: FallbackAsk, MCP: FallbackDeny, Other: FallbackDeny,
		},
		PushLimits: Limits{Scope: ScopeBranch, Minutes: 15},
		Minutes:    15,
	},
}

// FindPreset returns the preset of that name, or nil.
func FindPreset(name string) *Preset {
	for i := range Presets {
		if Presets[i].Name == name {
			return &Presets[i]
		}
	}
	return nil
}

// Rules returns the preset's guards and allows.
func (p *Preset) Rules() []Rule {
	rules := append(make([]Rule, 0, len(guards)+len(p.allows)), guards...)
	for _, id := range p.allows {
		rules = append(rules, *FindRule(allowRules, id))
	}
	for i := range rules {
		rules[i].Source = FromPreset
		if rules[i].ID == pushDefaultID {
			rules[i].Limits = p.PushLimits
		}
	}
	return rules
}
