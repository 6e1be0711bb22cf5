package view

import (
	"sayso/backend/team"
)

// Repository is a repository's own rules and checks.
type Repository struct {
	team.Repository
	// Dir is the folder by which the window names the repository in later calls.
	Dir Raw `json:"dir"`
	// Untrusted holds the digests of the files whose allows and checks wait for trust.
	Untrusted []string `json:"untrusted"`
	// Problem says why a file could not be read whole.
	Problem string `json:"problem"`
}

// Repositories lists the recent repositories that have rules or checks, after the folder named, if any.
func (a *API) Repositories(named string) ([]Repository, error) {
	dirs, err := a.RecentRepositories()
	if named != "" {
		dirs = append([]string{named}, dirs...)
	}
	var list []Repository
	seen := map[string]bool{}
	for _, dir := range dirs {
		opened, openErr := team.Open(a.home, dir)
		if seen[opened.Name] || dir != named && len(opened.Files) == 0 && openErr == nil {
			continue
		}
		seen[opened.Name] = true
		repository := Repository{Repository: *opened, Dir: Raw(dir), Untrusted: opened.Untrusted()}
		if openErr != nil {
			repository.Problem = openErr.Error()
		}
		list = append(list, repository)
	}
	return show(list, err)
}

// Trust accepts a repository's allows and checks, exactly as they were shown.
func (a *API) Trust(dir string, digests []string) error { return team.Trust(a.home, dir, digests) }

// Distrust withdraws all trust from a repository.
func (a *API) Distrust(dir string) error { return team.Revoke(a.home, dir) }
