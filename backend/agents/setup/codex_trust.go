package setup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"sayso/backend/store/jsonedit"
)

// trustConfig is the part of Codex's config.toml that says which hooks may run.
// A key is FILE:EVENT:GROUP:HANDLER.
type trustConfig struct {
	Hooks struct{ State map[string]trust }
}

type trust struct {
	Hash    string `toml:"trusted_hash"`
	Enabled *bool
}

func (t trust) disabled() bool { return t.Enabled != nil && !*t.Enabled }

// claim is the trust that one of Sayso's handlers needs.
type claim struct{ event, key, hash string }

var wordStart = regexp.MustCompile(`(.)([A-Z])`)

// claims lists what Codex must trust for Sayso's entries in a hooks file.
func (j *job) claims(hooks jsonFile, d *jsonedit.Document) []claim {
	file := hooks.path
	// Codex resolves the variable's links, but not those of its default folder.
	if dir, err := filepath.EvalSymlinks(j.record.Dir); err == nil && j.Getenv(j.target.variable) != "" {
		file = filepath.Join(dir, filepath.Base(file))
	}
	var claims []claim
	for _, s := range hooks.subscriptions {
		event := strings.ToLower(wordStart.ReplaceAllString(s.event, "${1}_$2"))
		for _, found := range hooks.find(d, s.event) {
			if found.isEntry() {
				claims = append(claims, claim{s.event, fmt.Sprintf("%s:%s:%s:0", file, event, found.path[2]), trustHash(event, d.Get(found.path...))})
			}
		}
	}
	return claims
}

// trustHash is Codex's digest of a group with one handler: compact JSON with sorted keys.
func trustHash(event string, entry gjson.Result) string {
	handler := map[string]any{"async": false}
	for name, value := range entry.Get("hooks.0").Map() {
		handler[name] = value.Value()
	}
	identity := map[string]any{"event_name": event, "hooks": []any{handler}}
	if matcher := entry.Get("matcher"); matcher.Exists() {
		identity["matcher"] = matcher.Str
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(identity) // it came from JSON
	return "sha256:" + digest(bytes.TrimSpace(text.Bytes()))
}

// codexTrust is the part that gets the hooks trusted. Codex skips an untrusted hook without a word.
func (j *job) codexTrust(hooks jsonFile) part {
	path := j.path("config.toml")
	return part{
		path: path,
		add: tomlEditor(path, func(text string, config trustConfig) (string, error) {
			d, err := j.planned(hooks)
			if err != nil {
				return "", err
			}
			for _, c := range j.claims(hooks, d) {
				text = j.grant(text, config.Hooks.State, c)
			}
			return text, nil
		}),
		strip: tomlEditor(path, func(text string, config trustConfig) (string, error) {
			for _, key := range slices.Sorted(maps.Keys(config.Hooks.State)) {
				if slices.Contains(slices.Collect(maps.Values(j.record.Trusted)), config.Hooks.State[key].Hash) {
					text = closeGap(withoutTrust(text, key), key)
				}
			}
			return text, nil
		}),
	}
}

// planned parses a file as the job will leave it.
func (j *job) planned(f jsonFile) (*jsonedit.Document, error) {
	if at := slices.IndexFunc(j.changes, func(c Change) bool { return c.Path == f.path }); at >= 0 {
		return f.parse(j.changes[at].after)
	}
	content, err := read(f.path)
	if err != nil {
		return nil, err
	}
	return f.parse(content)
}

// grant moves an earlier trust along with the hook, but does not bring back one that the person removed.
func (j *job) grant(text string, state map[string]trust, c claim) string {
	earlier, granted := j.record.Trusted[c.event]
	kept := state[c.key].Hash == c.hash
	var stale []string
	for key, t := range state {
		if granted && t.Hash == earlier || key == c.key {
			kept, stale = kept || t.Hash == earlier, append(stale, key)
		}
	}
	if granted && !kept || slices.ContainsFunc(stale, func(key string) bool { return state[key].disabled() }) {
		j.note("you switched off Sayso's hook or removed its trust, and setup leaves that. To have it run, enable and trust it under /hooks in Codex.")
		return text
	}
	put(&j.record.Trusted, c.event, c.hash)
	if state[c.key].Hash == c.hash {
		return text
	}
	for _, key := range stale {
		text = withoutTrust(text, key)
	}
	return appendTOML(text, trustHeader(c.key)+"trusted_hash = "+strconv.Quote(c.hash)+"\n")
}

// trustHeader quotes the key as JSON, whose escapes TOML shares.
func trustHeader(key string) string { return "[hooks.state." + string(hujson.String(key)) + "]\n" }

func withoutTrust(text, key string) string {
	if t, found := findTable(text, "hooks", "state", key); found {
		return cutTOML(text, t.start, t.end)
	}
	return text
}

// closeGap renumbers the trust of the groups after a removed one, which would otherwise lose it.
func closeGap(text, removed string) string {
	list, gap, _ := splitKey(removed)
	for _, t := range slices.Backward(tablesIn(text)) {
		if other, group, handler := splitKey(t.key[len(t.key)-1]); other == list && group > gap {
			text = text[:t.start] + withLineEnds(text, trustHeader(fmt.Sprintf("%s:%d:%s", list, group-1, handler))) + text[t.body:]
		}
	}
	return text
}

var trustKey = regexp.MustCompile(`^(.*):(\d+):(\d+)$`)

func splitKey(key string) (list string, group int, handler string) {
	parts := trustKey.FindStringSubmatch(key)
	if parts == nil {
		return "", 0, ""
	}
	group, _ = strconv.Atoi(parts[2])
	return parts[1], group, parts[3]
}

// UntrustedCodexEvents lists the events for which Codex skips the person's installed hook.
func (m Machine) UntrustedCodexEvents() []string {
	saved, _ := m.readState() // it only says where the settings were
	j := m.newJob(&codex, saved)
	hooks := j.codexHooks()
	d, err := j.planned(hooks)
	if err != nil {
		return nil
	}
	var config trustConfig
	path := j.path("config.toml")
	content, _ := read(path) // what cannot be read grants no trust
	_, _ = decodeTOML(path, content, &config)
	var events []string
	for _, c := range j.claims(hooks, d) {
		if t := config.Hooks.State[c.key]; t.Hash != c.hash || t.disabled() {
			events = append(events, c.event)
		}
	}
	return events
}
