// Package view is what the window, the tray and notifications show, and the
// calls that the window makes. It knows nothing of Wails, so a browser can drive it in tests.
package view

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sayso/backend/agents/setup"
	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/manage"
	"sayso/backend/store"
)

// Inbox is the asks that wait and the recent denies.
type Inbox struct{ inbox.Snapshot }

// ForPerson returns the groups that call for the person. The others wait for a supervisor.
func (i *Inbox) ForPerson() []inbox.Group {
	return slices.DeleteFunc(slices.Clone(i.Groups), func(group inbox.Group) bool { return group.Supervised })
}

// Model follows the inbox and the person's files, and tells its followers.
type Model struct {
	home    store.Home
	client  *client.Client
	manager manage.Manager
	feed    *feed
	receipt atomic.Pointer[Receipt]

	mutex   sync.Mutex
	inbox   *Inbox
	status  *Status
	notices map[string]string
	// pageLoaded is set once the window listens. Until then, early holds where it is to open.
	pageLoaded bool
	early      *Reveal
	followers  []chan struct{}
}

// NewModel returns a model that sends the window's events to emit.
func NewModel(home store.Home, emit func(Event)) *Model {
	m := &Model{
		home: home, client: client.NewHost(home, setup.Mirror), manager: manage.Manager{Home: home, Dir: string(home)},
		feed: &feed{emit: emit}, inbox: &Inbox{}, status: &Status{}, notices: map[string]string{},
	}
	m.refresh()
	return m
}

// Run hosts or joins the daemon. It returns once ctx has ended and a hosted daemon has stopped.
func (m *Model) Run(ctx context.Context) {
	go m.watchFiles(ctx)
	go m.watchHooks(ctx)
	go m.Follow(ctx, 0, m.feed.send)
	for snapshot := range m.client.Watch(ctx, inbox.Watch{Window: true}) {
		m.change(func() { m.inbox = &Inbox{snapshot} })
	}
}

// Follow calls draw now and after each change, until ctx ends. Changes that come
// within gather of the first, or while draw runs, are drawn as one.
func (m *Model) Follow(ctx context.Context, gather time.Duration, draw func(*Inbox, *Status)) {
	changed := make(chan struct{}, 1)
	m.mutex.Lock()
	m.followers = append(m.followers, changed)
	m.mutex.Unlock()
	for {
		draw(m.current())
		select {
		case <-ctx.Done():
			return
		case <-changed:
			time.Sleep(gather)
		}
	}
}

func (m *Model) current() (*Inbox, *Status) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.inbox, m.status
}

// change runs replace, which must swap the inbox or the status for a new one and alter neither.
func (m *Model) change(replace func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	replace()
	for _, follower := range m.followers {
		select {
		case follower <- struct{}{}:
		default:
		}
	}
}

// Reveal sends the window somewhere, now or as soon as its page has loaded.
func (m *Model) Reveal(where Reveal) {
	m.mutex.Lock()
	loaded := m.pageLoaded
	if !loaded {
		m.early = &where
	}
	m.mutex.Unlock()
	if loaded {
		m.feed.emit(where)
	}
}

func (m *Model) greetPage() {
	m.feed.fresh.Store(true)
	m.refresh()
	m.mutex.Lock()
	early := m.early
	m.pageLoaded, m.early = true, nil
	m.mutex.Unlock()
	if early != nil {
		m.feed.emit(*early)
	}
}

// Notify shows a notice about a topic in the window, or with no text takes it away.
func (m *Model) Notify(topic, text string) {
	m.mutex.Lock()
	same := m.notices[topic] == text
	m.notices[topic] = text
	m.mutex.Unlock()
	if !same {
		m.refresh()
	}
}

func (m *Model) listNotices() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Values(m.notices)), func(text string) bool { return text == "" })
}
