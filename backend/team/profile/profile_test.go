package profile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team/catalog"
	"sayso/backend/team/org/library"
)

type files = map[string]string

func source(origin catalog.Origin, content files) catalog.Source {
	fs := fstest.MapFS{}
	for name, text := range content {
		fs[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return catalog.Source{Origin: origin, FS: fs}
}

func inRepository(content files) catalog.Catalog {
	return catalog.Catalog{source(catalog.Repository, content), catalog.BuiltIns()}
}

func mustResolve(t *testing.T, c catalog.Catalog, name string) *Profile {
	t.Helper()
	p, err := Resolve(c, name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestBuiltIns(t *testing.T) {
	c := inRepository(nil)
	if problems := Lint(c); len(problems) > 0 {
		t.Fatal(problems)
	}
	for name, want := range (files{
		"developer": "[] []", "reviewer": "[] []", "supervisor": "[] []", "qa": "[developer] [tests/only]", "backend-auditor": "[reviewer] [security/backend]",
	}) {
		if p := mustResolve(t, c, name); fmt.Sprint(p.Extends, p.PackNames()) != want {
			t.Errorf("%s: %v %v", name, p.Extends, p.PackNames())
		}
	}
}

func TestChain(t *testing.T) {
	p := mustResolve(t, inRepository(files{
		"agents/a.md":      "---\ndescription: first\nprovider: codex\nmodel: one\nrules: tests/only\npermission_denies: bash prefix deploy\nallowed_tools: Read\n---\nA.",
		"agents/b.md":      "---\nextends: a\nmodel: two\nrules: [mine, tests/only]\nallowed_tools: Bash\n---\nB.",
		"agents/c.md":      "---\nextends: b\ndescription: third\npermission_denies: [\"read glob ~/.private*\", \"bash prefix deploy\"]\n---\nC.",
		"rules/mine.md":    "---\ndeny_deps: pickle\ndeny_patterns: a{1,2}\n---\nMy prose.",
		"rules/learned.md": "- Learned prose.",
	}), "c")
	got := fmt.Sprintln(p.Description, p.Provider, p.Model, p.Extends, p.PackNames(), len(p.Denies), p.Tools, strings.Fields(p.Prompt))
	if want := "third codex two [b a] [tests/only mine learned] 2 [Bash] [A. B. C.]\n"; got != want {
		t.Errorf("got %s", got)
	}
	rest := p.Instructions()
	for _, part := range []string{"C.", "Change tests", "`**`", "My prose.", "`pickle`", "`a{1,2}`", "Learned prose.", "bash prefix deploy", "read glob ~/.private*"} {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, p.Instructions())
		}
	}
}

func TestLookUpOrder(t *testing.T) {
	published := source(catalog.Published, files{
		"agents/a.md": "organization", "agents/b.md": "organization", "agents/reviewer.md": "organization", "rules/law.md": "organization",
	})
	c, err := catalog.Organized(library.Library{Files: published.FS, PinnedProfiles: []string{"qa"}, PinnedPacks: []string{"law"}},
		source(catalog.Repository, files{"agents/a.md": "ours", "agents/qa.md": "ours", "agents/developer.md": "ours", "rules/law.md": "ours", "rules/tests/only.md": "ours"}),
		source(catalog.Personal, files{"agents/a.md": "mine", "agents/b.md": "mine"}))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range (files{"a": "ours", "b": "mine", "reviewer": "organization", "developer": "ours"}) {
		if p := mustResolve(t, c, name); p.Prompt != want || p.Packs[0].Body != "organization" {
			t.Errorf("%s: got %q with %+v", name, p.Prompt, p.Packs)
		}
	}
	if text := mustResolve(t, c, "qa").Instructions(); slices.Contains(strings.Split(text, "\n"), "ours") {
		t.Errorf("the repository overrides a part of a pinned profile:\n%s", text)
	}
	if _, err := catalog.Organized(library.Library{PinnedPacks: []string{"missing"}}); err == nil {
		t.Error("a pin of nothing is accepted")
	}
}

func TestRepositoryCannotLinkASecretIntoTheInstructions(t *testing.T) {
	for target, loads := range map[string]bool{".env": false, "STYLE.md": true} {
		dir := t.TempDir()
		rules := filepath.Join(dir, ".sayso", "rules")
		err := errors.Join(os.MkdirAll(rules, 0o700), os.WriteFile(filepath.Join(dir, target), []byte("its content"), 0o600),
			os.Symlink("../../"+target, filepath.Join(rules, "learned.md")))
		if err != nil {
			t.Fatal(err)
		}
		p, err := Load(store.Home(t.TempDir()), dir, "developer")
		if loads != (err == nil && strings.Contains(p.Instructions(), "its content")) || !loads && err == nil {
			t.Errorf("a link to %s: got %v", target, err)
		}
	}
}

func TestFrontMatterAsPeopleSaveIt(t *testing.T) {
	const clean = "---\nversion: 1\nextends: developer\nrules: [tests/only, style/minimal-diff]\npermission_denies: [\"read glob *.{a,b}\"]\n---\nOne.\nTwo.\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := mustResolve(t, inRepository(files{"agents/p.md": clean}), "p")
	for name, text := range (files{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte order mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16,
		"blank lines":     "\n\n" + strings.ReplaceAll(clean, "---\n", "--- \n\n") + "\n",
		"one name":        "---\nextends: [developer]\nrules: tests/only, style/minimal-diff\npermission_denies: read glob *.{a,b}\n---\nOne.\nTwo.",
		"block lists":     "---\nextends: developer # why\nrules:\n- tests/only.md\n- style/minimal-diff\npermission_denies:\n  - read glob *.{a,b}\nmodel:\n---\nOne.\nTwo.",
		"letter case":     strings.NewReplacer("extends: d", "Extends: D", "tests/", "Tests/", "permission_denies", "Permission-Denies", "read", "READ").Replace(clean),
	}) {
		if got, err := Resolve(inRepository(files{"agents/p.md": text}), "P"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestLint(t *testing.T) {
	for _, c := range []struct{ file, fields, want string }{
		{"agents/p.md", "extends: nobody", `:2: the profile "nobody" was not found`},
		{"agents/p.md", "extends: ../rules/tests/only", "was not found"},
		{"agents/p.md", "extends: p", ":2: extends makes a cycle, p -> p"},
		{"agents/developer.md", "extends: qa", "cycle, developer -> qa -> developer"},
		{"agents/p.md", "extends: [qa, reviewer]", ":2: extends takes one value"},
		{"agents/p.md", "rules:\n- tests/only\n- nothing", `:4: the rule pack "nothing" was not found`},
		{"agents/p.md", "provider: hal", `:2: "hal" is no agent`},
		{"agents/p.md", "permission_denies: deploy", `"deploy" is no kind`},
		{"agents/p.md", "permission_deny: bash prefix x", `:2: unknown key "permission_deny"`},
		{"agents/p.md", "rules: tests/only\nRules: []", ":3: rules is given twice"},
		{"agents/p.md", "allowed_tools: Edit(src/**)", "only Bash can be narrowed"},
		{"agents/p.md", "model: a\ndescription: a: b", ":3: the front matter is not YAML"},
		{"agents/p.md", "version: 2", ":2: format version 2 is newer"},
		{"rules/r.md", "deny_patterns:\n- ok\n- (?!x)", ":4: the pattern `(?!x)` does not compile"},
		{"rules/r.md", `deny_patterns: "\beval"`, "holds a backspace"},
		{"rules/r.md", "deny_patterns:\n- !important", ":3: deny_patterns takes plain text"},
		{"rules/r.md", "deny_patterns:\n- password: x", ":3: deny_patterns takes plain text"},
		{"rules/r.md", "deny_patterns:\n- #nosec", ":3: a comment"},
		{"rules/r.md", "deny_deps: a b", `"a b" is no dependency`},
		{"rules/r.md", "require_tests_for: 'src/['", "no valid glob"},
	} {
		problems := Lint(inRepository(files{c.file: "---\n" + c.fields + "\n---\n"}))
		if !slices.ContainsFunc(problems, func(p Problem) bool { return strings.Contains(p.ID, c.want) }) {
			t.Errorf("%q: want %q, got %+v", c.fields, c.want, problems)
		}
	}
	for text, want := range (files{
		"\n": "is empty", "---\nrules: tests/only\n": "never closed", "# Title\n---\nextends: qa\n---\n": "outside the front matter", strings.Repeat("x", 2<<20): "at most 1024 KiB",
	}) {
		if _, err := Resolve(inRepository(files{"agents/p.md": text}), "p"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAllowedToolsMeanTheSameForEveryAgent(t *testing.T) {
	home := t.TempDir()
	for _, c := range []struct {
		allowed, agent, tool string
		op                   action.Op
		target               string
		denied               bool
	}{
		{"Read", "gemini", "read_file", action.OpRead, "a", false},
		{"read_file", "copilot", "view", action.OpRead, "a", false},
		{"Read", "claude", "Write", action.OpWrite, "a", true},
		{"Read", "claude", "Bash", action.OpShell, "cat a", true},
		{"Read", "codex", "Bash", action.OpShell, "cat a | head", false},
		{"Read", "codex", "Bash", action.OpShell, "cat a > b", true},
		{"Read", "codex", "Bash", action.OpShell, "make", true},
		{"Edit", "codex", "apply_patch", action.OpEdit, "a", false},
		{"Edit", "codex", "apply_patch", action.OpWrite, "a", true},
		{"Bash", "gemini", "run_shell_command", action.OpShell, "make", false},
		{"Bash(git diff:*)", "gemini", "run_shell_command", action.OpShell, "git diff && git diff main", false},
		{"Bash(git diff:*)", "claude", "Bash", action.OpShell, "git diff; touch a", true},
		{"Bash(git diff *)", "claude", "Bash", action.OpShell, "git difftool", true},
		{"WebFetch", "claude", "WebSearch", action.OpFetch, "", true},
		{"mcp__notes", "gemini", "mcp_notes_add", action.OpMCP, "mcp__notes__add", false},
		{"mcp__notes", "claude", "mcp__notes2__add", action.OpMCP, "mcp__notes2__add", true},
		{"Agent", "gemini", "invoke_agent", action.OpBookkeeping, "invoke_agent", false},
		{"Read", "claude", "Agent", action.OpBookkeeping, "Agent", true},
		{"[]", "claude", "Read", action.OpRead, "a", true},
	} {
		p := mustResolve(t, inRepository(files{"agents/p.md": "---\nallowed_tools: " + c.allowed + "\n---\n"}), "p")
		call := &action.Call{Agent: c.agent, Tool: c.tool, Dir: home + "/app", Requests: []action.Request{{Op: c.op, Target: c.target}}}
		j := engine.New(engine.Env{Home: store.Home(home), Launch: p.Launch()}).Judge(call)
		if (j.Decision == policy.Deny) != c.denied {
			t.Errorf("%+v: %s. %s", c, j.Decision, j.Reason())
		}
	}
}
