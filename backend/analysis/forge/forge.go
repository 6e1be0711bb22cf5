// Package forge tells the routine of a project's own forge and tracker from other changes there.
// The command lines, the REST and GraphQL APIs and the MCP servers of forges all come here, so that they meet the same rules.
package forge

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// Work is what one request does at a forge.
type Work struct {
	action.Contact
	// Branch is set where it moves or deletes a branch, which the rules about pushes judge.
	Branch *Branch
}

// Branch is a change to a branch that no git command makes.
type Branch struct {
	// Name is empty for the default branch.
	Name string
	// Merged names the pull request that is merged into it, if one is.
	Merged          string
	Deletes, Forces bool
}

const (
	// tracked are the things that anyone on a project opens, edits and closes all day.
	tracked words.Set = "issue pr mr pull comment review reviewer reply thread note discussion label milestone reaction assignee " +
		"ticket task subtask story epic card worklog transition item notification"
	// attached are those of them that an edit takes off an issue or a pull request.
	attached words.Set = "label assignee reviewer reaction sub dependency pending"
	// administered are what makes a change more than routine, whatever else its name holds.
	administered words.Set = "protection ruleset permission collaborator secret webhook hook setting deployment environment"
	runs         words.Set = "run job workflow pipeline ci check build"
)

// IsRoutine reports whether a phrase is everyday work on issues, pull requests and CI.
func IsRoutine(p verb.Phrase) bool {
	nouns := singular(p.Object)
	switch {
	case !p.Known() || administered.HasAny(nouns) || p.Verb == "transfer" || p.Verb == "merge":
		return false
	case p.Verb == "rerun" || p.Verb == "retry":
		return runs.HasAny(nouns)
	case p.Effect == action.Deletes:
		return slices.Contains(nouns, "cache") || p.Verb == "unassign" || p.Verb != "delete" && attached.HasAny(nouns)
	default:
		return tracked.HasAny(nouns) || slices.Contains(nouns, "merge") && slices.Contains(nouns, "request")
	}
}

func singular(all []string) []string {
	nouns := make([]string, len(all))
	for i, word := range all {
		nouns[i] = verb.Singular(word)
	}
	return nouns
}

// Doing says what a phrase such as "create issue" does in a repository.
func Doing(f destination.Finder, p verb.Phrase, in action.Destination) Work {
	work := Work{Contact: action.Contact{To: in, Effect: p.Effect, Does: p.String()}}
	nouns := singular(p.Object)
	isRequest := words.Set("pr mr pull").HasAny(nouns) || slices.Contains(nouns, "merge") && slices.Contains(nouns, "request")
	switch {
	case p.Reads():
	case !p.Known():
		work.Effect = action.Changes
	case isRequest && (p.Verb == "merge" || p.Verb == "accept" || p.Verb == "enable" && slices.Contains(nouns, "merge")):
		work.Effect, work.Branch = action.Routine, &Branch{Merged: "a pull request"}
	case IsRoutine(p):
		work.Effect = action.Routine
	case p.Effect == action.Changes && p.Verb == "create" && slices.Contains(nouns, "release"):
		work.Effect = action.Sends
	}
	return work.InRepositoryOf(f)
}

// OfWorkflow makes starting a workflow routine where its name says that it only checks the project.
func (w Work) OfWorkflow(name string) Work {
	const checks words.Set = "ci test tests lint check checks build e2e unit integration yml yaml"
	named := verb.Words(name)
	if w.Effect == action.Changes && len(named) > 0 && !slices.ContainsFunc(named, func(word string) bool { return !checks.Has(word) }) {
		w.Effect = action.Routine
	}
	return w
}

// InRepositoryOf makes a change in a repository of another owner one that speaks in the person's name.
func (w Work) InRepositoryOf(f destination.Finder) Work {
	if w.Effect != action.Looks && !f.IsOwn(w.To) {
		w.Effect = max(w.Effect, action.Sends)
		if w.Branch != nil && !w.Branch.Deletes && !w.Branch.Forces {
			w.Branch = nil // the project's default branch and its approvals say nothing about theirs
		}
	}
	return w
}

// Committing says what a commit through the forge does. An empty branch is the default one.
func Committing(f destination.Finder, branch Branch, in action.Destination) Work {
	contact := action.Contact{To: in, Effect: action.Routine, Does: "changes a branch"}
	return Work{Contact: contact, Branch: &branch}.InRepositoryOf(f)
}
