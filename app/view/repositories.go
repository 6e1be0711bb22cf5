package view

import (
	"errors"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/team/org"
)

// Repository is a repository's own rules and checks.
type Repository struct {
	Name string `json:"id"`
	// Dir is the folder by which the window names the repository in later calls.
	Dir       Raw             `json:"dir"`
	Worktrees []manage.Review `json:"worktrees"`
	// Limited is set where the organization keeps a repository's allows and checks from counting.
	Limited bool `json:"limited"`
	// Problem says why a file could not be read whole.
	Problem string `json:"problem"`
}

// Repositories lists the recent repositories that have rules or checks, after the folder named, if any.
func (a *API) Repositories(named string) ([]Repository, error) {
	named, err := a.folder(named)
	if err != nil {
		return nil, err
	}
	dirs, err := a.RecentRepositories()
	if named != "" {
		dirs = append([]string{named}, dirs...)
	}
	var list []Repository
	limited := !org.Load(a.home).Floor().AllowsUnmatched(policy.KindBash)
	seen := map[string]bool{}
	for _, dir := range dirs {
		opened, openErr := team.OpenAll(a.home, dir)
		if seen[opened.Name] || dir != named && len(opened.Files) == 0 && openErr == nil {
			continue
		}
		seen[opened.Name] = true
		reviews, reviewErr := a.manager.Reviews(opened)
		repository := Repository{Name: opened.Name, Dir: Raw(dir), Worktrees: reviews, Limited: limited}
		if problem := errors.Join(openErr, reviewErr); problem != nil {
			repository.Problem = problem.Error()
		}
		list = append(list, repository)
	}
	return show(list, err)
}

// Trust accepts the allows and checks of one worktree, exactly as they were shown.
func (a *API) Trust(dir string, digests []string) error {
	return team.TrustReview(a.home, dir, digests)
}

// Distrust withdraws all trust from a repository.
func (a *API) Distrust(dir string) error { return team.Revoke(a.home, dir) }

// Starter is a draft of a repository's rules and checks, with what it would have changed.
type Starter struct {
	Entries []manage.Entry `json:"entries"`
	Left    []manage.Entry `json:"left"`
	Impact  manage.Impact  `json:"impact"`
}

// DraftTeam drafts the rules and checks that a repository lacks, and writes nothing.
func (a *API) DraftTeam(dir string) (Starter, error) {
	draft, err := a.manager.DraftTeam(dir)
	if err != nil {
		return Starter{}, err
	}
	a.previews.starter.Store(draft)
	impact, err := a.impact(draft.Proposal(), nil)
	return show(Starter{draft.Entries, draft.Left, impact}, err)
}

// StartTeam writes the draft that was shown last.
func (a *API) StartTeam() error {
	draft := a.previews.starter.Load()
	if draft == nil {
		return errors.New("there is no draft to write")
	}
	return a.manager.StartTeam(draft)
}
