package install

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

// Handler is one hook in an agent's JSON. Each agent reads some of these members.
type Handler struct {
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
	// AsyncRewake runs the hook in the background. If it exits with 2, the terminal
	// shows RewakeSummary, and the model reads RewakeMessage and the hook's error output.
	AsyncRewake   bool   `json:"asyncRewake,omitempty" toml:"-"`
	RewakeSummary string `json:"rewakeSummary,omitempty" toml:"-"`
	RewakeMessage string `json:"rewakeMessage,omitempty" toml:"-"`
}

// Group is a list of handlers for the tools that it matches.
type Group struct {
	Matcher string    `json:"matcher,omitempty" toml:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks" toml:"hooks"`
}

// Subscription is Sayso's entry in the list of one event: a handler or a group.
type Subscription struct {
	Event string
	Entry any
}

// Grouped subscribes with a group of handlers.
func Grouped(event, matcher string, handlers ...Handler) Subscription {
	return Subscription{event, Group{matcher, handlers}}
}

// Setting is a value beside the hooks that setup sets, and uninstall puts back.
type Setting struct {
	// Path is dotted.
	Path   string
	Value  any
	Wanted bool
}

// JSONFile is a JSON file that Sayso shares with the person.
type JSONFile struct {
	Path string
	// Comments is set where the agent reads them.
	Comments bool
	// Key is the object that holds a list for each event.
	Key string
	// Subscriptions start with the event that comes before a tool.
	Subscriptions []Subscription
	Settings      []Setting
}

// Shared is the Part for such a file.
func (j *Job) Shared(f JSONFile) Part {
	return Part{
		Path: f.Path,
		Add: f.editor(func(d *jsonedit.Document) error {
			if err := j.applySettings(d, f.Settings); err != nil {
				return err
			}
			return f.subscribe(d, f.Subscriptions)
		}),
		Strip: f.editor(func(d *jsonedit.Document) error {
			for _, s := range f.Settings {
				if err := j.restore(d, s); err != nil {
					return err
				}
			}
			return f.subscribe(d, nil)
		}),
		Command: func(content []byte) ([]string, error) {
			d, err := f.Parse(content)
			if err != nil {
				return nil, err
			}
			if found := f.Find(d, f.Subscriptions[0].Event); len(found) > 0 {
				return found[0].Argv, nil
			}
			return nil, nil
		},
		Line: func(content []byte) string {
			d, err := f.Parse(content)
			if err != nil {
				return ""
			}
			if found := f.Find(d, f.Subscriptions[0].Event); len(found) > 0 {
				return shellLine(d.Get(found[0].Path...))
			}
			return ""
		},
	}
}

// Parse reads the content as the agent would.
func (f JSONFile) Parse(content []byte) (*jsonedit.Document, error) {
	if f.Comments {
		return jsonedit.Parse(f.Path, content)
	}
	return jsonedit.ParseStrict(f.Path, content)
}

// editor returns a Part's function that gives back the very same content unless edit changes something.
func (f JSONFile) editor(edit func(*jsonedit.Document) error) func([]byte) ([]byte, error) {
	return func(content []byte) ([]byte, error) {
		d, err := f.Parse(content)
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

// Placement is where one of Sayso's handlers stands.
type Placement struct {
	// Path leads to an entry of the list that is all Sayso's, or into a group that has the person's hooks too.
	Path []string
	Argv []string
}

// IsEntry reports whether Sayso has an entry of the list to itself.
func (p Placement) IsEntry() bool { return len(p.Path) == 3 }

// Find lists Sayso's handlers for an event.
func (f JSONFile) Find(d *jsonedit.Document, event string) []Placement {
	var found []Placement
	for i, entry := range elements(d.Get(f.Key, event)) {
		path, handlers := []string{f.Key, event, strconv.Itoa(i)}, elements(entry.Get("hooks"))
		if len(handlers) == 0 {
			handlers = []gjson.Result{entry}
		}
		if !slices.ContainsFunc(handlers, func(h gjson.Result) bool { return handlerWords(h) == nil }) {
			found = append(found, Placement{path, handlerWords(handlers[0])})
			continue
		}
		for k, h := range handlers {
			if argv := handlerWords(h); argv != nil {
				found = append(found, Placement{append(slices.Clip(path), "hooks", strconv.Itoa(k)), argv})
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

// shellLine returns the command of a handler, or of a group of one, unless that names its arguments apart.
func shellLine(h gjson.Result) string {
	if grouped := elements(h.Get("hooks")); len(grouped) > 0 {
		h = grouped[0]
	}
	if h.Get("args").IsArray() {
		return ""
	}
	return commandOf(h)
}

func commandOf(h gjson.Result) string {
	return cmp.Or(h.Get("command").Str, h.Get("bash").Str, h.Get("powershell").Str)
}

func handlerWords(h gjson.Result) []string {
	command := commandOf(h)
	if !h.Get("args").IsArray() || !isHook(command) {
		return HookWords(command)
	}
	argv := []string{command}
	for _, arg := range h.Get("args").Array() {
		argv = append(argv, arg.Str)
	}
	return argv
}

// subscribe leaves exactly the wanted entries of Sayso's in the file. An entry
// keeps its place, since Codex trusts hooks by their position.
func (f JSONFile) subscribe(d *jsonedit.Document, wanted []Subscription) error {
	for _, event := range d.Get(f.Key).Get("@keys").Array() {
		found := f.Find(d, event.Str)
		if len(found) > 0 && found[0].IsEntry() && slices.ContainsFunc(wanted, func(s Subscription) bool { return s.Event == event.Str }) {
			found = found[1:]
		}
		for _, stale := range slices.Backward(found) {
			if err := d.Prune(stale.Path...); err != nil {
				return err
			}
		}
	}
	for _, s := range wanted {
		write, path := d.Append, []string{f.Key, s.Event}
		if found := f.Find(d, s.Event); len(found) > 0 {
			write, path = d.Set, found[0].Path
		}
		if err := write(s.Entry, path...); err != nil {
			return err
		}
	}
	return nil
}

// applySettings sets each value once, so that one which the person changes afterwards stays.
func (j *Job) applySettings(d *jsonedit.Document, settings []Setting) error {
	for _, s := range settings {
		path := strings.Split(s.Path, ".")
		_, replaced := j.Record.Replaced[s.Path]
		var err error
		switch {
		case !s.Wanted:
			err = j.restore(d, s)
			delete(j.Record.Replaced, s.Path)
		case !d.Equal(s.Value, path...) && (!replaced || !d.Get(path...).Exists()):
			Put(&j.Record.Replaced, s.Path, json.RawMessage(cmp.Or(d.Get(path...).Raw, "null")))
			err = d.Set(s.Value, path...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// restore puts back what a setting replaced, unless the person has changed it since.
func (j *Job) restore(d *jsonedit.Document, s Setting) error {
	path := strings.Split(s.Path, ".")
	earlier, replaced := j.Record.Replaced[s.Path]
	switch {
	case !replaced || !d.Equal(s.Value, path...):
		return nil
	case string(earlier) == "null":
		return d.Prune(path...)
	default:
		return d.Set(earlier, path...)
	}
}
