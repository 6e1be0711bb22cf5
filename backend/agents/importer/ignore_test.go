package importer_test

import (
	"testing"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// Git is the oracle, since every ignore file has its syntax.
func TestAnIgnoreFileDeniesWhatGitWouldIgnore(t *testing.T) {
	t.Parallel()
	const patterns = "\ufeff# private\r\n\r\nsecrets/\r\n!secrets/open.txt\r\n*.pem  \r\n!ca.pem\r\n/top.txt\r\ndata/*\r\n!data/schema.sql\r\n!*.md\r\n" +
		"logs/**/raw\r\n\\#draft\r\n{a,b}.txt\r\nvault\r\nkey[0-9].txt\r\nnotes/*.txt\r\n"
	files := []string{
		"secrets/key", "secrets/open.txt", "secrets/a.md", "src/secrets/key", "secrets.go", "a.pem", "src/b.pem", "ca.pem", "src/ca.pem",
		"top.txt", "src/top.txt", "data/users.csv", "data/schema.sql", "data/about.md", "data/deep/about.md", "src/data/users.csv",
		"logs/raw/1", "logs/2027/01/raw/1", "logs/clean/1", "#draft", "{a,b}.txt", "a.txt", "vault/a.md", "src/vault", "key1.txt", "keys.txt",
		"notes/a.txt", "notes/deep/a.txt",
	}
	for _, name := range []string{".cursorignore", ".geminiignore", ".aiignore"} {
		m := testkit.New(t)
		m.Write(name, patterns)
		m.Write(".gitignore", patterns)
		m.Sayso("import", "--yes")
		for _, file := range files {
			m.Write(file, "text\n")
			want := policy.Allow
			if m.Run("git", "check-ignore", "-q", file).ExitCode == 0 {
				want = policy.Deny
			}
			outcome, err := manage.Manager{Home: m.Home, Dir: m.Repo}.Try(manage.Trial{Kind: policy.KindRead, Text: file})
			if err != nil || outcome.Decision != want {
				t.Errorf("with %s, reading %s gets %v, want %v (%v)", name, file, outcome.Decision, want, err)
			}
		}
	}
}

func TestANamedIgnoreFileHoldsBelowItsFolder(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	m.Write("api/.aiexclude", "*.key\nconfig\\local.json\n")
	m.Sayso("import", "--yes", "api/.aiexclude")
	for file, want := range map[string]policy.Decision{"api/v1/a.key": policy.Deny, "a.key": policy.Allow, "api/config/local.json": policy.Deny} {
		outcome, err := manage.Manager{Home: m.Home, Dir: m.Repo}.Try(manage.Trial{Kind: policy.KindRead, Text: file})
		if err != nil || outcome.Decision != want {
			t.Errorf("reading %s gets %v, want %v (%v)", file, outcome.Decision, want, err)
		}
	}
}
