package codex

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

	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/store/jsonedit"
	"sayso/backend/store/tomledit"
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
func claims(j *install.Job, hooks install.JSONFile, d *jsonedit.Document) []claim {
	file := hooks.Path
	// Codex resolves the variable's links, but not those of its default folder.
	if dir, err := filepath.EvalSymlinks(j.Record.Dir); err == nil && j.Getenv(homeVariable) != "" {
		file = filepath.Join(dir, filepath.Base(file))
	}
	var all []claim
	for _, s := range hooks.Subscriptions {
		event := strings.ToLower(wordStart.ReplaceAllString(s.Event, "${1}_$2"))
		for _, found := range hooks.Find(d, s.Event) {
			if found.IsEntry() {
				all = append(all, claim{s.Event, fmt.Sprintf("%s:%s:%s:0", file, event, found.Path[2]), trustHash(event, d.Get(found.Path...))})
			}
		}
	}
	return all
}

// trustHash is Codex's digest of a group with one handler: compact JSON with sorted keys.
func trustHash(event string, entry gjson.Result) string {
	members := map[string]any{"async": false}
	for name, value := range entry.Get("hooks.0").Map() {
		members[name] = value.Value()
	}
	identity := map[string]any{"event_name": event, "hooks": []any{members}}
	if matcher := entry.Get("matcher"); matcher.Exists() {
		identity["matcher"] = matcher.Str
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(identity) // it came from JSON
	return "sha256:" + install.Digest(bytes.TrimSpace(text.Bytes()))
}

// trustPart is the part that gets the hooks trusted. Codex skips an untrusted hook without a word.
func trustPart(j *install.Job, hooks install.JSONFile) install.Part {
	path := j.Path("config.toml")
	return install.Part{
		Path: path,
		Add: install.TOMLEditor(path, func(text string, config trustConfig) (string, error) {
			d, err := planned(j, hooks)
			if err != nil {
				return "", err
			}
			for _, c := range claims(j, hooks, d) {
				text = grant(j, text, config.Hooks.State, c)
			}
			return text, nil
		}),
		Strip: install.TOMLEditor(path, func(text string, config trustConfig) (string, error) {
			for _, key := range slices.Sorted(maps.Keys(config.Hooks.State)) {
				if slices.Contains(slices.Collect(maps.Values(j.Record.Trusted)), config.Hooks.State[key].Hash) {
					text = closeGap(withoutTrust(text, key), key)
				}
			}
			return text, nil
		}),
	}
}

// planned parses a file as the job will leave it.
func planned(j *install.Job, f install.JSONFile) (*jsonedit.Document, error) {
	content, err := j.Content(f.Path)
	if err != nil {
		return nil, err
	}
	return f.Parse(content)
}

// grant moves an earlier trust along with the hook, but does not bring back one that the person removed.
func grant(j *install.Job, text string, state map[string]trust, c claim) string {
	earlier, granted := j.Record.Trusted[c.event]
	kept := state[c.key].Hash == c.hash
	var stale []string
	for key, t := range state {
		if granted && t.Hash == earlier || key == c.key {
			kept, stale = kept || t.Hash == earlier, append(stale, key)
		}
	}
	if granted && !kept || slices.ContainsFunc(stale, func(key string) bool { return state[key].disabled() }) {
		j.Note("you switched off Sayso's hook or removed its trust, and setup leaves that. To have it run, enable and trust it under /hooks in Codex.")
		return text
	}
	install.Put(&j.Record.Trusted, c.event, c.hash)
	if state[c.key].Hash == c.hash {
		return text
	}
	for _, key := range stale {
		text = withoutTrust(text, key)
	}
	return tomledit.Append(text, trustHeader(c.key)+"trusted_hash = "+strconv.Quote(c.hash)+"\n")
}

// trustHeader quotes the key as JSON, whose escapes TOML shares.
func trustHeader(key string) string { return "[hooks.state." + string(hujson.String(key)) + "]\n" }

func withoutTrust(text, key string) string {
	if t, found := tomledit.FindTable(text, "hooks", "state", key); found {
		return tomledit.Cut(text, t.Start, t.End)
	}
	return text
}

// closeGap renumbers the trust of the groups after a removed one, which would otherwise lose it.
func closeGap(text, removed string) string {
	list, gap, _ := splitKey(removed)
	for _, t := range slices.Backward(tomledit.Tables(text)) {
		if other, index, position := splitKey(t.Key[len(t.Key)-1]); other == list && index > gap {
			text = text[:t.Start] + tomledit.WithLineEnds(text, trustHeader(fmt.Sprintf("%s:%d:%s", list, index-1, position))) + text[t.Body:]
		}
	}
	return text
}

var trustKey = regexp.MustCompile(`^(.*):(\d+):(\d+)$`)

func splitKey(key string) (list string, index int, position string) {
	parts := trustKey.FindStringSubmatch(key)
	if parts == nil {
		return "", 0, ""
	}
	index, _ = strconv.Atoi(parts[2])
	return parts[1], index, parts[3]
}

// untrustedEvents lists the events for which Codex skips the person's installed hook.
func untrustedEvents(j *install.Job) []string {
	hooks := hooksFile(j)
	d, err := planned(j, hooks)
	if err != nil {
		return nil
	}
	var config trustConfig
	path := j.Path("config.toml")
	content, _ := install.Read(path) // what cannot be read grants no trust
	_, _ = settings.DecodeTOML(path, content, &config)
	var events []string
	for _, c := range claims(j, hooks, d) {
		if t := config.Hooks.State[c.key]; t.Hash != c.hash || t.disabled() {
			events = append(events, c.event)
		}
	}
	return events
}
