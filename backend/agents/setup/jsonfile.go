package setup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/store/jsonedit"
)

// handler is one hook in an agent's JSON. Each agent reads some of these members.
type handler struct {
	Type          string   `json:"type,omitempty" toml:"type"`
	Name          string   `json:"name,omitempty" toml:"-"`
	Command       string   `json:"command,omitempty" toml:"command"`
	Args          []string `json:"args,omitempty" toml:"-"`
	Bash          string   `json:"bash,omitempty" toml:"-"`
	PowerShell    string   `json:"powershell,omitempty" toml:"-"`
	Timeout       int      `json:"timeout,omitempty" toml:"timeout"`
	TimeoutSec    int      `json:"timeoutSec,omitempty" toml:"-"`
	OnFailure     string   `json:"onFailure,omitempty" toml:"-"`
	FailClosed    bool     `json:"failClosed,omitempty" toml:"-"`
	StatusMessage string   `json:"statusMessage,omitempty" toml:"statusMessage,omitempty"`
}

// group is a list of handlers for the tools that it matches.
type group struct {
	Matcher string    `json:"matcher,omitempty" toml:"matcher,omitempty"`
	Hooks   []handler `json:"hooks" toml:"hooks"`
}

// subscription is Sayso's entry in the list of one event: a handler or a group.
type subscription struct {
	event string
	entry any
}

func grouped(event, matcher string, h handler) subscription {
	return subscription{event, group{matcher, []handler{h}}}
}

// setting is a value beside the hooks that setup sets, and uninstall puts back.
type setting struct {
	path   string
	value  any
	wanted bool
}

// jsonFile is a JSON file that Sayso shares with the person.
type jsonFile struct {
	path string
	// comments is set where the agent reads them.
	comments bool
	// key is the object that holds a list for each event.
	key string
	// subscriptions start with the event that comes before a tool.
	subscriptions []subscription
	settings      []setting
}

func (j *job) shared(f jsonFile) part {
	return part{
		path: f.path,
		add: f.editor(func(d *jsonedit.Document) error {
			if err := j.applySettings(d, f.settings); err != nil {
				return err
			}
			return f.subscribe(d, f.subscriptions)
		}),
		strip: f.editor(func(d *jsonedit.Document) error {
			for _, s := range f.settings {
				if err := j.restore(d, s); err != nil {
					return err
				}
			}
			return f.subscribe(d, nil)
		}),
		command: func(content []byte) ([]string, error) {
			d, err := f.parse(content)
			if err != nil {
				return nil, err
			}
			if found := f.find(d, f.subscriptions[0].event); len(found) > 0 {
				return found[0].argv, nil
			}
			return nil, nil
		},
	}
}

func (f jsonFile) parse(content []byte) (*jsonedit.Document, error) {
	if f.comments {
		return jsonedit.Parse(f.path, content)
	}
	return jsonedit.ParseStrict(f.path, content)
}

// editor returns a part's function that gives back the very same content unless edit changes something.
func (f jsonFile) editor(edit func(*jsonedit.Document) error) func([]byte) ([]byte, error) {
	return func(content []byte) ([]byte, error) {
		d, err := f.parse(content)
		if err != nil {
			return nil, err
		}
		before := d.Bytes()
		if err := edit(d); err != nil || bytes.Equal(before, d.Bytes()) {
			return content, err
		}
		return d.Bytes(), nil
	}
}

// placement is where one of Sayso's handlers stands.
type placement struct {
	// path leads to the handler's entry in the list, or into a group that has the person's hooks too.
	path []string
	argv []string
}

func (p placement) isEntry() bool { return len(p.path) == 3 }

func (f jsonFile) find(d *jsonedit.Document, event string) []placement {
	var found []placement
	for i, entry := range elements(d.Get(f.key, event)) {
		path, handlers := []string{f.key, event, strconv.Itoa(i)}, elements(entry.Get("hooks"))
		if len(handlers) == 0 {
			handlers = []gjson.Result{entry}
		}
		for k, h := range handlers {
			if argv := handlerWords(h); argv != nil && len(handlers) == 1 {
				found = append(found, placement{path, argv})
			} else if argv != nil {
				found = append(found, placement{append(slices.Clip(path), "hooks", strconv.Itoa(k)), argv})
			}
		}
	}
	return found
}

func elements(list gjson.Result) []gjson.Result {
	if !list.IsArray() {
		return nil
	}
	return list.Array()
}

func handlerWords(h gjson.Result) []string {
	command := cmp.Or(h.Get("command").Str, h.Get("bash").Str, h.Get("powershell").Str)
	if !h.Get("args").IsArray() || !isHook(command) {
		return hookWords(command)
	}
	argv := []string{command}
	for _, arg := range h.Get("args").Array() {
		argv = append(argv, arg.Str)
	}
	return argv
}

// subscribe leaves exactly the wanted entries of Sayso's in the file. An entry
// keeps its place, since Codex trusts hooks by their position.
func (f jsonFile) subscribe(d *jsonedit.Document, wanted []subscription) error {
	for _, event := range d.Get(f.key).Get("@keys").Array() {
		found := f.find(d, event.Str)
		if len(found) > 0 && found[0].isEntry() && slices.ContainsFunc(wanted, func(s subscription) bool { return s.event == event.Str }) {
			found = found[1:]
		}
		for _, stale := range slices.Backward(found) {
			if err := d.Prune(stale.path...); err != nil {
				return err
			}
		}
	}
	for _, s := range wanted {
		put, path := d.Append, []string{f.key, s.event}
		if found := f.find(d, s.event); len(found) > 0 {
			put, path = d.Set, found[0].path
		}
		if err := put(s.entry, path...); err != nil {
			return err
		}
	}
	return nil
}

// applySettings sets each value once, so that one which the person changes afterwards stays.
func (j *job) applySettings(d *jsonedit.Document, settings []setting) error {
	for _, s := range settings {
		path := strings.Split(s.path, ".")
		_, replaced := j.record.Replaced[s.path]
		var err error
		switch {
		case !s.wanted:
			err = j.restore(d, s)
			delete(j.record.Replaced, s.path)
		case !d.Equal(s.value, path...) && (!replaced || !d.Get(path...).Exists()):
			put(&j.record.Replaced, s.path, json.RawMessage(cmp.Or(d.Get(path...).Raw, "null")))
			err = d.Set(s.value, path...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// restore puts back what a setting replaced, unless the person has changed it since.
func (j *job) restore(d *jsonedit.Document, s setting) error {
	path := strings.Split(s.path, ".")
	earlier, replaced := j.record.Replaced[s.path]
	switch {
	case !replaced || !d.Equal(s.value, path...):
		return nil
	case string(earlier) == "null":
		return d.Prune(path...)
	default:
		return d.Set(earlier, path...)
	}
}
