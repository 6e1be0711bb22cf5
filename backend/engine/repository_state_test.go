package engine_test

import (
	"os"
	"slices"
	"testing"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

func expect(t *testing.T, j *engine.Judgement, want policy.Decision) {
	t.Helper()
	if j.Decision != want {
		t.Errorf("want %s, got %s: %s\n%s", want, j.Decision, j.Call.Text(), j.Reason())
	}
}

func TestConsequences(t *testing.T) {
	home := fixture.New(t)
	home.Run(`git commit -q --allow-empty -m two; git commit -q --allow-empty -m three; echo x > src/new.js; echo more >> README.md`)
	for command, want := range map[string][]string{
		"git push origin HEAD:main":          {"pushes 3 commits to main on origin"},
		"rm -rf src":                         {"deletes 4 files, 1 of them not in git", "discards changes in 1 file"},
		"rm ~/Documents/taxes.txt":           {"deletes 1 file that is not in git"},
		"git checkout -- .":                  {"discards changes in 2 files"},
		"npm run ship":                       {"runs the script `ship`: git push --force origin main", "pushes to main on origin"},
		"git branch -f feature/login main":   {"drops 3 commits that only feature/login holds"},
		"psql -c 'DROP TABLE users'":         {"drops table users in a local database"},
		"git push origin :feature/old":       {"deletes feature/old on origin"},
		"cp README.md ~/Documents/taxes.txt": {"overwrites 1 file that is not in git"},
	} {
		if got, _ := home.Judge(command).Consequences(); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestStakesChangeWithWhatIsAtRisk(t *testing.T) {
	home := fixture.New(t)
	for command, change := range map[string]string{
		"git push origin HEAD:main": "git commit -q --amend --allow-empty -m other",
		"git checkout -- src":       "echo more >> src/app.js",
		"./scripts/tidy.sh":         "echo '# changed' >> scripts/tidy.sh",
		"rm -rf ~/Documents":        "touch ~/Documents/new.txt",
	} {
		_, before := home.Judge(command).Consequences()
		if _, again := home.Judge(command).Consequences(); again != before {
			t.Errorf("%s: the stakes changed by themselves", command)
		}
		home.Run(change)
		if _, after := home.Judge(command).Consequences(); after == before {
			t.Errorf("%s: the stakes outlived %s", command, change)
		}
	}
}

func TestGitNeverRunsTheRepositorysPrograms(t *testing.T) {
	home := fixture.New(t)
	home.Run(`
		printf '#!/bin/sh\ntouch "$HOME/ran"\ncat\n' > ~/mark; chmod +x ~/mark
		git init -q ~/lib; (cd ~/lib; echo a > a.txt; git add -A; git commit -qm lib)
		git -c protocol.file.allow=always submodule -q add ~/lib vendor/lib; git commit -qm lib -- vendor .gitmodules
		for dir in . vendor/lib; do (
			cd $dir; echo '* filter=mark diff=mark' > "$(git rev-parse --git-path info/attributes)"
			for key in filter.mark.clean filter.mark.smudge diff.mark.textconv core.fsmonitor core.pager; do git config $key ~/mark; done
			git config filter.mark.required true
			for hook in post-index-change reference-transaction; do cp ~/mark "$(git rev-parse --git-path hooks)/$hook"; done
		) done
		touch -d 2001-01-01 README.md src/util.py; echo b > vendor/lib/a.txt; rm -f ~/ran`)
	for command, want := range map[string]policy.Decision{
		"git checkout -- README.md": policy.Allow, "rm -rf src": policy.Ask, "rm -rf vendor": policy.Ask, "git -C vendor/lib restore .": policy.Ask,
		"git push origin HEAD:main": policy.Ask, "git add -A": policy.Allow, "rg --hidden API_KEY": policy.Allow,
	} {
		j := home.Judge(command)
		j.Consequences()
		expect(t, j, want)
	}
	if _, err := os.Stat(home.Dir + "/ran"); err == nil {
		t.Error("judging ran one of the repository's programs")
	}
}

func TestWhereTheAgentWasStarted(t *testing.T) {
	home := fixture.New(t)
	home.Run(`echo work >> ../app-main/README.md; mkdir ~/plain; echo x > ~/plain/a.txt`)
	for _, test := range []struct {
		start, command string
		want           policy.Decision
	}{
		{"/app-main", "git push", policy.Ask},
		{"/app-main", "git restore README.md", policy.Ask},
		{"/app-main", "git restore src", policy.Allow},
		{"/app-main", "rm -rf ../app/.git", policy.Ask},
		{"/app/src", "rm -rf ../dist", policy.Allow},
		{"/plain", "rm a.txt", policy.Allow},
		{"/plain", "rm -rf ../plain", policy.Ask},
		{"/plain", "rm -rf ../app/dist", policy.Ask},
		{"", "rm Documents/taxes.txt", policy.Ask},
	} {
		call := home.Call(test.command)
		call.Dir, call.StartDir = home.Dir+test.start, home.Dir+test.start
		expect(t, engine.New(home.Env()).Judge(call), test.want)
	}
}

func TestTheEnvironmentCannotWidenTemp(t *testing.T) {
	home := fixture.New(t)
	for _, temp := range []string{home.Dir, home.Dir + "/Documents", home.Dir + "/..", "/", "Documents"} {
		env := home.Env()
		env.TempDir = temp
		expect(t, engine.New(env).Judge(home.Call("rm ~/Documents/taxes.txt")), policy.Ask)
	}
}

func TestADamagedRepositoryAsks(t *testing.T) {
	home := fixture.New(t)
	home.Run("echo damaged > .git/index")
	expect(t, home.Judge("rm src/util.py"), policy.Ask)
}

func TestLeavingTheAgentsSandbox(t *testing.T) {
	home := fixture.New(t)
	for command, want := range map[string]policy.Decision{
		"git add -A && git commit -m x && git push 2>&1 | tail -1": policy.Allow, "cd src && npm install zod": policy.Allow,
		"touch x": policy.Ask, "cat README.md": policy.Ask, "git status; ./deploy": policy.Ask, "git status; find dist -delete": policy.Ask, "git push -f": policy.Deny,
	} {
		call := home.Call(command)
		call.LeavesSandbox = true
		expect(t, engine.New(home.Env()).Judge(call), want)
	}
}
