package program

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// forges are the command lines of GitHub, GitLab and their kind.
var forges = []program{
	{
		names: "gh glab tea", is: installs, do: nothing,
		flags: "R,repo= t,title= b,body= F,body-file,notes-file< n,notes= B,base= H,head= l,label= a,assignee= r,reviewer= m,milestone? q,jq= json= template= " +
			"L,limit= s,state? S,search= e,env= hostname= w,web",
		subs: []program{
			{names: "api", flags: "X,method= f,raw-field= F,field= H,header= input< p,preview= t,template= cache=", do: forgeAPI},
			{names: "auth", flags: "t,show-token h,hostname=", do: nothing, rows: []row{
				{when: "token", is: printsCredentials}, {when: "git-credential get", is: printsCredentials}, {when: "status --show-token", is: printsCredentials},
				{when: "status", is: readOnly}, {when: "logout", is: changesCredentials},
			}},
		},
		rows: []row{
			{when: "pr|mr|pulls merge|accept !--disable-auto", do: func(c *call) { c.mergesIntoDefault(strings.TrimSpace("pull request " + c.operand(2))) }},
			{when: "pr|mr close -d|delete-branch", is: harm * marks(action.PushDelete)},
			{when: "pr|mr checkout -f|force", is: harm * marks(action.ForceCheckout)},
			{when: "pr|mr checkout", do: func(c *call) { c.switchTo("pull request " + c.operand(2)) }},
			{when: "repo sync --force", is: harm * marks(action.ForcePush)},
			{when: "repo|project delete|archive|transfer|rename", is: hosted},
			{when: "repo edit --visibility|default-branch", is: hosted},
			{when: "release|issue|gist|codespace|cs|ruleset delete|delete-asset", is: hosted},
			{when: "secret set|delete|remove", is: changesCredentials},
			{when: "variable delete|remove", is: hosted},
			{when: "ssh-key|gpg-key add|delete", is: changesCredentials},
			{when: "repo deploy-key add|delete", is: changesCredentials},
			{when: "config get oauth_token|token", is: printsCredentials},
			{when: "gist|snippet create", do: func(c *call) { c.read(c.from(2)...) }},
			{when: "release create|upload"}, {when: "codespace|cs ssh", do: onHostAfterDashes},
			{when: "pr|mr|issue|run|repo|release|workflow|label|ci|cache|gist|secret|variable|ruleset view|list|status|diff|checks|watch !--web", is: readOnly},
			{when: "search|status !--web", is: readOnly},
			{when: "completion", is: readOnly, do: shellSetup},
		},
	},
	{names: "jj", flags: "b,bookmark= r,revisions=", rows: []row{
		{when: "git push --deleted", is: harm * marks(action.PushDelete)}, {when: "git push --bookmark", do: func(c *call) { c.push("origin", c.value("b"), c.value("b")) }},
		{when: "op|operation abandon", is: harm * marks(action.LosesCommits)}, {when: "status|st|log|diff|show !--config|tool", is: readOnly},
	}},
	{names: "gt", rows: []row{
		{when: "... submit|ss -f|force", is: harm * marks(action.ForcePush)}, {when: "merge", do: func(c *call) { c.mergesIntoDefault("a stack of pull requests") }},
	}},
	{names: "svn", flags: "R,recursive m,message=", rows: []row{
		{when: "revert --recursive", is: harm * marks(action.ForceCheckout)}, {when: "cleanup --remove-unversioned|remove-ignored", is: harm * marks(action.ForceClean)},
		{when: "delete|del|rm|remove *://*|^/*", is: hosted}, {when: "status|st|log|info", is: readOnly},
	}},
	{names: "hg sl", flags: "C,clean f,force R,repository= a,all", rows: []row{
		{when: "revert --all", is: harm * marks(action.ForceCheckout)},
		{when: "push --force", is: harm * marks(action.ForcePush)}, {when: "update|up|checkout --clean", is: harm * marks(action.ForceCheckout)},
		{when: "purge|clean", is: harm * marks(action.ForceClean)}, {when: "strip", is: harm * marks(action.LosesCommits)}, {when: "status|st|log|diff !--config", is: readOnly},
	}},
	{names: "bfg git-filter-repo", is: harm * marks(action.LosesCommits)},
}

func forgeAPI(c *call) {
	fields := c.values("raw-field", "field")
	for _, field := range c.values("field") {
		if _, file, fromFile := strings.Cut(field, "=@"); fromFile && !strings.Contains(file, " ") {
			c.read(file)
		}
	}
	method := "GET"
	if len(fields) > 0 || c.has("input") {
		method = "POST"
	}
	if c.operand(0) != "graphql" {
		c.forgeRequest(strings.ToUpper(cmp.Or(c.value("method"), method)), c.operand(0), fields)
		return
	}
	query := strings.Join(fields, " ")
	switch {
	case !strings.Contains(query, "mutation") && action.Known(query) && !c.has("input") && !strings.Contains(query, "=@"):
		c.is(readOnly)
	case fitsWord(query, "*mergePullRequest*(*|*enablePullRequestAutoMerge*(*"):
		c.mergesIntoDefault("a pull request")
	case fitsWord(query, "*deleteRef(*"):
		c.is(harm * marks(action.PushDelete))
	case fitsWord(query, "*deleteIssue(*|*deleteProject*(*|*deleteBranchProtectionRule(*|*archiveRepository(*"):
		c.is(hosted)
	}
}

// forgeRequest judges a request to a forge's REST API by its method and path.
func (c *call) forgeRequest(method, endpoint string, fields []string) {
	endpoint, _, _ = strings.Cut(endpoint, "?")
	_, branch, isBranch := strings.Cut(endpoint, "/git/refs/heads/")
	switch {
	case method == "GET" || method == "HEAD":
		if c.leaf().name() == "api" {
			c.is(readOnly)
		}
	case method == "DELETE" && isBranch:
		c.is(harm * marks(action.PushDelete))
	case method == "DELETE" && !fitsWord(endpoint, "*/comments/*|*/reactions*|*/labels/*|*/requested_reviewers|*/assignees|*/reviews/*|*/caches*|*/subscription|*/starred/*"):
		c.does(hosted, "deletes "+endpoint)
	case isBranch:
		if c.push("origin", "a commit", branch); slices.Contains(fields, "force=true") {
			c.is(harm * marks(action.ForcePush))
		}
	case fitsWord(endpoint, "*repos/*/contents/*"):
		branch := c.defaultBranches("origin")[0]
		for _, field := range fields {
			if named, found := strings.CutPrefix(field, "branch="); found {
				branch = named
			}
		}
		c.push("origin", "a commit", branch)
	case fitsWord(endpoint, "*/pulls/*/merge|*/merge_requests/*/merge|*/merges"):
		c.mergesIntoDefault("a pull request")
	case fitsWord(endpoint, "*/protection*|*/rulesets*|*/transfer"), slices.ContainsFunc(fields, func(field string) bool { return fitsWord(field, "private=false|visibility=*|archived=true") }):
		c.does(hosted, "changes "+endpoint)
	}
}
