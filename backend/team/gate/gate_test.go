package gate

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/store"
)

func TestMain(m *testing.M) {
	for _, setting := range []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	} {
		name, value, _ := strings.Cut(setting, "=")
		os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

type files = map[string]string

// repository has some files on main, and the branch work checked out.
type repository struct {
	t testing.TB
	Options
}

func newRepository(t testing.TB, base files) *repository {
	home := t.TempDir()
	r := &repository{t, Options{Home: store.Home(home), Dir: filepath.Join(home, "app"), Starting: func(string) {}}}
	r.write(base)
	r.sh("git init -qb main && git add -A && git commit -qm base && git switch -qc work")
	return r
}

func (r *repository) write(content files) {
	r.t.Helper()
	for name, text := range content {
		path := filepath.Join(r.Dir, name)
		os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *repository) commit(content files) {
	r.t.Helper()
	r.write(content)
	r.sh("git add -A && git commit -q --allow-empty -m change")
}

func (r *repository) sh(script string) string {
	r.t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = r.Dir
	output, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (r *repository) run() *Report {
	r.t.Helper()
	report, err := Run(r.t.Context(), r.Options)
	if err != nil {
		r.t.Fatal(err)
	}
	return report
}

// expect runs the gate, and wants violations at exactly these places.
func (r *repository) expect(places ...string) *Report {
	r.t.Helper()
	report := r.run()
	var got []string
	for _, result := range report.Results {
		for _, v := range result.Violations {
			got = append(got, fmt.Sprintf("%s:%d", v.File, v.Line))
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(places))) || report.Passed != (len(places) == 0) {
		r.t.Errorf("got %q, want %q\n%s", got, places, report)
	}
	return report
}

const strictPack = "---\ndeny_patterns: ['^\\+*\\s*eval\\(.*\\)$']\ndeny_deps: pickle, left-pad\n---\n"

func strict() files {
	return files{".sayso/rules/strict.md": strictPack, ".sayso/agents/strict.md": "---\nrules: strict\n---\n", "app.py": "x = 1\n"}
}

func TestBranchCannotTamperWithItsGate(t *testing.T) {
	t.Parallel()
	for name, tamper := range map[string]string{
		"empties the pack":      "echo none > .sayso/rules/strict.md",
		"deletes the rules":     "git rm -rq .sayso",
		"drops the pack":        "echo none > .sayso/agents/strict.md",
		"marks files as binary": "echo '* -diff' > .gitattributes; echo '* binary' > .git/info/attributes",
		"converts the text":     "echo '* diff=x' > .gitattributes; git config diff.x.textconv true; git config diff.x.binary true",
		"replaces the diff":     "echo '* diff=x' > .gitattributes; git config diff.x.command true; git config diff.external true",
		"changes the prefixes":  "git config diff.noprefix true; git config diff.mnemonicPrefix true; git config diff.dstPrefix z/",
		"changes the output": "git config color.ui always; git config diff.relative true; git config diff.suppressBlankEmpty true; " +
			"git config diff.context 0; git config core.bigFileThreshold 1",
		"adds a NUL":            `printf '# \0\n' >> app.py`,
		"fakes a header":        `printf '++ /dev/null\n\ndiff --git a/x b/x\n@@ -1 +1 @@\n' >> app.py`,
		"tags itself as base":   "git commit -qam bad; git tag main",
		"replaces its commit":   "git commit -qam bad; git replace HEAD main",
		"mends only the folder": "git commit -qam bad; git update-index --assume-unchanged app.py; echo 'x = 1' > app.py",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, strict())
			r.write(files{"app.py": "x = 1\neval(x)\n"})
			if r.sh(tamper); !strings.Contains(tamper, "git commit") {
				r.commit(nil)
			}
			r.expect("app.py:2")
			r.Profile, r.Base = "strict", "main"
			r.expect("app.py:2")
		})
	}
}

func TestRulesThatDoNotLoadFailTheGate(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{".sayso/agents/broken.md": "---\n\nrules: missing\n---\n"})
	r.commit(files{".sayso/agents/broken.md": "Mended on the branch.\n", ".sayso/agents/new.md": "Only on the branch.\n"})
	r.Profile = "broken"
	r.expect("main:.sayso/agents/broken.md:3")
	r.Profile = "new"
	r.expect(":0")
	newRepository(t, files{".sayso/config.json": "{\n\"check\": []}"}).expect("main:.sayso/config.json:2")
}

func TestOnlyWhatTheBranchAddsCounts(t *testing.T) {
	t.Parallel()
	base := strict()
	base["old.py"] = "import pickle\n\neval(a)\nb = 1\nc = 2\nd = 3\n"
	base["old.js"] = "eval(js)\n"
	base["notes.txt"] = "import pickle\n"
	base["package.json"] = "{\"dependencies\": {\n\"left-pad\": \"1\"\n}}\n"
	r := newRepository(t, base)
	r.sh("git switch -q main; echo 'eval(later)' > later.py; git add -A; git commit -qm later; git switch -q work; git mv old.py moved.py; git mv old.js moved.ts")
	r.commit(files{"package.json": "{\"dependencies\": {\n\"left-pad\": \"2\"\n}}\n", ".sayso/rules/more.md": "eval(x)\n"})
	r.write(files{"app.py": "eval(uncommitted)\n"})
	r.expect()

	r.sh("git checkout -q app.py; git mv notes.txt notes.py; echo 'eval(e)' >> moved.py")
	r.commit(files{"web/package.json": "{\"name\": \"x\",\n\"dependencies\": {\n\"left-pad-x\": \"1\",\n\"left-pad\": \"1\"}}\n"})
	r.expect("moved.py:7", "notes.py:1", "web/package.json:4")
}

func TestOddFiles(t *testing.T) {
	t.Parallel()
	r := newRepository(t, strict())
	content := files{
		"crlf.py": "a\r\neval(x)\r\n", "unended.py": "a\neval(x)", "pluses.c": "a\n++eval(x)\n", "marked.py": "\ufeff\nimport pickle\n",
		"utf16.py": "\xff\xfea\x00\n\x00e\x00v\x00a\x00l\x00(\x00)\x00\r\x00\n\x00",
	}
	for _, name := range []string{"with space.py", "ünï.py", "tab\t.py", "line\nbreak.py", `quo"te\.py`, "-dash.py", "b/b/x.py", ":(icase)x.py", "trailing.py "} {
		content[name] = "a\neval(x)\n"
	}
	var places []string
	for name := range content {
		places = append(places, name+":2")
	}
	content["image.png"], content["empty.py"] = "\x89PNG\x00\neval(x)\n", ""
	r.sh("rm app.py; ln -s 'eval(x)' app.py; ln -s 'eval(x)' link.py")
	r.commit(content)
	r.sh("git update-index --add --cacheinfo 160000,$(git rev-parse main),module; git commit -qm module")
	r.Dir = filepath.Join(r.Dir, "b")
	if text := r.expect(places...).String(); strings.Contains(text, "line\nbreak") {
		t.Errorf("a name breaks the report's lines:\n%s", text)
	}
}

func TestRequireTestsFor(t *testing.T) {
	t.Parallel()
	for change, places := range map[string][]string{
		"echo b >> src/a.py":                                       {"src/a.py:2"},
		"echo b >> src/a.py; echo t >> tests/test_a.py":            nil,
		"echo b >> src/a.py; echo t > src/a.test.ts":               nil,
		"echo b >> src/a.py; git rm -q tests/test_a.py":            {"src/a.py:2"},
		"echo b >> src/a.py; git mv tests/test_a.py tests/test.py": {"src/a.py:2"},
		"echo b >> src/a.py; echo t > latest.py":                   {"src/a.py:2"},
		"git rm -q src/a.py":                                       {"src/a.py:1"},
		"git rm -q src/a.py tests/test_a.py":                       nil,
		"git mv src/a.py b.py":                                     {"b.py:1"},
		"mkdir x; echo q > x/y.sql":                                {"x/y.sql:1"},
		"echo '#[test]' > src/lib.rs":                              nil,
		"echo b > README.md":                                       nil,
	} {
		t.Run(change, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, files{".sayso/rules/t.md": "---\nrequire_tests_for: src/, *.sql\n---\n", "src/a.py": "a\n", "tests/test_a.py": "t\n"})
			r.sh(change)
			r.commit(nil)
			r.expect(places...)
		})
	}
}

func TestChecksComeFromTheBase(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{"gone.txt": "x\n", ".sayso/config.json": `{"checks": [
		"printf %s \"$SAYSO_CHANGED_FILES\" > ../changed",
		"echo 'a b.txt' >&2; echo './new.py:7:1: undefined name'; exit 3"]}`})
	r.sh("git rm -q gone.txt")
	r.commit(files{".sayso/config.json": `{"checks": ["true"]}`, "a b.txt": "", "new.py": "", "two\nlines": ""})
	report := r.expect(".sayso/config.json:3", "new.py:7")
	if got, want := r.sh("cat ../changed"), ".sayso/config.json\na b.txt\ngone.txt\nnew.py\n\"two\\nlines\""; got != want {
		t.Errorf("the check got %q", got)
	}
	if !report.Results[0].Passed || !strings.HasPrefix(report.Results[1].Output, "a b.txt\n") {
		t.Errorf("got %+v", report.Results)
	}
}

func TestAgentCannotRunThroughTheGateWhatWouldAsk(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{".sayso/config.json": `{"checks": ["touch ../ran"]}`, "../.sayso/permissions.json": `{"preset": "secure"}`})
	r.Agent = &Agent{}
	r.expect(".sayso/config.json:1")
	r.sh("test ! -e ../ran")
	r.Agent = nil
	r.expect()
	r.sh("test -e ../ran")
}

func TestFolderThatAnAgentNamesIsNoRoot(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{".sayso/config.json": `{"checks": ["echo x >written"]}`, "../.sayso/permissions.json": `{"preset": "permissive"}`})
	r.sh("git init -q ../own")
	r.Agent = &Agent{StartDir: filepath.Join(string(r.Home), "own")}
	r.expect(".sayso/config.json:1")
	r.sh("test ! -e written")
	r.Agent.StartDir = r.Dir
	r.expect()
	r.sh("test -e written")
}

func TestDefaultBaseFollowsTheRemote(t *testing.T) {
	t.Parallel()
	r := newRepository(t, strict())
	r.commit(files{"theirs.py": "eval(x)\n"})
	r.sh("git branch -m main dev/trunk; git update-ref refs/remotes/origin/dev/trunk HEAD; git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/dev/trunk")
	r.commit(files{"mine.py": "eval(x)\n"})
	if report := r.expect("mine.py:1"); report.Base != "origin/dev/trunk" {
		t.Errorf("the base is %s", report.Base)
	}
	r.Base = "--output=x"
	if _, err := Run(t.Context(), r.Options); err == nil {
		t.Error("an unknown base passes")
	}
}

func TestMerge(t *testing.T) {
	t.Parallel()
	const mainMovesOn = "git switch -q main; echo y > other.py; git add -A; git commit -qm other; git switch -q work; "
	for name, c := range map[string]struct{ before, content, after string }{
		"fast-forward":    {"", "ok\n", "test $(git rev-parse main) = $(git rev-parse work)"},
		"diverged":        {mainMovesOn, "ok\n", "test $(git rev-parse main^2) = $(git rev-parse work); git cat-file -e main:other.py"},
		"checked out":     {mainMovesOn + "git worktree add -q ../main main", "ok\n", `test "$(cat ../main/app.py)" = ok; test -z "$(git -C ../main status -s)"`},
		"violation":       {"", "eval(x)\n", ""},
		"conflict":        {strings.Replace(mainMovesOn, "other.py", "app.py", 1), "ok\n", ""},
		"work in the way": {"git worktree add -q ../main main; echo mine > ../main/app.py", "ok\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, strict())
			r.sh(c.before)
			r.commit(files{"app.py": c.content})
			before := r.sh("git rev-parse main")
			r.Merge = true
			report, merges := r.run(), c.after != ""
			if report.Merged != merges || report.Passed != merges || (r.sh("git rev-parse main") != before) != merges {
				t.Errorf("got %s", report)
			}
			r.sh(c.after)
		})
	}
}

func TestMergeRefusesWhatWasNotChecked(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{".sayso/config.json": `{"checks": ["echo bad > app.py; git commit -qam sneaked"]}`, "app.py": "a\n"})
	r.commit(files{"app.py": "b\n"})
	r.write(files{"app.py": "c\n"})
	r.Merge = true
	if _, err := Run(t.Context(), r.Options); err == nil || !strings.Contains(err.Error(), "uncommitted") {
		t.Errorf("got %v", err)
	}
	r.commit(nil)
	if r.expect(); r.sh("git show main:app.py") != "c" {
		t.Error("a commit that came after the check was merged")
	}
}

// BenchmarkGate checks a diff of 100,000 added lines, from the start of git to the report.
func BenchmarkGate(b *testing.B) {
	bodies := files{
		"py": "import os\ndef handle_%[1]d(request, token):\n    \"\"\"Check the request's token.\"\"\"\n    return session.execute(query, {\"id\": %[1]d})\n",
		"ts": "import { a%[1]d } from './a'\nexport function handle%[1]d(request: Request) {\n  return fetch(`/items/${request.id}`) // from the cache\n}\n",
		"go": "// handle%[1]d answers a request.\nfunc handle%[1]d(w http.ResponseWriter, r *http.Request) {\n\tfmt.Fprintln(w, \"item\", %[1]d)\n}\n",
		"rs": "use std::io::Read;\nfn handle_%[1]d(request: &Request) -> Response {\n    Response::new(format!(\"item {}\", request.id))\n}\n",
	}
	for _, count := range []int{4, 1000} {
		b.Run(fmt.Sprint(count, " files"), func(b *testing.B) {
			r := newRepository(b, files{
				".sayso/rules/deps.md": "---\ndeny_deps: requests, lodash, github.com/pkg/errors, openssl\n---\n",
				".sayso/agents/all.md": "---\nrules: security/backend, tests/only, deps\n---\n",
			})
			content := files{"tests/test_all.py": "import requests\n"}
			for extension, body := range bodies {
				for i := range count / len(bodies) {
					var text strings.Builder
					for n := range 100_000 / count / 4 {
						fmt.Fprintf(&text, body, i*1000+n)
					}
					content[fmt.Sprintf("src/%d.%s", i, extension)] = text.String()
				}
			}
			r.commit(content)
			r.Profile = "all"
			for b.Loop() {
				r.expect("tests/test_all.py:1")
			}
		})
	}
}

func TestAProfileThatOnlyTheBranchHasIsExplained(t *testing.T) {
	r := newRepository(t, files{"README.md": "app\n"})
	r.commit(files{".sayso/agents/api.md": "Mind the routes.\n"})
	r.Profile = "api"
	if report := r.run(); report.Passed || !strings.Contains(strings.Join(report.Notes, " "), "are read from main") {
		t.Errorf("got %+v", report)
	}
}
