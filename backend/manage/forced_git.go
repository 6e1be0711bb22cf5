package manage

import (
	"errors"

	"sayso/backend/policy"
)

// ForcedGit is the switch for git's forced commands, as it is shown.
type ForcedGit struct {
	Setting policy.ForcedGit `json:"setting"`
	// Title names the switch in its "judge" position, and About says what that does.
	Title string `json:"title"`
	About string `json:"about"`
	// Forbidden says why it cannot be set to "judge".
	Forbidden string `json:"forbidden,omitempty"`
}

const (
	judgeForcedGitTitle = "Judge forced git by what it loses"
	judgeForcedGitAbout = "A hard reset, a push with a lease, and a forced clean, checkout, or removal of a branch or worktree " +
		"run where they lose nothing, and ask where they would. A plain force push stays refused."
	denyForcedGitAbout = "Forced git is refused whatever it would do."
)

// AboutForcedGit says what a setting does.
func AboutForcedGit(setting policy.ForcedGit) string {
	if setting == policy.ForcedGitJudged {
		return judgeForcedGitAbout
	}
	return denyForcedGitAbout
}

// ForcedGit returns the switch as it stands.
func (m Manager) ForcedGit() ForcedGit {
	p := m.engine(nil).Context(m.Dir).Policy
	state := ForcedGit{Setting: policy.ForcedGitOf(p.Rules), Title: judgeForcedGitTitle, About: judgeForcedGitAbout}
	if p.Held {
		state.Forbidden = "your organization holds you to what the preset refuses"
	}
	return state
}

// CheckForcedGit reads a setting as a person typed it, and says why it cannot be chosen, if so.
func (m Manager) CheckForcedGit(text string) (policy.ForcedGit, error) {
	setting, err := policy.ParseForcedGit(text)
	if forbidden := m.ForcedGit().Forbidden; setting == policy.ForcedGitJudged && forbidden != "" {
		return "", errors.New("forced git stays refused: " + forbidden)
	}
	return setting, err
}

// SetForcedGit throws the switch.
func (m Manager) SetForcedGit(text string) error {
	setting, err := m.CheckForcedGit(text)
	if err != nil {
		return err
	}
	_, err = m.update(func(p *policy.Permissions) error {
		p.SetForcedGit(setting)
		return nil
	})
	return err
}

// judgeForcedGit plans the switch as a way forward from a deny.
func (p *unblockPlan) judgeForcedGit(blocks []policy.Block) error {
	if !policy.OnlyForcedGit(blocks) {
		return errors.New("the call would still be refused, since not only forced git stops it")
	}
	if err := p.policy.CheckLift(&blocks[0]); err != nil {
		return err
	}
	p.ruleEdits = append(p.ruleEdits, func(permissions *policy.Permissions) error {
		permissions.SetForcedGit(policy.ForcedGitJudged)
		return nil
	})
	p.say("Forced git is judged by what it loses, in every repository. %s", judgeForcedGitAbout)
	return nil
}
