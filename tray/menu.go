// Package tray is Sayso's icon and menu in the system tray. It holds no state
// but what it last drew.
package tray

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sayso/app/glance"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

const (
	maxGroups = 8
	maxLabel  = 70
	// maxCount is the highest count that has an icon of its own.
	maxCount = 9
)

// State is what the tray shows.
type State struct {
	// Groups are those that wait for the person.
	Groups []inbox.Group
	Mode   policy.Mode
	// Modes are those that may be picked.
	Modes []policy.Mode
	// Unprotected says why agents run without rules. It is empty while they do not.
	Unprotected string
}

// Actions are what the menu's items do.
type Actions struct {
	// Choose is told the group's key, which is empty for the inbox as a whole.
	Choose  func(key string, choice glance.Choice)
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
	waiting := (&inbox.Snapshot{Groups: s.Groups}).Waiting()
	text = display.Count(waiting, "ask") + " waiting"
	switch {
	case waiting > maxCount:
		return "many", text
	case waiting > 0:
		return strconv.Itoa(waiting), text
	case s.Unprotected != "":
		return "unprotected", "Unprotected: " + s.Unprotected
	default:
		return "idle", "Nothing is waiting"
	}
}

func (s *State) menu(actions Actions) []item {
	open := func() { actions.Choose("", glance.Open) }
	_, summary := s.summary()
	items := []item{{label: summary}}
	for i := range s.Groups[:min(len(s.Groups), maxGroups)] {
		items = append(items, groupItem(glance.Of(&s.Groups[i]), actions))
	}
	if more := len(s.Groups) - maxGroups; more > 0 {
		items = append(items, item{label: fmt.Sprintf("%d more in the inbox", more), click: open})
	}
	modes := item{label: "Mode: " + title(s.Mode)}
	for _, mode := range s.Modes {
		modes.children = append(modes.children, item{label: title(mode), checkable: true, checked: mode == s.Mode, click: func() { actions.SetMode(mode) }})
	}
	return append(items, item{}, modes, item{label: "Open Sayso", click: open}, item{}, item{label: "Quit", click: actions.Quit})
}

func groupItem(g glance.Glance, actions Actions) item {
	group := item{label: glance.Clip(g.Who+": "+g.What, maxLabel), subject: g.ID}
	for _, line := range g.Lines {
		// A tab in a label starts the column of shortcuts, and an empty label is a separator.
		group.children = append(group.children, item{label: strings.ReplaceAll(line, "\t", " ") + " "})
	}
	group.children = append(group.children, item{})
	choices := g.Choices
	if !slices.Contains(choices, glance.Open) {
		choices = append(choices, glance.Open)
	}
	for _, choice := range choices {
		group.children = append(group.children, item{label: choice.Label, click: func() { actions.Choose(g.Key, choice) }})
	}
	return group
}

func title(mode policy.Mode) string { return strings.ToUpper(string(mode[:1])) + string(mode[1:]) }
