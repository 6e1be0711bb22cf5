package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/reach"
)

// Forges are the command lines of GitHub, GitLab and their kind, and of other version control.
var Forges = []program.Entry{
	{
		Names: "gh glab tea",
		Flags: "R,repo= t,title= b,body= F,body-file,notes-file< n,notes= B,base= H,head= l,label= a,assignee= r,reviewer= " +
			"m,milestone? q,jq= json= template= L,limit= s,state? S,search= e,env= hostname= w,web",
		Habits: program.NounFirst, Traits: action.NeedsNetwork, Operands: program.Ignored, Prepare: forgeCommand,
		Subs: []program.Entry{
			{Names: "api", Flags: "X,method= f,raw-field= F,field= H,header= input< p,preview= t,template= cache=", Handler: forgeAPI},
			{Names: "auth", Flags: "t,show-token h,hostname=", Operands: program.Ignored, Rows: []program.Row{
				{When: "token", Harms: action.PrintsCredentials},
				{When: "git-credential get", Harms: action.PrintsCredentials},
				{When: "status --show-token", Harms: action.PrintsCredentials},
				{When: "status", Traits: action.ReadOnly},
				{When: "logout", Harms: action.ChangesCredentials},
			}},
		},
		Rows: []program.Row{
			{When: "pr|mr close -d|delete-branch", Harms: action.PushDelete},
			{When: "pr|mr checkout -f|force", Harms: action.ForceCheckout},
			{When: "pr|mr checkout", Handler: func(c *program.Call) { git.SwitchTo(c, "pull request "+c.Operand(2).Text()) }},
			{When: "repo sync --force", Harms: action.ForcePush},
			{When: "repo|project delete|archive|transfer|rename", Harms: action.DestroysHosted},
			{When: "repo edit --visibility|default-branch", Harms: action.DestroysHosted},
			{When: "release|issue|gist|codespace|cs|ruleset delete|delete-asset", Harms: action.DestroysHosted},
			{When: "secret set|delete|remove", Harms: action.ChangesCredentials},
			{When: "variable delete|remove", Harms: action.DestroysHosted},
			{When: "ssh-key|gpg-key add|delete", Harms: action.ChangesCredentials},
			{When: "repo deploy-key add|delete", Harms: action.ChangesCredentials},
			{When: "config get oauth_token|token", Harms: action.PrintsCredentials},
			{When: "gist|snippet create", Operands: program.Read, Skip: 2},
			{When: "release create|upload"},
			{When: "codespace|cs ssh", Handler: onHostAfterDashes},
			{
				When: "pr|mr|issue|run|repo|release|workflow|label|ci|cache|gist|secret|variable|ruleset view|list|status|diff|checks|" +
					"watch !--web",
				Traits: action.ReadOnly,
			},
			{When: "search|status !--web", Traits: action.ReadOnly},
			{When: "completion", Traits: action.ReadOnly, Output: program.ShellSetup},
		},
	},
	{Names: "jj", Flags: "b,bookmark= r,revisions=", Rows: []program.Row{
		{When: "git push --deleted", Harms: action.PushDelete},
		{
			When:    "git push --bookmark",
			Handler: func(c *program.Call) { git.Push(c, "origin", c.Value("b").Text(), c.Value("b").Text()) },
		},
		{When: "op|operation abandon", Harms: action.LosesCommits},
		{When: "status|st|log|diff|show !--config|tool", Traits: action.ReadOnly},
	}},
	{Names: "gt", Rows: []program.Row{
		{When: "... submit|ss -f|force", Harms: action.ForcePush},
		{When: "merge", Handler: func(c *program.Call) { git.MergeIntoDefault(c, "a stack of pull requests") }},
	}},
	{Names: "svn", Flags: "R,recursive m,message=", Rows: []program.Row{
		{When: "revert --recursive", Harms: action.ForceCheckout},
		{When: "cleanup --remove-unversioned|remove-ignored", Harms: action.ForceClean},
		{When: "delete|del|rm|remove *://*|^/*", Harms: action.DestroysHosted},
		{When: "commit|ci|import", Reaches: reach.Account, Outward: program.Changes},
		{When: "status|st|log|info", Traits: action.ReadOnly},
	}},
	{Names: "hg sl", Flags: "C,clean f,force R,repository= a,all", Rows: []program.Row{
		{When: "revert --all", Harms: action.ForceCheckout},
		{When: "push --force", Harms: action.ForcePush},
		{When: "update|up|checkout --clean", Harms: action.ForceCheckout},
		{When: "purge|clean", Harms: action.ForceClean},
		{When: "strip", Harms: action.LosesCommits},
		{When: "status|st|log|diff !--config", Traits: action.ReadOnly},
	}},
	{Names: "bfg git-filter-repo", Harms: action.LosesCommits},
}
