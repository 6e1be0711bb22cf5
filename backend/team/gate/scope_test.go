//go:build unix

package gate

import (
	"os"
	"path/filepath"
	"testing"
)

// graphify answers as version 0.9.113 does.
const graphify = `#!/bin/sh
header() { printf 'Affected nodes for %s\nRelations: calls, imports, imports_from\nDepth: %s\n' "$2" "$4"; }
case $2 in
app/calc.py) header "$@"; cat <<END
- cart.py [imports_from] app/cart.py:L1
- test_calc.py [imports_from] tests/sub dir/test_calc.py:L1
- test_cart.py [imports_from] tests/test_cart.py:L1
- test_t() [calls] tests/test_cart.py:L3
- test_gone.py [imports] tests/test_gone.py:L1
END
;;
app/db.py) header "$@"; echo '- db() [calls] tests/conftest.py:L4'; echo '- test_cart.py [imports] tests/test_cart.py:L1';;
app/main.py) header "$@"; echo 'No affected nodes found.';;
*) echo "No unique node match for $2" >&2; exit 4;;
esac
`

func TestScopedChecks(t *testing.T) {
	tools := t.TempDir()
	for name, script := range (files{"graphify": graphify, "pytest": "#!/bin/sh\nIFS='|'; echo \"$*\" > ../args\ncase $* in *absent*tests*) exit 5; esac\n"}) {
		if err := os.WriteFile(filepath.Join(tools, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	const reached = "tests/sub dir/test_calc.py|tests/test_cart.py"
	for name, c := range map[string]struct{ check, change, args string }{
		"reached tests":       {"pytest -q", "", "-q|" + reached},
		"an option's value":   {"CI=1 pytest -k fast", "", "-k|fast|" + reached},
		"a touched test":      {"pytest", "echo t > tests/test_new.py; echo x > README.md", reached + "|tests/test_new.py"},
		"names paths":         {"pytest -q tests", "", "-q|tests"},
		"selects nothing":     {"pytest -k absent", "", "-k|absent"},
		"not bare":            {"pytest && true", "", ""},
		"unknown file":        {"pytest", "echo x > app/new.py", ""},
		"reaches no test":     {"pytest", "echo x > app/main.py", ""},
		"reaches a fixture":   {"pytest", "echo x > app/db.py", ""},
		"test configuration":  {"pytest", "echo x > tests/conftest.py", ""},
		"a manifest":          {"pytest", "echo '' > pyproject.toml", ""},
		"a lockfile":          {"pytest", "echo x > uv.lock", ""},
		"rewrites the graph":  {"pytest", "echo [] > graphify-out/graph.json", ""},
		"deletes the graph":   {"pytest", "git rm -rq graphify-out", ""},
		"on the base branch":  {"pytest", "git switch -q main", ""},
		"changes the setting": {"pytest", "echo {} > .sayso/config.json", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, files{
				".sayso/config.json":      `{"scoped_checks": "infer", "checks": ["` + c.check + `"]}`,
				"graphify-out/graph.json": "{}", "app/calc.py": "", "tests/test_cart.py": "", "tests/sub dir/test_calc.py": "", "tests/test_other.py": "",
			})
			r.sh("echo x > app/calc.py; " + c.change)
			r.commit(nil)
			if report, got := r.expect(), r.sh("cat ../args"); got != c.args {
				t.Errorf("pytest got %q, want %q\n%s", got, c.args, report)
			}
		})
	}
}
