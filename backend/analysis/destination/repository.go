package destination

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Repository returns the destination of "owner/name", "host/owner/name", or a URL in any form that git takes.
// Host is the forge where the text names none. Empty text stands for the project's own repository.
func (f Finder) Repository(text, host string) action.Destination {
	if text == "" {
		if remotes := f.remotes(); len(remotes) > 0 {
			return remotes[0]
		}
		return action.Destination{Kind: action.Repository, Name: host}
	}
	first, _, _ := strings.Cut(text, "/")
	if !strings.ContainsAny(first, ".:") {
		text = host + "/" + text
	}
	return repositoryAt(text)
}

func repositoryAt(url string) action.Destination {
	if !strings.Contains(url, "://") {
		url = strings.Replace(url, ":", "/", 1) // as in git@host:owner/name
	}
	a := Parse(url)
	name, _, _ := strings.Cut(strings.Trim(a.Path, "/"), "/-/")
	if parts := strings.Split(name, "/"); len(parts) > 3 && (parts[2] == "issues" || parts[2] == "pull" || parts[2] == "pulls") {
		name = parts[0] + "/" + parts[1]
	}
	isFolder := a.Scheme == "file" || strings.HasPrefix(url, "/") || strings.HasPrefix(url, ".")
	return action.Destination{Kind: action.Repository, Name: a.Host, Part: strings.TrimSuffix(name, ".git"), Local: isFolder || IsLocal(a.Host)}
}

// IsOwn reports whether a repository has the same owner as one of the project's remotes.
func (f Finder) IsOwn(repository action.Destination) bool {
	owner, _, _ := strings.Cut(repository.Part, "/")
	return owner == "" || slices.ContainsFunc(f.remotes(), func(remote action.Destination) bool {
		remoteOwner, _, _ := strings.Cut(remote.Part, "/")
		return strings.EqualFold(owner, remoteOwner)
	})
}

// HostsProject reports whether one of the project's remotes lies on a host, or on the one whose API it serves.
func (f Finder) HostsProject(host string) bool {
	return slices.ContainsFunc(f.remotes(), func(remote action.Destination) bool {
		return remote.Name == host || "api."+remote.Name == host
	})
}

// Remote returns the repository of one of git's remotes, and whether there is such a remote.
func (f Finder) Remote(name string) (action.Destination, bool) {
	settings := section(f.gitConfig(), `remote "`+name+`"`)
	url := cmp.Or(assignment(settings, "pushurl"), assignment(settings, "url"))
	return repositoryAt(url), url != ""
}

// remotes puts origin first.
func (f Finder) remotes() []action.Destination {
	var all []action.Destination
	for _, block := range strings.Split(f.gitConfig(), `[remote "`)[1:] {
		name, _, _ := strings.Cut(block, `"`)
		if remote, found := f.Remote(name); found && name == "origin" {
			all = slices.Insert(all, 0, remote)
		} else if found {
			all = append(all, remote)
		}
	}
	return all
}

// gitConfig is read as a file, since starting git would double the time of every gh command.
func (f Finder) gitConfig() string {
	repo := f.Workspace.Repo()
	if action.Known(f.Dir) {
		repo = cmp.Or(f.Workspace.RepoAt(f.Workspace.Resolve(f.Dir)), repo)
	}
	if repo == nil {
		return ""
	}
	return f.read(repo.CommonDir + "/config")
}
