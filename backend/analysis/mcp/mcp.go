// Package mcp says what a call of an MCP tool does, from the verb in its name and from its arguments.
// Commands, paths, URLs, SQL and branches among them go to the analysis that judges them anywhere else.
package mcp

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/web"
	"sayso/backend/text/words"
)

// Use is what one call of a tool does.
type Use struct {
	// Understood is false where Sayso cannot tell. Requests and Work still hold what it did find.
	Understood bool
	// Requests are what the call does on this machine, starting in Dir where that is set.
	Requests []action.Request
	Dir      string
	Work     []forge.Work
}

// call is a call of a tool while it is read.
type call struct {
	Use
	arguments
	finder destination.Finder
	// tool is its full name, and server the name that the person gave to its server.
	tool, server string
	// serverWords and nameWords are the words of the server's name and of the tool's own.
	serverWords, nameWords []string
	phrase                 verb.Phrase
}

// Read says what the tool mcp__SERVER__NAME does with its arguments, which are JSON.
func Read(tool, json string, f destination.Finder) Use {
	server, name, _ := strings.Cut(strings.TrimPrefix(tool, "mcp__"), "__")
	c := &call{arguments: parseArguments(json), finder: f, tool: tool, server: strings.ReplaceAll(strings.ToLower(server), "-", "_")}
	c.serverWords = slices.DeleteFunc(verb.Words(server), words.Set("mcp server plugin claude ai official local").Has)
	c.nameWords = verb.Words(name)
	c.phrase = c.selected(verb.InName(name))

	// Each reports whether the tool is of its kind, and has then said all that the call does.
	for _, readAs := range []func() bool{c.asBrowser, c.asGit, c.asCommand, c.asQuery, c.asRequest, c.asForge, c.asFiles} {
		if readAs() {
			c.checkTokens()
			return c.Use
		}
	}
	c.byVerb()
	c.readsUploads()
	c.checkTokens()
	return c.Use
}

// mentions reports whether the server's name or the tool's has one of the words.
func (c *call) mentions(set words.Set) bool {
	return set.HasAny(c.serverWords) || set.HasAny(c.nameWords)
}

// serverIs reports whether the server's name has no words but these.
func (c *call) serverIs(set words.Set) bool {
	return len(c.serverWords) > 0 && !slices.ContainsFunc(c.serverWords, func(word string) bool { return !set.Has(word) })
}

// selected lets an argument such as "method" say what a tool with several uses does.
func (c *call) selected(named verb.Phrase) verb.Phrase {
	choice := c.text("method action operation operationname op subcommand verb")
	chosen := verb.InName(choice)
	isVague := !named.Known() || named.OnlyNames() || named.Runs() || words.Set("write manage trigger rollout").Has(named.Verb)
	if !verb.IsSubcommand(choice) || !chosen.Known() || !isVague && chosen.Effect <= named.Effect {
		return named
	}
	if len(verb.Words(choice)) == 1 {
		object := named.Object
		if !named.Known() {
			object = c.nameWords
		}
		return verb.InName(choice + " " + strings.Join(object, " "))
	}
	return chosen
}

// localServers work on this machine alone.
const localServers words.Set = "memory ide serena jetbrains idea vscode eslint lsp language sequential thinking time " +
	"xcodebuild xcode build simulator ios docker podman tmux task master taskmaster storybook"

func (c *call) destination() action.Destination {
	if context := c.text("context kubecontext"); context != "" && c.mentions(clusters) {
		return c.finder.Cluster(destination.Kube{Context: context})
	}
	// What such a server deletes is not in the worktree, so undo could not bring it back.
	isLocal := c.serverIs(localServers) && c.phrase.Effect < action.Sends && !c.phrase.Outward && c.server != "task"
	return action.Destination{Kind: action.Server, Name: "mcp", Part: c.server, Local: isLocal}
}

// contact adds what the call does at its server.
func (c *call) contact(contact action.Contact) { c.work(forge.Work{Contact: contact}) }

func (c *call) work(work forge.Work) {
	switch {
	case c.isTrue("dryrun validateonly"):
		work.Effect, work.Branch, work.Wholesale = action.Looks, nil, false
	case work.Effect == action.Changes && (c.isTrue("public ispublic") || c.text("visibility") == "public"):
		work.Effect = action.Sends
	}
	work.Target = c.tool + " " + c.raw
	c.Understood, c.Work = true, append(c.Work, work)
}

const trackers words.Set = "tracker linear jira atlassian youtrack shortcut asana trello clickup todoist redmine plane beads " +
	"monday devops ado issue issues"

// byVerb judges a tool by its name alone.
func (c *call) byVerb() {
	p := c.phrase
	if !p.Known() || p.Reads() && (c.mayHideVerb() || c.showsCredential()) {
		return
	}
	contact := action.Contact{To: c.destination(), Effect: p.Effect, Does: p.String()}
	switch {
	case p.Runs() && contact.To.Local && c.text("code script") != "":
		return // code in a language that is not known
	case p.Reads() && (strings.Contains(c.raw, `"$out"`) || strings.Contains(c.raw, `"$merge"`)):
		contact.Effect, contact.Does = action.Changes, "stores the result of an aggregation"
	case !p.Reads() && c.mentions(trackers) && !c.mentions("confluence") && forge.IsRoutine(p):
		contact.Effect = action.Routine
	}
	c.contact(contact)
}

// mayHideVerb reports whether a name that only ends in a noun may start with a verb that is not known, as bump_version does.
func (c *call) mayHideVerb() bool {
	const subjects words.Set = "user account project repo cluster node pod database db table index collection service system " +
		"file directory page job build health api pg ps kubectl helm git docker"
	if len(c.nameWords) == 0 {
		return true
	}
	first := c.nameWords[0]
	isSubject := subjects.Has(first) || verb.Singular(first) != first || slices.Contains(c.serverWords, first)
	return c.phrase.OnlyNames() && !isSubject && !verb.InName(first).Known()
}

// showsCredential reports whether a read may put a credential into the conversation, which is not for Sayso to allow.
func (c *call) showsCredential() bool {
	object := slices.DeleteFunc(slices.Clone(c.phrase.Object), words.Set("value values string").Has)
	return c.phrase.Verb != "list" && len(object) > 0 &&
		words.Set("secret password credential token").Has(verb.Singular(object[len(object)-1]))
}

// checkTokens finds another service's token among the arguments.
func (c *call) checkTokens() {
	if len(c.Work) == 0 && c.Understood {
		return
	}
	for _, secret := range web.Spelled(c.raw) {
		if service := verb.Words(secret.Name); !c.mentions(words.Set(service[len(service)-1])) && c.text("url") == "" {
			c.Work = append(c.Work, forge.Work{Contact: action.Contact{To: c.destination(), Effect: action.Leaks, Does: "sends " + secret.Name}})
		}
	}
}
