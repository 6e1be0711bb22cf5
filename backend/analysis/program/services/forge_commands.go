package services

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
)

// forgeHost is the forge that a command speaks to where its arguments name none.
func forgeHost(c *program.Call) string {
	if c.Argv[0].HasSuffix("gh") {
		return cmp.Or(reach.Option(c, "hostname"), reach.Finder(c).Variable("GH_HOST"), "github.com")
	}
	return cmp.Or(reach.Option(c, "hostname"), reach.Finder(c).Repository("", "gitlab.com").Name)
}

// forgeCommand adds what a command such as "gh issue create" does at the forge.
func forgeCommand(c *program.Call) {
	noun, name := c.Operand(0).Text(), c.Operand(1).Text()
	if len(c.Chain) > 1 || name == "" || word.IsAmong(noun, "alias config extension ext completion help browse search copilot") ||
		word.IsAmong(name, "clone checkout co set-default ssh") {
		return
	}
	repository := cmp.Or(reach.Option(c, "repo"), reach.Finder(c).Variable("GH_REPO"))
	if named := c.Operand(2); named.HasPrefix("https://") || noun == "repo" && named.Contains("/") && name != "fork" {
		repository = reach.Expand(c, named)
	}
	if edit, isOnBoard := strings.CutPrefix(name, "item-"); isOnBoard {
		noun, name = "item", edit
	}
	p := verb.InName(name + " " + noun)
	if !verb.InName(name).Known() {
		// Whatever else is done to an issue or a pull request edits it, as "ready" does.
		if p = (verb.Phrase{}); word.IsAmong(verb.Singular(noun), "issue pr mr pull") {
			p = verb.InName("edit " + noun)
		}
	}
	if c.Is(action.ReadOnly) || word.IsAmong(name, "trace checks gitignore license") {
		p = verb.InName("read " + noun)
	}
	work := forge.Doing(reach.Finder(c), p, reach.Finder(c).Repository(repository, forgeHost(c)))
	switch {
	case work.Branch != nil && c.Has("disable-auto"):
		work.Branch = nil
	case work.Branch != nil:
		work.Branch.Merged = strings.TrimSpace("pull request " + c.Operand(2).Text())
	case noun == "workflow" && name == "run":
		work = work.OfWorkflow(c.Operand(2).Text())
	case !p.Known():
		work.Does = "runs " + reach.Summary(c)
	case work.Effect == action.Changes && (c.Has("public") || reach.Option(c, "visibility") == "public"):
		work.Effect = action.Sends
	}
	outward.Work(c, work)
	if work.Effect == action.Routine || work.Effect == action.Sends {
		reach.Leaks(c, work.To, append(c.Values("title", "body", "notes", "message", "description"), c.Stdin.Text)...)
	}
}

func forgeAPI(c *program.Call) {
	var fields []word.Word
	for _, field := range slices.Concat(c.Values("raw-field"), withFiles(c, c.Values("field"))) {
		fields = append(fields, field.ReplaceAll("%", word.Of("%25")).ReplaceAll("&", word.Of("%26")).ReplaceAll("+", word.Of("%2B")))
	}
	request := outward.Request{Method: c.Value("method"), URL: c.Operand(0), Headers: c.Values("header"), Body: word.Join(fields, "&"),
		ToForge: true}
	if c.Has("input") {
		request.Body = content(c, c.Value("input"))
	}
	if !request.URL.Contains("://") {
		request.URL = word.Concat(word.Of("https://"+forgeHost(c)+"/"), request.URL.TrimPrefix("/"))
	}
	if outward.Send(c, request) {
		c.MarkAs(action.ReadOnly)
	}
}
