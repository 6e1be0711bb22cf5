package store_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"sayso/backend/policy"
	"sayso/backend/store"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func sample(t testing.TB, name string) string {
	return strings.ReplaceAll(readFile(t, filepath.Join("testdata", "v1", name)), "\r\n", "\n")
}

func homeWith(t testing.TB, name, text string) store.Home {
	home := store.Home(t.TempDir())
	check(t, store.WriteFile(home.Path(name), []byte(text), 0o600))
	return home
}

var farOff = time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC)

// formats has, for each file, how it is read and changed, and what its sample of version 1 means.
var formats = map[string]struct {
	read   func(store.Home) (any, error)
	change func(store.Home) error
	want   any
}{
	"permissions.json": {
		func(h store.Home) (any, error) { return h.Permissions() },
		func(h store.Home) error { return h.UpdatePermissions(func(*policy.Permissions) error { return nil }) },
		policy.Permissions{
			Preset: "standard",
			Rules: []policy.Rule{{
				ID: "r-docker", Kind: policy.KindBash, Match: "docker", MatchType: policy.Prefix, Decision: policy.Ask,
				Reason: "containers share the café's network", Instead: "Use the test double.", Expires: farOff, Exclusions: []string{"docker ps"},
				Repository: "/src/app", PersonOnly: true, Limits: policy.Limits{Scope: policy.ScopeCommand, Minutes: 30},
			}},
			Changed:   []policy.Rule{{ID: "force-with-lease", Kind: policy.KindBash, MatchType: "force-with-lease", Decision: policy.Ask, Limits: policy.Limits{Never: true}}},
			Removed:   []string{"reset-hard"},
			Unmatched: policy.Unmatched{Fetch: policy.FallbackAllow},
		},
	},
	"saved.json": {
		func(h store.Home) (any, error) { return h.Saved() },
		func(h store.Home) error {
			return h.UpdateSaved(func(list []policy.Saved) ([]policy.Saved, error) { return list, nil })
		},
		[]policy.Saved{{
			ID: "s-1a2b3c4d", Decision: policy.Deny, Kind: policy.KindBash,
			Scope:  policy.Scope{Name: policy.ScopeDestination, Key: "main on origin", Label: "pushes to main on origin"},
			Scopes: []policy.Scope{{Name: policy.ScopeRemote, Key: "origin", Label: "pushes to origin"}},
			Rules:  []string{"push-default"}, Repository: "/src/app", Lifetime: policy.Session, Session: "s1",
			Created: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Expires: farOff, Reason: "Open a pull request.",
		}},
	},
	"config.toml": {
		func(h store.Home) (any, error) { return h.Config() },
		func(h store.Home) error { return h.SetConfig("notifications", false) },
		store.Config{
			Version: 1, Approvals: policy.ModeAuto, SupervisorHoldSeconds: 60,
			Checker: store.CheckerConfig{Endpoint: "http://localhost:11434/v1", Model: "qwen3", TimeoutSeconds: 10},
			Undo:    store.UndoConfig{MaxMegabytes: 512}, Audit: store.AuditConfig{Endpoint: "https://otel.example.com"},
		},
	},
}

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
}

var forms = map[string]func(string) string{
	"as it is":         func(text string) string { return text },
	"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
	"UTF-8 mark":       func(text string) string { return "\ufeff" + text },
	"UTF-16 LE":        utf16(unicode.LittleEndian),
	"UTF-16 BE":        utf16(unicode.BigEndian),
	"blank lines":      func(text string) string { return "\n" + strings.ReplaceAll(text, "\n", " \n\n") },
	"no last line end": strings.TrimSpace,
	"letter case": strings.NewReplacer(`"standard"`, `"Standard"`, `"ask"`, `"ASK"`, `"deny"`, `"Deny"`, `"prefix"`, `"Prefix"`, `"auto"`, `"Auto"`,
		`"rules"`, `"Rules"`, "approvals", "Approvals", "[checker]", "[Checker]").Replace,
}

func TestVersion1IsReadInEveryFormAndSurvivesAChange(t *testing.T) {
	for name, format := range formats {
		for form, respell := range forms {
			home := homeWith(t, name, respell(sample(t, name)))
			for _, when := range []string{"before", "after"} {
				if got, err := format.read(home); err != nil || !reflect.DeepEqual(got, format.want) {
					t.Errorf("%s, %s, %s a change: %v\n got %+v\nwant %+v", name, form, when, err, got, format.want)
				}
				check(t, format.change(home))
			}
		}
	}
}

func TestAFaultIsNamedWithItsLineAndTheFileIsKept(t *testing.T) {
	for _, fault := range []struct{ name, old, broken, want string }{
		{"permissions.json", `"version": 1`, `"version": 2, "groups": []`, ":2: format version 2 is newer"},
		{"permissions.json", "{\n", "\n\n{\n\"theme\": 1,", `:4: unknown key "theme"`},
		{"permissions.json", `"standard"`, `"strict"`, `:3: "strict" is no preset`},
		{"permissions.json", `"kind": "bash",`, `"kind": "shell",`, `:5: rule "shell prefix docker": "shell" is no kind`},
		{"permissions.json", `"match": "docker"`, `"match": 5`, `:8: "match" must be a text`},
		{"permissions.json", `"decision": "ask",`, `"decision": "maybe",`, `:10: "maybe" is no decision`},
		{"permissions.json", `2099-01-01T00:00:00Z`, `tomorrow`, `:13: "tomorrow" is no time`},
		{"permissions.json", `"exclusions"`, `"exclusion"`, `:14: unknown key "exclusion"`},
		{"permissions.json", `["docker ps"]`, `"docker ps"`, `:14: "exclusions" must be a list`},
		{"permissions.json", `"person_only": true`, `"person_only": "yes"`, `:16: "person_only" must be true or false`},
		{"permissions.json", `"minutes": 30`, `"minutes": 0.5`, `:17: "minutes" must be a whole number`},
		{"permissions.json", `"removed"`, `"rules": [], "removed"`, `:23: the key "rules" stands twice`},
		{"permissions.json", `"removed"`, `// mine` + "\n" + `"removed"`, ":23: invalid character '/'"},
		{"permissions.json", `"fetch": "allow"`, `"web": "allow"`, `:24: unknown key "web"`},
		{"permissions.json", "}\n}\n", "", "the file ends before its JSON is complete"},
		{"permissions.json", "}\n}\n", "}\n}\n{}", "text follows the end"},
		{"saved.json", `"version": 1`, `"version": 2`, ":2: format version 2 is newer"},
		{"saved.json", `2099-01-01T00:00:00Z`, `tomorrow`, `:15: "tomorrow" is no time`},
		{"saved.json", `"reason"`, `"reasons"`, `:16: unknown key "reasons"`},
		{"config.toml", "version = 1", "theme = 'dark'\nversion = 2", "format version 2 is newer"},
		{"config.toml", `"auto"`, `"automatic"`, `:2: "automatic" is no mode`},
		{"config.toml", `"auto"`, `auto`, ":2: "},
		{"config.toml", "= 60", "= '60'", ":3: supervisor_hold_seconds must be a whole number"},
		{"config.toml", "model =", "modell =", `:8: unknown key "checker.modell"`},
		{"config.toml", "model =", "model = 'a'\nmodel =", ":9: checker.model is set twice"},
		{"config.toml", "= 512", "= -1", ":12: undo.max_megabytes cannot be negative"},
	} {
		text := strings.Replace(sample(t, fault.name), fault.old, fault.broken, 1)
		home := homeWith(t, fault.name, text)
		_, readErr := formats[fault.name].read(home)
		for _, err := range []error{readErr, formats[fault.name].change(home)} {
			if err == nil || !strings.Contains(err.Error(), home.Path(fault.name)) || !strings.Contains(err.Error(), fault.want) {
				t.Errorf("%s with %s: the error is %v, want %s", fault.name, fault.broken, err, fault.want)
			}
		}
		if readFile(t, home.Path(fault.name)) != text {
			t.Errorf("%s with %s was rewritten", fault.name, fault.broken)
		}
	}
}

// The permissions are written by their struct tags and read field by field, so the two could drift apart.
func TestEveryFieldOfThePermissionsIsRead(t *testing.T) {
	want := formats["permissions.json"].want.(policy.Permissions)
	want.Rules = []policy.Rule{want.Rules[0]}
	want.Rules[0].Source, want.Rules[0].Limits.Never = policy.FromUser, true
	want.Rules[0].Exceptions = []policy.Exception{{Match: "a", Literal: true, Effect: "b", Repository: "/c", Expires: want.Rules[0].Expires}}
	for _, kind := range policy.Kinds {
		*want.Unmatched.For(kind) = policy.FallbackAsk
	}
	for _, value := range []any{want, want.Rules[0], want.Rules[0].Limits, want.Rules[0].Exceptions[0], want.Unmatched} {
		for field, content := range reflect.ValueOf(value).Fields() {
			if field.IsExported() && content.IsZero() {
				t.Errorf("this test does not set %s", field.Name)
			}
		}
	}
	home := store.Home(t.TempDir())
	check(t, home.UpdatePermissions(func(p *policy.Permissions) error {
		*p = want
		return nil
	}))
	if got, err := home.Permissions(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v\n got %+v\nwant %+v", err, got, want)
	}
}

func TestSetConfigKeepsTheRestOfTheText(t *testing.T) {
	for _, c := range []struct {
		before, key string
		value       any
		after       string
	}{
		{"# Mine\napprovals  =  'auto'  # for now\n", "approvals", "off", "# Mine\napprovals  =  \"off\"  # for now\n"},
		{"approvals = 'typo'\n", "approvals", "rules", "approvals = \"rules\"\n"},
		{"version = 1 # one\n[undo]\n", "notifications", false, "version = 1 # one\nnotifications = false\n[undo]\n"},
		{"[undo]\nmax_megabytes = 1", "notifications", true, "notifications = true\n[undo]\nmax_megabytes = 1\n"},
		{"[checker] # local\r\n\r\n[undo]\r\n", "checker.model", `a"b`, "[checker] # local\r\nmodel = \"a\\\"b\"\r\n\r\n[undo]\r\n"},
		{"checker.model = 'm'\n", "checker.timeout_seconds", 5, "checker.model = 'm'\nchecker.timeout_seconds = 5\n"},
		{"checker = { model = 'm' }\n", "checker.model", "n", "checker = { model = \"n\" }\n"},
		{"checker = { model = 'm' }\n", "checker.timeout_seconds", 5, "checker = { timeout_seconds = 5, model = 'm' }\n"},
		{"# Empty\n", "undo.max_megabytes", 9, "# Empty\n\n[undo]\nmax_megabytes = 9\n"},
	} {
		home := homeWith(t, "config.toml", c.before)
		check(t, home.SetConfig(c.key, c.value))
		if got := readFile(t, home.Path("config.toml")); got != c.after {
			t.Errorf("setting %s in %q gives %q, want %q", c.key, c.before, got, c.after)
		}
	}
}

func TestALinkToNothingIsNoMissingFile(t *testing.T) {
	for name, format := range formats {
		home := store.Home(t.TempDir())
		check(t, home.Create())
		check(t, os.Symlink("gone", home.Path(name)))
		_, readErr := format.read(home)
		for _, err := range []error{readErr, store.WriteFile(home.Path(name), nil, 0o600)} {
			if err == nil || !strings.Contains(err.Error(), "links to gone") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
