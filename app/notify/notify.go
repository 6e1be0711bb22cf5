// Package notify keeps the desktop's notifications in step with the inbox: one
// for each group, or one summary for a burst.
package notify

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"sayso/app/glance"
	"sayso/backend/inbox"
	"sayso/backend/manage"
)

// maxSeparate is the most groups that get a notification each.
const maxSeparate = 3

// settleTime is longer than a double click, and than a person takes to notice that a notification has moved.
const settleTime = 500 * time.Millisecond

// summary holds no count, so that it stays true, and quiet, for as long as a burst lasts.
var summary = glance.Glance{
	ID: "summary", Who: "Several asks are waiting",
	Lines: []string{"Open the inbox to answer them."}, Choices: []glance.Choice{glance.Open},
}

// Notification is plain text with buttons.
type Notification struct {
	Title, Body string
	Choices     []glance.Choice
	// Passing lets the notification leave the screen by itself.
	Passing bool
	// Choose is called with a button's choice, or with glance.Open for a click on the body.
	// Dismissing calls nothing.
	Choose func(glance.Choice)
}

// Server is a system's way of showing notifications.
type Server interface {
	// Show returns the function that withdraws the notification.
	Show(Notification) (withdraw func(), err error)
}

// Notifier serves one goroutine.
type Notifier struct {
	server Server
	choose func(key string, choice glance.Choice)
	// shown holds what withdraws each notification: by its group's id, or by the summary's.
	// An ask that joins changes the id, so a button never answers more than the text beside it.
	shown map[string]func()
	// moved is when a notification last came or went, which shifts the others.
	moved atomic.Pointer[time.Time]
}

// New returns a notifier. Choose is told the group's key, which is empty for a summary.
func New(server Server, choose func(key string, choice glance.Choice)) *Notifier {
	return &Notifier{server: server, choose: choose, shown: map[string]func(){}}
}

// Update shows what is new among the groups that need the person, and withdraws what is gone.
// The receipt may be nil.
func (n *Notifier) Update(groups []inbox.Group, receipt *manage.Receipt) error {
	wanted := []glance.Glance{summary}
	if len(groups) <= maxSeparate {
		wanted = nil
		for i := range groups {
			wanted = append(wanted, glance.Of(&groups[i]))
		}
	}
	if receipt != nil {
		wanted = append(wanted, glance.OfReceipt(receipt))
	}
	for id, withdraw := range n.shown {
		if !slices.ContainsFunc(wanted, func(g glance.Glance) bool { return g.ID == id }) {
			n.moved.Store(new(time.Now()))
			withdraw()
			delete(n.shown, id)
		}
	}
	for _, g := range wanted {
		if n.shown[g.ID] != nil {
			continue
		}
		n.moved.Store(new(time.Now()))
		withdraw, err := n.server.Show(Notification{
			Title: g.Who, Body: strings.Join(g.Lines, "\n"), Choices: g.Choices, Passing: g.Passing,
			Choose: func(choice glance.Choice) { n.click(g.Key, choice) },
		})
		if err != nil {
			return err
		}
		n.shown[g.ID] = withdraw
	}
	return nil
}

// click acts on a button. One that has only just slid under the pointer opens its card instead.
func (n *Notifier) click(key string, choice glance.Choice) {
	// The server closes the notification that was clicked, so a click moves the others too.
	if moved := n.moved.Swap(new(time.Now())); time.Since(*moved) < settleTime {
		choice = glance.Open
	}
	n.choose(key, choice)
}
