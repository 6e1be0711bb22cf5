package outward

import (
	"cmp"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/web"
	"sayso/backend/analysis/word"
)

// Request is an HTTP request as a client's arguments spell it.
type Request struct {
	Method, URL word.Word
	// Headers are each "Name: value". Credentials are given in any other way, as by --user.
	Headers, Credentials []word.Word
	Body                 word.Word
	// Socket is set where the request goes to a socket on this machine, whatever its URL says.
	Socket bool
	// Detour is the host to which the client connects in place of the URL's, or "".
	Detour string
	// ToForge is set by a client that only speaks to a forge.
	ToForge bool
}

// Send adds what a request does, and reports whether it only reads.
func Send(c *program.Call, r Request) (reads bool) {
	if file, isFile := r.URL.CutPrefix("file://"); isFile {
		c.Read(file)
		return true
	}
	if r.URL.Fits("*/iam/security-credentials/?*|*/service-accounts/*/token*") {
		c.HarmBy(action.PrintsCredentials, "prints the machine's cloud credentials")
	}
	request := web.Request{Method: reach.Expand(c, r.Method), URL: reach.Expand(c, r.URL), Body: r.Body.Text(), ToForge: r.ToForge}
	for _, header := range r.Headers {
		request.Headers = append(request.Headers, header.Text())
	}
	user, rest := splitUser(r.URL)
	request.Credentials = reach.Secrets(slices.Concat(r.Headers, r.Credentials, []word.Word{user})...)
	request.Payload = reach.Secrets(rest, r.Body)
	if !r.ToForge {
		c.Fetch(r.URL)
	}
	result := request.Result(reach.Finder(c))
	if r.Socket {
		result.To, result.Leak = destination.ThisMachine(), nil
	}
	if detour := reach.Finder(c).Host(r.Detour); r.Detour != "" && result.To.Local && !detour.Local {
		result.To = detour
	}
	// People's rules about these classes cover such requests too.
	switch {
	case result.Wholesale:
		c.HarmBy(action.DestroysData, "deletes data at "+r.URL.Text())
	case result.Effect == action.Deletes && result.AtForge:
		c.Harm(action.DestroysHosted)
	case result.Effect == action.Deletes && !result.To.Local:
		c.HarmBy(action.DestroysInfrastructure, "deletes "+r.URL.Text())
	}
	Work(c, result.Work)
	if result.Leak != nil {
		reach.Add(c, *result.Leak)
	}
	return result.Effect == action.Looks
}

// splitUser takes the "name:password@" out of a URL, which is sent as a header is.
func splitUser(url word.Word) (user, rest word.Word) {
	_, address, _ := url.Cut("://")
	if user, rest, found := address.Cut("@"); found && !user.ContainsAny("/?#") {
		return user, rest
	}
	if url.IsUnknown() {
		return word.Word{}, word.Word{} // a secret that is the whole URL goes where it is meant to
	}
	return word.Word{}, url
}

// Work adds what happens at a forge, or at any other destination.
func Work(c *program.Call, work forge.Work) {
	reach.Add(c, work.Contact)
	switch branch := work.Branch; {
	case branch == nil:
	case branch.Merged != "":
		git.MergeIntoDefault(c, branch.Merged)
	case branch.Deletes:
		c.Harm(action.PushDelete)
	default:
		if branch.Forces {
			c.Harm(action.ForcePush)
		}
		git.Push(c, "origin", "a commit", cmp.Or(branch.Name, git.DefaultBranches(c, "origin")[0]))
	}
}
