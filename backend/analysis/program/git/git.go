// Package git knows git's commands: what they read, what work they can lose, and where they push.
package git

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/program/reach"
)

const logFlags = "output> S= G= L= n,max-count= O< author= committer= grep= since,after= until,before= format? pretty? date= " +
	"skip= diff-filter= ext-diff no-index name-only stat p,patch"

const refFilters = "contains? no-contains? merged? no-merged? points-at= sort= format= l,list "

// Programs holds git itself.
var Programs = []program.Entry{
	{
		Names: "git hub",
		Flags: "C= c= config-env= git-dir= work-tree= namespace= exec-path? P,no-pager p,paginate bare no-optional-locks " +
			"literal-pathspecs no-replace-objects v,version",
		Style: cmdline.OwnFlags | cmdline.Abbreviates, Traits: action.NeedsNetwork, Habits: program.Rewrites,
		Prepare: applyOwnFlags, Handler: runAlias,
		Subs: []program.Entry{
			{Names: "status", Traits: action.ReadOnly},
			{Names: "diff", Flags: logFlags, Traits: action.ReadOnly, Handler: diff},
			{Names: "log", Flags: logFlags, Traits: action.ReadOnly, Handler: showIfPatch},
			{Names: "show", Flags: logFlags, Traits: action.ReadOnly, Handler: show},
			{
				Names: "add stage", Flags: "f,force A,all u,update n,dry-run p,patch N,intent-to-add chmod= pathspec-from-file<",
				Traits: action.LocalGit, Handler: add,
			},
			{
				Names: "commit",
				Flags: "m,message= F,file< C,reuse-message= c,reedit-message= t,template< author= date= fixup= squash= trailer= " +
					"cleanup= S,gpg-sign? u? n,no-verify a,all s,signoff e,edit amend no-edit allow-empty allow-empty-message " +
					"p,patch o,only",
				Traits: action.LocalGit, Handler: commit,
			},
			{
				Names: "push send-pack",
				Flags: "f,force force-with-lease? force-if-includes d,delete mirror prune all,branches tags follow-tags n,dry-run " +
					"u,set-upstream o,push-option= repo= receive-pack,exec! no-verify recurse-submodules= signed? " +
					"q,quiet v,verbose progress porcelain atomic thin verify 4,ipv4 6,ipv6",
				Traits: action.Plain, Handler: push,
			},
			{
				Names:   "checkout",
				Flags:   "b= B= orphan= f,force ours theirs p,patch t,track? detach m,merge conflict= pathspec-from-file=",
				Handler: checkout,
			},
			{
				Names:  "switch",
				Flags:  "b,c,create= B,C,force-create= orphan= f,force,discard-changes d,detach t,track? conflict=",
				Traits: action.LocalGit, Handler: switchBranch,
			},
			{Names: "restore", Flags: "s,source= S,staged W,worktree ours theirs p,patch pathspec-from-file=", Handler: restore},
			{Names: "reset", Flags: "hard soft mixed keep merge p,patch", Handler: reset},
			{
				Names: "clean", Flags: "f,force n,dry-run e,exclude= d x X", Harms: action.ForceClean,
				Handler: clean,
				Rows:    []program.Row{{When: "--dry-run", Traits: action.ReadOnly}},
			},
			{
				Names: "branch",
				Flags: refFilters + "d,delete D f,force m,move M c,copy C u,set-upstream-to= unset-upstream edit-description t,track? r,remotes " +
					"a,all show-current",
				Handler: manageBranches,
			},
			{
				Names:  "tag",
				Flags:  refFilters + "m,message= F,file< u,local-user= d,delete f,force a,annotate v,verify n?",
				Traits: action.LocalGit, Handler: tag,
			},
			{Names: "stash", Flags: "m,message= p,patch k,keep-index S,staged", Traits: action.LocalGit, Handler: stash, Rows: []program.Row{
				{When: "list|show", Traits: action.ReadOnly},
				{When: "drop|clear", Traits: action.LocalGit, Handler: dropStash},
			}},
			{Names: "rev-parse", Traits: action.ReadOnly, Handler: revParse},
			{Names: "symbolic-ref", Flags: "d,delete m=", Traits: action.ReadOnly, Handler: symbolicRef},
			{Names: "ls-files", Traits: action.ReadOnly, Handler: listFiles},
			{
				Names: "grep",
				Flags: "e,regexp= f,file< A= B= C= m,max-count= max-depth= O,open-files-in-pager? no-index untracked " +
					"no-exclude-standard l,files-with-matches,name-only L,files-without-match c,count q,quiet v,invert-match " +
					"F,fixed-strings E,extended-regexp P,perl-regexp",
				Traits: action.ReadOnly, Handler: grep,
			},
			{Names: "blame annotate", Flags: "L= contents< ignore-rev= ignore-revs-file<", Traits: action.ReadOnly, Handler: show},
			{Names: "cat-file", Traits: action.ReadOnly, Handler: show},
			{Names: "diff-tree", Flags: logFlags, Traits: action.ReadOnly, Handler: showIfPatch},
			{Names: "whatchanged shortlog rev-list diff-index diff-files range-diff cherry", Flags: logFlags, Traits: action.ReadOnly},
			{
				Names: "ls-tree merge-base describe name-rev for-each-ref show-ref show-branch check-ignore check-attr check-ref-format " +
					"count-objects verify-commit verify-tag var version help patch-id check-mailmap",
				Traits: action.ReadOnly,
			},
			{
				Names:  "config",
				Flags:  "f,file= blob= type= default= get get-all get-regexp l,list unset unset-all e,edit global system",
				Traits: action.LocalGit, Handler: configure,
			},
			{Names: "send-email", Reaches: reach.Account, Outward: program.Sends},
			{Names: "remote", Traits: action.LocalGit, Operands: program.Ignored, Rows: []program.Row{
				{When: "$", Traits: action.ReadOnly | action.LocalGit},
				{When: "get-url|show", Traits: action.ReadOnly},
				{When: "add|set-url * *", Traits: action.LocalGit, Handler: notesRemote},
				{When: "update|prune"},
				{When: "set-head * *", Handler: setRemoteHead},
				{When: "set-head -d|delete", Handler: setRemoteHead},
			}},
			{
				Names: "reflog", Flags: logFlags, Traits: action.ReadOnly,
				Rows: []program.Row{{When: "expire|delete|drop", Harms: action.LosesCommits}},
			},
			{Names: "worktree", Subs: []program.Entry{
				{Names: "list", Traits: action.ReadOnly},
				{Names: "add", Flags: "b= B= f,force d,detach reason=", Traits: action.LocalGit, Handler: addWorktree},
				{Names: "remove", Flags: "f,force", Traits: action.LocalGit, Handler: removeWorktree, Rows: []program.Row{
					{When: "--force", Harms: action.ForceWorktreeRemove, Handler: removeWorktree},
				}},
				{Names: "prune lock unlock move repair", Traits: action.LocalGit, Operands: program.Ignored},
			}},
			{Names: "rm", Flags: "f,force r cached n,dry-run", Traits: action.LocalGit, Handler: remove},
			{Names: "mv", Flags: "f,force", Traits: action.LocalGit, Handler: files.Move},
			{Names: "merge", Flags: "m,message= F,file< s,strategy= X,strategy-option=", Traits: action.LocalGit, Handler: merge},
			{
				Names: "rebase", Flags: "x,exec= onto= s,strategy= X,strategy-option= i,interactive",
				Traits: action.LocalGit, Handler: rebase,
			},
			{Names: "cherry-pick", Traits: action.LocalGit, Operands: program.Ignored},
			{Names: "revert", Flags: "n,no-commit", Traits: action.LocalGit, Handler: revert},
			{Names: "apply", Flags: "R,reverse check stat", Traits: action.LocalGit, Handler: apply, Rows: []program.Row{
				{When: "--check|stat|numstat|summary !--apply", Traits: action.ReadOnly, Operands: program.Read},
			}},
			{Names: "am", Traits: action.LocalGit},
			{
				Names: "notes rerere sparse-checkout", Traits: action.LocalGit,
				Rows: []program.Row{{When: "list|show|status|diff", Traits: action.ReadOnly}},
			},
			{Names: "update-index write-tree commit-tree mktree merge-file merge-tree fsck", Traits: action.LocalGit},
			{
				Names: "hash-object", Traits: action.LocalGit,
				Rows: []program.Row{{When: "!-w", Traits: action.ReadOnly, Operands: program.Measured}},
			},
			{Names: "format-patch", Flags: "o,output-directory= output>", Traits: action.LocalGit, Rows: []program.Row{
				{When: "--output-directory|output"},
				{When: "--stdout", Traits: action.ReadOnly},
			}},
			{Names: "difftool mergetool", Flags: "x,command,extcmd=", Handler: runTool},
			{Names: "fetch", Habits: program.LeavesProject, Flags: "upload-pack= depth= j,jobs= f,force", Handler: fetch},
			{Names: "pull", Flags: "upload-pack= depth= r,rebase?", Handler: pull},
			{Names: "ls-remote bundle maintenance repack pack-refs", Habits: program.LeavesProject, Flags: "upload-pack="},
			{
				Names: "archive", Flags: "o,output> add-file< prefix= format= remote= upload-pack,exec=",
				Handler: func(c *program.Call) { c.Stdout().Pipe(command.CommittedFiles) },
			},
			{Names: "lfs", Rows: []program.Row{
				{When: "migrate import|export !--no-rewrite", Harms: action.LosesCommits},
				{When: "ls-files|status|env|version", Traits: action.ReadOnly},
			}},
			{Names: "init", Flags: "b,initial-branch= template= separate-git-dir=", Traits: action.LocalGit, Handler: initialize},
			{
				Names: "clone", Habits: program.LeavesProject,
				Flags:   "b,branch= o,origin= depth= c,config= filter= reference= j,jobs= u,upload-pack= template=",
				Handler: clone,
			},
			{
				Names: "bisect", Traits: action.LocalGit, Operands: program.Ignored,
				Subs: []program.Entry{{Names: "run", Style: cmdline.Raw, Operands: program.OwnedCommand}},
				Rows: []program.Row{{When: "log|terms", Traits: action.ReadOnly}},
			},
			{
				Names: "submodule", Flags: "f,force",
				Subs: []program.Entry{
					{Names: "foreach", Style: cmdline.FlagsFirst, Handler: forEach},
					{Names: "status summary", Traits: action.ReadOnly},
					{Names: "deinit update", Rows: []program.Row{{When: "--force", Harms: action.ForceCheckout, Handler: discardInSubmodules}}},
				},
				Rows: []program.Row{{When: "$", Traits: action.ReadOnly}},
			},
			{
				Names: "subtree", Flags: "P,prefix= m,message=", Operands: program.Ignored,
				Rows: []program.Row{{When: "push", Handler: pushSubtree}},
			},
			{Names: "gc", Flags: "prune?", Traits: action.LocalGit, Handler: collectGarbage},
			{Names: "prune", Flags: "n,dry-run", Harms: action.LosesCommits},
			{
				Names: "filter-branch filter-repo", Harms: action.LosesCommits, Operands: program.Ignored,
				Rows: []program.Row{{When: "--analyze"}},
			},
			{Names: "update-ref", Flags: "d m=", Traits: action.LocalGit, Handler: updateRef},
			{
				Names: "read-tree", Flags: "u reset", Traits: action.LocalGit,
				Rows: []program.Row{{When: "--reset -u", Harms: action.ResetHard, Handler: discardAll}},
			},
			{
				Names: "checkout-index", Flags: "f,force a,all prefix=",
				Rows: []program.Row{{When: "--force !--prefix", Harms: action.ForceCheckout, Handler: checkoutIndex}},
			},
			{Names: "credential credential-store credential-cache credential-osxkeychain credential-manager", Rows: []program.Row{
				{When: "fill|get", Harms: action.PrintsCredentials},
				{When: "approve|reject|store|erase", Harms: action.ChangesCredentials},
			}},
		},
	},
}
