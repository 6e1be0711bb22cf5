package view

import (
	"sayso/backend/inbox/checker"
	"sayso/backend/protect/sandbox"
	"sayso/backend/store"
)

// Auto is what auto mode rests on.
type Auto struct {
	Checker store.CheckerConfig `json:"checker"`
	// About says which model checks, and where it runs.
	About   string        `json:"about"`
	HasKey  bool          `json:"has_key"`
	Sandbox sandbox.State `json:"sandbox"`
}

// Auto describes the checker and the sandbox.
func (a *API) Auto() (Auto, error) {
	config, err := a.home.Config()
	return show(Auto{config.Checker, checker.Describe(config.Checker), a.manager.HasCheckerKey(), sandbox.Status()}, err)
}

// SetCheckerKey keeps the key for the checker's endpoint in the keychain. An empty key removes it.
func (a *API) SetCheckerKey(key string) error { return a.manager.SetCheckerKey(key) }

// TryChecker has the checker judge one safe and one risky call.
func (a *API) TryChecker() ([]checker.Trial, error) {
	config, err := a.home.Config()
	if err != nil {
		return nil, err
	}
	return show(checker.Try(a.beginWork(), a.home, config.Checker))
}
