package program

import "sayso/backend/action"

const localGit = marks(action.LocalGit)

const (
	gitLogFlags = "output> S= G= L= n,max-count= O< author= committer= grep= since,after= until,before= format? pretty? date= skip= diff-filter= " +
		"ext-diff no-index name-only stat p,patch"
	gitRefFilters = "contains? no-contains? merged? no-merged? points-at= sort= format= l,list "
)

var gitPrograms = []program{{
	names: "git hub", style: ownFlags | abbreviates, is: installs, do: gitAlias,
	flags: "C= c= config-env= git-dir= work-tree= namespace= exec-path? P,no-pager p,paginate bare no-optional-locks literal-pathspecs no-replace-objects v,version",
	subs: []program{
		{names: "status", is: readOnly},
		{names: "diff", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "log", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "show", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "add stage", flags: "f,force A,all u,update n,dry-run chmod= pathspec-from-file<", is: localGit, do: gitAdd},
		{
			names: "commit", is: localGit, do: nothing,
			flags: "m,message= F,file< C,reuse-message= c,reedit-message= t,template< author= date= fixup= squash= trailer= cleanup= S,gpg-sign? u? " +
				"n,no-verify a,all s,signoff e,edit amend no-edit allow-empty allow-empty-message",
		},
		{
			names: "push send-pack", is: plain, do: gitPush,
			flags: "f,force force-with-lease? force-if-includes d,delete mirror prune all,branches tags follow-tags n,dry-run u,set-upstream " +
				"o,push-option= repo= receive-pack,exec= no-verify",
		},
		{
			names: "checkout", do: gitCheckout,
			flags: "b= B= orphan= f,force ours theirs p,patch t,track? detach m,merge conflict= pathspec-from-file=",
		},
		{names: "switch", flags: "b,c,create= B,C,force-create= orphan= f,force,discard-changes d,detach t,track? conflict=", is: localGit, do: gitSwitch},
		{names: "restore", flags: "s,source= S,staged W,worktree ours theirs p,patch pathspec-from-file=", do: gitRestore},
		{names: "reset", flags: "hard soft mixed keep merge p,patch", do: gitReset},
		{names: "clean", flags: "f,force n,dry-run e,exclude= d x X", is: harm * marks(action.ForceClean), do: gitClean, rows: []row{{when: "--dry-run", is: readOnly}}},
		{
			names: "branch", do: gitBranch,
			flags: gitRefFilters + "d,delete D f,force m,move M c,copy C u,set-upstream-to= unset-upstream edit-description t,track? r,remotes a,all show-current",
		},
		{names: "tag", flags: gitRefFilters + "m,message= F,file< u,local-user= d,delete f,force a,annotate v,verify n?", is: localGit, do: gitTag},
		{
			names: "stash", flags: "m,message=", is: localGit, do: nothing,
			rows: []row{{when: "list|show", is: readOnly}, {when: "drop|clear", is: localGit, do: gitDropStash}},
		},
		{names: "rev-parse", is: readOnly, do: gitRevParse},
		{names: "symbolic-ref", flags: "d,delete m=", is: readOnly, do: gitSymbolicRef},
		{names: "ls-files", is: readOnly, do: gitListFiles},
		{
			names: "grep", is: readOnly, do: gitGrep,
			flags: "e,regexp= f,file< A= B= C= m,max-count= max-depth= O,open-files-in-pager? no-index untracked no-exclude-standard l,files-with-matches,name-only " +
				"L,files-without-match c,count q,quiet v,invert-match F,fixed-strings E,extended-regexp P,perl-regexp",
		},
		{names: "blame annotate", flags: "L= contents< ignore-rev= ignore-revs-file<", is: readOnly, do: gitShow},
		{names: "cat-file", is: readOnly, do: gitShow},
		{names: "diff-tree", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "whatchanged shortlog rev-list diff-index diff-files range-diff cherry", flags: gitLogFlags, is: readOnly},
		{
			names: "ls-tree merge-base describe name-rev for-each-ref show-ref show-branch check-ignore check-attr check-ref-format count-objects " +
				"verify-commit verify-tag var version help patch-id check-mailmap",
			is: readOnly,
		},
		{names: "config", flags: "f,file= blob= type= default= get get-all get-regexp l,list unset unset-all e,edit global system", is: localGit, do: gitConfig},
		{
			names: "remote", is: localGit, do: gitRemote,
			rows: []row{
				{when: "get-url|show", is: readOnly}, {when: "update|prune"},
				{when: "set-head * *", do: func(c *call) { c.movesDefaultBranch(c.operand(1)) }},
				{when: "set-head -d|delete", do: func(c *call) { c.movesDefaultBranch(c.operand(1)) }},
			},
		},
		{
			names: "reflog", flags: gitLogFlags, is: readOnly,
			rows: []row{{when: "expire|delete|drop", is: harm * marks(action.LosesCommits)}},
		},
		{names: "worktree", subs: []program{
			{names: "list", is: readOnly},
			{names: "add", flags: "b= B= f,force d,detach reason=", is: localGit, do: gitAddWorktree},
			{names: "remove", flags: "f,force", is: localGit, do: nothing, rows: []row{{when: "--force", is: harm * marks(action.ForceWorktreeRemove), do: nothing}}},
			{names: "prune lock unlock move repair", is: localGit, do: nothing},
		}},
		{names: "rm", flags: "f,force r cached n,dry-run", is: localGit, do: gitRemove},
		{names: "mv", flags: "f,force", is: localGit, do: move},
		{names: "merge", flags: "m,message= F,file< s,strategy= X,strategy-option=", is: localGit, do: nothing},
		{names: "rebase", flags: "x,exec= onto= s,strategy= X,strategy-option= i,interactive", is: localGit, do: gitRebase},
		{names: "cherry-pick", is: localGit, do: nothing},
		{names: "revert", is: localGit, do: nothing},
		{names: "apply", flags: "R,reverse check stat", is: localGit, do: gitApply, rows: []row{{when: "--check|stat|numstat|summary !--apply", is: readOnly, do: readOperands}}},
		{names: "am", is: localGit},
		{names: "notes rerere sparse-checkout", is: localGit, rows: []row{{when: "list|show|status|diff", is: readOnly}}},
		{names: "update-index write-tree commit-tree mktree merge-file merge-tree fsck", is: localGit},
		{names: "hash-object", is: localGit, rows: []row{{when: "!-w", is: readOnly, do: measure}}},
		{names: "format-patch", flags: "o,output-directory= output>", is: localGit, rows: []row{{when: "--output-directory|output"}, {when: "--stdout", is: readOnly}}},
		{names: "difftool mergetool", flags: "x,command,extcmd=", do: func(c *call) { c.spawn(c.owned(nil), c.value("extcmd")) }},
		{names: "fetch", flags: "upload-pack= depth= j,jobs= f,force", do: gitFetch},
		{names: "pull", flags: "upload-pack= depth= r,rebase?", do: nothing},
		{names: "ls-remote bundle maintenance repack pack-refs", flags: "upload-pack="},
		{names: "archive", flags: "o,output> add-file< prefix= format= remote= upload-pack,exec=", do: nothing},
		{names: "lfs", rows: []row{{when: "migrate import|export !--no-rewrite", is: harm * marks(action.LosesCommits)}, {when: "ls-files|status|env|version", is: readOnly}}},
		{names: "init", flags: "b,initial-branch= template= separate-git-dir=", is: localGit, do: gitInit},
		{names: "clone", flags: "b,branch= o,origin= depth= c,config= filter= reference= j,jobs= u,upload-pack= template=", do: gitClone},
		{names: "bisect", is: localGit, do: nothing, rows: []row{{when: "log|terms", is: readOnly}}, subs: []program{{names: "run", style: raw, do: startOwned}}},
		{names: "submodule", flags: "f,force", rows: []row{{when: "$", is: readOnly}}, subs: []program{
			{names: "foreach", style: stops, do: gitForEach},
			{names: "status summary", is: readOnly},
			{names: "deinit update", rows: []row{{when: "--force", is: harm * marks(action.ForceCheckout)}}},
		}},
		{names: "subtree", flags: "P,prefix= m,message=", do: gitSubtree},
		{names: "gc", flags: "prune?", is: localGit, do: gitCollectGarbage},
		{names: "prune", flags: "n,dry-run", is: harm * marks(action.LosesCommits)},
		{names: "filter-branch filter-repo", is: harm * marks(action.LosesCommits), do: nothing, rows: []row{{when: "--analyze"}}},
		{names: "update-ref", flags: "d m=", is: localGit, do: gitUpdateRef},
		{names: "read-tree", flags: "u reset", is: localGit, rows: []row{{when: "--reset -u", is: harm * marks(action.ResetHard)}}},
		{names: "checkout-index", flags: "f,force a,all prefix=", rows: []row{{when: "--force !--prefix", is: harm * marks(action.ForceCheckout)}}},
		{names: "credential credential-store credential-cache credential-osxkeychain credential-manager", rows: []row{
			{when: "fill|get", is: printsCredentials}, {when: "approve|reject|store|erase", is: changesCredentials},
		}},
	},
}}
