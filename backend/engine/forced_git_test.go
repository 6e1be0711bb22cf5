package engine_test

import (
	"slices"
	"strings"
	"testing"

	"sayso/backend/analysis"
	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

// helpers build histories in the fixture. "publish" stands for a push, and "by" commits a file as somebody.
const helpers = `
	by() { echo "$3" >> "$2"; git add "$2"; git commit -q --author "$1 <$1@example.com>" -m "Change $2" -- "$2"; }
	publish() { git update-ref "refs/remotes/origin/$1" "${2:-$1}"; }
	git checkout -q -- .
`

func judgingForcedGit(t *testing.T, setup string) *fixture.Home {
	t.Helper()
	home := fixture.New(t)
	home.Run(helpers + setup)
	err := home.Env().Home.UpdatePermissions(func(p *policy.Permissions) error {
		p.SetForcedGit(policy.ForcedGitJudged)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func TestForcedGitIsJudgedByWhatItLoses(t *testing.T) {
	for _, test := range []struct {
		name, setup string
		runs, asks  []string
	}{
		{
			name: "branches",
			setup: `
				for name in pushed ahead merged squashed edited grown picked local; do
					git switch -qc $name main; by dev $name.txt one; by dev $name.txt two
				done
				publish pushed; publish ahead ahead~1; git branch twin local
				git switch -q feature/login; cd ../app-main; by ann README.md first
				git merge -q --no-edit merged; git cherry-pick picked~1 picked >/dev/null
				for name in squashed edited grown; do git merge -q --squash $name >/dev/null 2>&1; git commit -qm $name; done
				by ann edited.txt later; by ann picked.txt later; publish main
				git switch -q grown; by dev grown.txt three; git switch -q main`,
			runs: []string{
				"git branch -D pushed", "git branch -D merged", "git branch -D squashed", "git branch -D edited", "git branch -D picked",
				"git branch -D local", "git branch -D pushed merged squashed", "git checkout main && git pull && git branch -D squashed",
				"git push origin ahead && git branch -D ahead", "git checkout -B squashed origin/main",
			},
			asks: []string{
				"git branch -D ahead", "git branch -D grown", "git branch -D local twin", "git branch -D merged ahead",
				"git branch -d twin; git branch -D local", "git branch -dr origin/pushed && git branch -D pushed",
				"for b in pushed ahead; do git branch -D $b; done",
			},
		},
		{
			name:  "every branch is pushed",
			setup: `publish feature/login`,
			runs:  []string{"git branch | grep -v main | xargs git branch -D", "git reset --hard HEAD~1"},
			asks:  []string{`git commit --allow-empty -m x && git switch --detach main && git branch -D "$OLD"`},
		},
		{
			name:  "a lease on the person's own commits",
			setup: `by dev a.txt one; by dev b.txt two; publish feature/login; git branch -qu origin/feature/login`,
			runs: []string{
				"git commit -a --amend --no-edit && git push --force-with-lease", "git rebase -i main && git push --force-with-lease",
				"git reset --soft HEAD~2 && git commit -m both && git push --force-with-lease", "git pull --rebase && git push --force-with-lease",
				"git fetch origin main && git rebase origin/main && git push --force-with-lease",
				"git fetch && git rebase origin/main && git push --force-with-lease --force-if-includes",
			},
			asks: []string{
				"git reset --hard origin/main && git push --force-with-lease", "git push --force-with-lease origin main:feature/login",
				"git fetch && git rebase origin/main && git push --force-with-lease", "git push --force-with-lease=feature/login:1234567",
			},
		},
		{
			name:  "a lease on a colleague's commit that was fetched",
			setup: `by dev a.txt one; by ann b.txt two; publish feature/login; git reset -q --hard HEAD~1; by dev c.txt three`,
			runs:  []string{"git merge origin/feature/login && git push --force-with-lease", "git push --force-with-lease origin HEAD:other"},
			asks:  []string{"git push --force-with-lease", "git commit --amend -m x && git push --force-with-lease origin HEAD"},
		},
		{
			name:  "a lease on a colleague's commit that was rebased",
			setup: `by ann b.txt two; publish feature/login; (cd ../app-main; by ann README.md more; publish main); git rebase -q main`,
			runs:  []string{"git push --force-with-lease"},
			asks:  []string{"git rebase -i main && git push --force-with-lease"},
		},
		{
			name: "worktrees",
			setup: `
				for name in changed untracked copied secret built; do git worktree add -q ../$name -b $name main; done
				echo x >> ../changed/README.md; echo x > ../untracked/new.txt; cp .env ../copied; echo KEY=other > ../secret/.env
				mkdir ../built/dist; echo x > ../built/dist/app.js
				git worktree add -q --detach ../behind main; git worktree add -q --detach ../ahead main; cd ../ahead; by dev a.txt one`,
			runs: []string{
				"git worktree remove -f ../copied", "git worktree remove -f ../built", "git worktree remove -f ../behind",
				"git -C ../changed commit -am wip && git worktree remove -f ../changed", "git -C ../ahead branch keep && git worktree remove ../ahead",
				"git -C ../ahead reset --hard", "git -C ../behind checkout -f main",
			},
			asks: []string{
				"git worktree remove -f ../changed", "git worktree remove -f changed", "git worktree remove -f ../untracked",
				"git worktree remove -f ../secret", "git worktree remove ../ahead",
				"git -C ../ahead reset --hard main", "git -C ../ahead checkout -f built", "git -C ../untracked clean -fd",
			},
		},
		{
			name: "other repositories",
			setup: `
				git init -q ~/lib; (cd ~/lib; by dev a.txt one); git clone -q ~/lib ~/tidy; git clone -q ~/lib notes/nested; echo x > ~/lib/draft.txt
				git -c protocol.file.allow=always submodule -q add ~/lib vendor/lib; git commit -qm lib; echo more >> vendor/lib/a.txt`,
			runs: []string{"git clean -fd", "git -C ~/tidy clean -fdx", "git submodule update --force docs"},
			asks: []string{"git clean -ffd", "git -C ~/lib clean -fd", "git submodule update --force", "git submodule deinit -f vendor/lib"},
		},
		{
			name:  "a damaged repository",
			setup: `echo '[broken' >> .git/config`,
			asks:  []string{"git branch -D old", "git reset --hard", "git push --force-with-lease origin feature/login"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			home := judgingForcedGit(t, test.setup)
			for _, command := range test.runs {
				expect(t, home.Judge(command), policy.Allow)
			}
			for _, command := range test.asks {
				expect(t, home.Judge(command), policy.Ask)
			}
		})
	}
}

func TestEverydayGitStartsNoGitToFollowItsRefs(t *testing.T) {
	j := fixture.New(t).Judge("git stash && git switch -c fix && git commit -am x && git merge main && git tag v1 && git reset --soft HEAD~1 && git pull")
	if j.Workspace.DugDeep() {
		t.Error("git was started")
	}
}

func TestAPushCountsTheCommitsThatTheCallMakesFirst(t *testing.T) {
	home := fixture.New(t)
	for command, want := range map[string]string{
		"git commit -am x && git push origin HEAD:main":           "pushes 2 commits to main on origin, 1 of which it makes first",
		"git commit -am x | tail -1; git push origin HEAD:main":   "pushes 2 commits to main on origin, 1 of which it makes first",
		"git commit -am x; git push origin HEAD:main":             "pushes 2 commits to main on origin, 1 of which it makes first",
		"git commit --amend -m x && git push origin HEAD:main":    "pushes 1 commit to main on origin, which it makes first",
		"cd ../app-main && git commit -m x && git push":           "pushes 1 commit to main on origin, which it makes first",
		"cd ../app-main && git merge feature/login && git push":   "pushes 1 commit to main on origin",
		"git switch -c fix origin/main && git push origin @:main": "pushes to main on origin",
	} {
		if got, _ := home.Judge(command).Consequences(); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestDetailsNameWhatIsPushedAndLost(t *testing.T) {
	home := fixture.New(t)
	details := func(command string) analysis.Details {
		j := home.Judge(command)
		return analysis.DetailsOf(j.Actions, j.Workspace)
	}
	if got := details("git push origin HEAD:main").Pushed; len(got) != 1 || got[0].Subject != "Start the login page" {
		t.Errorf("pushed: %v", got)
	}
	if got := details("git branch -f feature/login main").Dropped; len(got) != 1 || got[0].Author != "Dev" {
		t.Errorf("dropped: %v", got)
	}
	home.Run("git add src/app.js; echo unstaged >> src/app.js")
	for command, losesStaged := range map[string]bool{"git restore src": false, "git reset --hard": true, "rm src/app.js; rm -r src": true} {
		got := details(command).Discarded
		if strings.Count(got, "\n+unstaged") != 1 || strings.Contains(got, "\n+// an hour of work") != losesStaged {
			t.Errorf("%s discards:\n%s", command, got)
		}
	}
}

func TestAReasonIsTrueOfTheCall(t *testing.T) {
	home := fixture.New(t)
	for _, command := range []string{
		"git -C ../app-main reset --hard", "git -C ../app-main checkout -f", "git -C ../app-main clean -fd", "git branch -D gone",
		"git worktree remove --force ../app-main", "git push --force-with-lease",
	} {
		refusal := home.Judge(command).Refusal()
		if !strings.Contains(refusal, "refused even where it would not") || strings.Contains(refusal, "another form") {
			t.Errorf("%s, which loses nothing and has another form, hears: %s", command, refusal)
		}
	}
	for command, want := range map[string]string{"git merge main": "local-git", "git status": "read-only", "git fetch": "needs-network"} {
		if got := home.Judge(command).RuleIDs(); !slices.Equal(got, []string{want}) {
			t.Errorf("%s is allowed by %q, want %s", command, got, want)
		}
	}
}

func TestANeedSaysWhatHappens(t *testing.T) {
	home := fixture.New(t)
	if label := home.Judge("git restore src/app.js").Needs()[0].Scopes[1].Label; label != "discarding or changing src/app.js" {
		t.Errorf("a discard is saved as %q", label)
	}
	home.Run("echo '{' > ~/.sayso/permissions.json")
	if what := home.Judge("npm test\nnpm run lint").Needs()[0].What; what != "runs npm test …" {
		t.Errorf("with damaged rules the call is titled %q", what)
	}
}
