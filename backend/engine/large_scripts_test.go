package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

func TestLargeScriptsAreReadOrAsk(t *testing.T) {
	fill := func(line string, mebibytes float64) string {
		return strings.Repeat(line, int(mebibytes*(1<<20))/len(line))
	}
	rows := "INSERT INTO notes VALUES (1, 'it''s " + strings.Repeat("long ", 100) + "');\n"
	comment := "# " + strings.Repeat("x", 200) + "\n"
	home := fixture.New(t)
	for name, text := range map[string]string{
		"drop.sql": fill(rows, 3) + "DROP TABLE users;", "seed.sql": fill(rows, 3), "huge.sql": fill(rows, 33),
		"long.sh": fill(comment, 2) + "git push --force", "huge.sh": fill(comment, 5), "busy.sh": fill("true\n", 1) + "git push --force",
		"long.py": fill(comment, 1.2) + "os.system('git push --force')", "huge.py": fill(comment, 2), "deep.py": strings.Repeat("[", 2000),
		"big/Makefile": fill(comment, 2) + "all:\n\tgit push --force", "again.sh": "sh again.sh",
		"big/package.json":         `{"about": "` + fill("x", 2) + `", "scripts": {"go": "git push --force"}}`,
		"node_modules/tool/cli.js": fill("a();\n", 5), "compiled": fill("\x7fELF\x00", 5),
	} {
		file := filepath.Join(home.App, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		command string
		want    policy.Decision
		reason  string
	}{
		{"psql shop -f drop.sql", policy.Ask, "drops table users"},
		{"mysql shop < drop.sql", policy.Ask, "drops table users"},
		{"cat drop.sql | psql shop", policy.Ask, "drops table users"},
		{"sqlite3 data/users.db '.read drop.sql'", policy.Ask, "drops table users"},
		{"psql shop -f seed.sql", policy.Allow, ""},
		{"psql shop -f huge.sql", policy.Ask, "the limit of 32 MiB"},
		{"bash long.sh", policy.Deny, ""},
		{"./huge.sh", policy.Ask, "the limit of 4 MiB"},
		{"bash busy.sh", policy.Ask, "steps"},
		{"python3 long.py", policy.Deny, ""},
		{"python3 huge.py", policy.Ask, "steps"},
		{"python3 deep.py", policy.Ask, "levels"},
		{"make -C big", policy.Deny, ""},
		{"cd big && npm run go", policy.Deny, ""},
		{"sh again.sh", policy.Allow, ""},
		{"node node_modules/tool/cli.js", policy.Allow, ""},
		{"./compiled", policy.Allow, ""},
	} {
		if j := home.Judge(test.command); j.Decision != test.want || !strings.Contains(j.Reason(), test.reason) {
			t.Errorf("%s: %s: %s", test.command, j.Decision, j.Reason())
		}
	}
}
