// Package tui is the inbox in a terminal. Like the window it is only a client:
// it draws the daemon's latest snapshot, whose texts are safe to display.
package tui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"sayso/backend/agents/setup"
	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// Run shows the inbox until the person quits. It hosts the daemon while no other process does.
func Run(ctx context.Context, manager manage.Manager) error {
	daemon := client.NewHost(manager.Home, setup.Mirror)
	watching, stop := context.WithCancel(ctx)
	snapshots := daemon.Watch(watching, inbox.Watch{})
	answer := func(answer inbox.Answer) (inbox.Result, error) { return daemon.Answer(ctx, answer) }
	program := tea.NewProgram(newModel(manager, answer, time.Now), tea.WithContext(ctx))
	forwarded := make(chan struct{})
	go func() {
		defer close(forwarded)
		for snapshot := range snapshots {
			program.Send(snapshot)
		}
	}()
	_, err := program.Run()
	stop()
	<-forwarded
	return err
}

type model struct {
	manager manage.Manager
	answer  func(inbox.Answer) (inbox.Result, error)
	now     func() time.Time

	snapshot inbox.Snapshot
	mode     policy.Mode
	selected selection
	guard    guard
	// scroll is the first line of the card that is shown.
	scroll int

	reply  reply
	menu   *menu
	status status
	// outcome sums up the last answer. It is shown only while no card is, for which it could be mistaken.
	outcome string
	// receipt is what the last answer saved, or nil.
	receipt *manage.Receipt

	width, height int
	ticking       bool
}

// status is how the last thing that the person did went.
type status struct {
	text   string
	failed bool
}

func failure(err error) status { return status{display.Line(err.Error()), true} }

type tick struct{}

func newModel(manager manage.Manager, answer func(inbox.Answer) (inbox.Result, error), now func() time.Time) *model {
	return &model{manager: manager, answer: answer, now: now, reply: newReply(), mode: manager.Mode()}
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
		m.reply.field.SetWidth(max(m.inner()-3, 1))
	case inbox.Snapshot:
		return m, m.receive(message)
	case tea.KeyPressMsg:
		return m, m.press(message)
	case tea.PasteMsg:
		m.write(message)
	case answered:
		m.record(message)
	case takenBack:
		m.receipt, m.status = nil, status{text: manage.TakenBack}
	case status:
		m.status, m.mode = message, m.manager.Mode()
	case tick:
		m.ticking = false
		return m, m.keepTime()
	}
	return m, nil
}

func (m *model) receive(snapshot inbox.Snapshot) tea.Cmd {
	var bell tea.Cmd
	if len(m.snapshot.Groups) == 0 && len(snapshot.Groups) > 0 {
		bell = tea.Raw("\a")
	}
	before := m.selected
	m.selected = before.follow(&m.snapshot, &snapshot)
	m.snapshot, m.mode = snapshot, m.manager.Mode()
	m.guard.see(snapshot.Groups, m.now())
	if m.selected != before {
		m.guard.raise(m.now())
		m.scroll = 0
		if m.selected.group != "" {
			m.outcome = ""
		}
		if m.menu != nil && m.menu.ofCard {
			m.menu = nil
		}
	}
	return tea.Batch(bell, m.keepTime())
}

// keepTime redraws the time waited each second, and leaves an empty inbox asleep.
func (m *model) keepTime() tea.Cmd {
	if m.ticking || len(m.snapshot.Groups) == 0 {
		return nil
	}
	m.ticking = true
	return tea.Tick(time.Second, func(time.Time) tea.Msg { return tick{} })
}

// attempt does slow work off the loop, and reports how it went.
func attempt(work func() (string, error)) tea.Cmd {
	return func() tea.Msg {
		text, err := work()
		if err != nil {
			return failure(err)
		}
		return status{text: display.Line(text)}
	}
}
