package tui

import (
	tea "charm.land/bubbletea/v2"
)

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	if m.guard.bounces(name, m.now()) {
		return nil
	}
	m.status, m.outcome = status{}, ""
	switch {
	case name == "ctrl+c":
		return tea.Quit
	case name == "ctrl+z":
		return m.takeBack()
	case name == "ctrl+g":
		return m.showPane()
	case name == "pgdown":
		m.scrollBy(1)
	case name == "pgup":
		m.scrollBy(-1)
	case m.menu != nil && (key.Text == "" || name == "space"):
		return m.pressInMenu(name)
	case m.menu != nil:
		// Words close a menu, or the Enter after them would take its first item.
		m.write(key)
	case m.reply.text() != "":
		return m.pressInReply(key)
	default:
		m.pressOnCard(key)
	}
	return nil
}

func (m *model) pressOnCard(key tea.KeyPressMsg) {
	switch key.String() {
	case "up":
		m.choose(m.selected.step(&m.snapshot, -1))
	case "down":
		m.choose(m.selected.step(&m.snapshot, 1))
	case "left":
		m.choose(m.selected.turn(&m.snapshot, -1))
	case "right":
		m.choose(m.selected.turn(&m.snapshot, 1))
	case "shift+tab":
		m.menu = m.modeMenu()
	case "tab":
		m.openCardMenu()
	case "enter":
		if m.selected.group == "" {
			m.openCardMenu()
		}
	default:
		m.write(key)
	}
}

func (m *model) choose(selected selection) { m.selected, m.scroll = selected, 0 }

// showPane takes the person to the tmux pane of the agent whose card is shown.
func (m *model) showPane() tea.Cmd {
	group, shown := m.selected.card(&m.snapshot)
	if group == nil {
		return nil
	}
	pane := group.Asks[shown].Pane
	return attempt(func() (string, error) { return "", pane.Show() })
}
