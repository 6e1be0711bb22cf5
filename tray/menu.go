// Package tray is Sayso's icon and menu in the system tray. It holds no state
// but what it last drew.
package tray

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/policy"
	"sayso/backend/text/display"
)

const (
	// MaxGroups is how many groups of asks a menu has room for.
	MaxGroups = 8
	// maxCount is the highest count that has an icon of its own.
	maxCount = 9
)

// State is what the tray shows.
type State struct {
	// Waiting counts the asks that wait for the person.
	Waiting int
	Entries []Entry
	// MoreGroups counts the groups of asks that have no entry.
	MoreGroups int
	Mode       policy.Mode
	// Modes are those that may be picked.
	Modes []policy.Mode
	// Unprotected says why agents run without rules. It is empty while they do not.
	Unprotected string
}

// Entry is a submenu: some lines of text, and what can be done about them.
type Entry struct {
	// ID tells apart entries that read the same.
	ID, Title string
	Lines     []string
	Buttons   []Button
}

// Button is an item of an entry.
type Button struct {
	Label string
	Click func()
}

// Actions are what the menu's own items do.
type Actions struct {
	Open    func()
	SetMode func(policy.Mode)
	Quit    func()
}

// item is an entry of the menu. With neither children nor a click it is only text, and with no label a separator.
type item struct {
	label string
	// subject tells apart items that read the same and answer different asks.
	subject            string
	checkable, checked bool
	click              func()
	children           []item
}

func sameItems(a, b []item) bool {
	return slices.EqualFunc(a, b, func(a, b item) bool {
		return a.label == b.label && a.subject == b.subject && a.checked == b.checked && sameItems(a.children, b.children)
	})
}

// summary returns the icon's name and the line that explains it.
func (s *State) summary() (icon, text string) {
	text = display.Count(s.Waiting, "ask") + " waiting"
	switch {
	case s.Waiting > maxCount:
		return "many", text
	case s.Waiting > 0:
		return strconv.Itoa(s.Waiting), text
	case s.Unprotected != "":
		return "unprotected", "Unprotected: " + s.Unprotected
	default:
		return "idle", "Nothing is waiting"
	}
}

func (s *State) menu(actions Actions) []item {
	_, summary := s.summary()
	items := []item{{label: summary}}
	for _, entry := range s.Entries {
		items = append(items, entry.item())
	}
	if s.MoreGroups > 0 {
		items = append(items, item{label: fmt.Sprintf("%d more in the inbox", s.MoreGroups), click: actions.Open})
	}
	modes := item{label: "Mode: " + title(s.Mode)}
	for _, mode := range s.Modes {
		modes.children = append(modes.children, item{label: title(mode), checkable: true, checked: mode == s.Mode, click: func() { actions.SetMode(mode) }})
	}
	return append(items, item{}, modes, item{label: "Open Sayso", click: actions.Open}, item{}, item{label: "Quit", click: actions.Quit})
}

func (e Entry) item() item {
	var children []item
	for _, line := range e.Lines {
		// A tab in a label starts the column of shortcuts, and an empty label is a separator.
		children = append(children, item{label: strings.ReplaceAll(line, "\t", " ") + " "})
	}
	children = append(children, item{})
	for _, button := range e.Buttons {
		children = append(children, item{label: button.Label, click: button.Click})
	}
	return item{label: e.Title, subject: e.ID, children: children}
}

func title(mode policy.Mode) string { return strings.ToUpper(string(mode[:1])) + string(mode[1:]) }
