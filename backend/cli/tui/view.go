package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// The terminal's own colours suit its background, light or dark.
var (
	plain   = lipgloss.NewStyle()
	bold    = plain.Bold(true)
	faint   = plain.Faint(true)
	accent  = bold.Foreground(lipgloss.Blue)
	warning = plain.Foreground(lipgloss.Red)
	added   = plain.Foreground(lipgloss.Green)
)

const margin = " "

// inner is the width between the margins.
func (m *model) inner() int { return max(m.width-2*len(margin), 10) }

func (m *model) View() tea.View {
	top, card, bottom, room := m.layout()
	lines := slices.Concat(top, m.window(card, room), bottom)
	view := tea.NewView(margin + strings.Join(lines, "\n"+margin))
	view.AltScreen, view.WindowTitle = true, "Sayso"
	if waiting := m.snapshot.Waiting(); waiting > 0 {
		view.WindowTitle = fmt.Sprintf("Sayso (%d)", waiting)
	}
	return view
}

// A card can be read in minRoom lines, and most show their call in comfortableRoom without scrolling.
const (
	minRoom         = 4
	comfortableRoom = 8
)

// layout returns the lines of each area, and the room that is left for the card.
func (m *model) layout() (top, card, bottom []string, room int) {
	rule := []string{faint.Render(strings.Repeat("─", m.inner()))}
	top, bottom = m.header(), slices.Concat(rule, m.footer())
	room = m.height - len(top) - len(rule) - len(bottom)
	// Neither may crowd out the card.
	for _, extra := range [][]string{m.receiptLines(), m.list()} {
		if len(extra) > 0 && room-len(extra) > comfortableRoom {
			top = slices.Concat(top, []string{""}, extra)
			room -= len(extra) + 1
		}
	}
	return slices.Concat(top, rule), m.cardLines(), bottom, max(room, 2)
}

// showsCard reports whether the card has room, and is scrolled at least as far as the start of its call.
func (m *model) showsCard() bool {
	_, card, _, room := m.layout()
	call := slices.IndexFunc(card, func(line string) bool { return strings.HasPrefix(line, quoteBar()) })
	return room >= minRoom && (len(card) <= room || call < m.scroll+room-1)
}

// window cuts a card to its room. Its last line then says how much is out of sight.
func (m *model) window(card []string, room int) []string {
	if len(card) <= room {
		return append(card, make([]string, room-len(card))...)
	}
	first := min(m.scroll, len(card)-room+1)
	last := first + room - 1
	hidden := fmt.Sprintf("%d lines above, %d below · PgUp PgDn", first, len(card)-last)
	return append(card[first:last:last], accent.Render(hidden))
}

func (m *model) scrollBy(pages int) {
	_, card, _, room := m.layout()
	m.scroll = max(min(m.scroll+pages*(room-1), len(card)-room+1), 0)
}

func (m *model) header() []string {
	state := "nothing waiting"
	if waiting := m.snapshot.Waiting(); waiting > 0 {
		state = fmt.Sprintf("%d waiting", waiting)
	} else if !m.snapshot.Connected {
		state = "connecting"
	}
	mode := faint
	if m.mode == policy.ModeYolo || m.mode == policy.ModeOff {
		mode = warning
	}
	lines := []string{m.spread(bold.Render("Sayso")+"  "+state, mode.Render("mode: "+string(m.mode)))}
	for _, notice := range m.snapshot.Notices {
		lines = append(lines, m.wrap(paint(warning, notice))...)
	}
	return lines
}

func (m *model) receiptLines() []string {
	if m.receipt == nil {
		return nil
	}
	return m.wrap(m.receipt.Text + "  " + accent.Render("Ctrl+Z") + " " + faint.Render("takes it back"))
}

// list shows the rows around the selected one.
func (m *model) list() []string {
	groups, past := m.snapshot.Groups, recents(&m.snapshot)
	total, selected := len(groups)+len(past), m.selected.row(&m.snapshot)
	shown := min(total, max(m.height/5, 1))
	first := min(max(selected-shown/2, 0), total-shown)
	var lines []string
	for row := first; row < first+shown; row++ {
		var title, where string
		style := plain
		if row < len(groups) {
			title, where = counted(groups[row].Title, len(groups[row].Asks)), groups[row].Place
		} else {
			r := &past[row-len(groups)]
			title, where, style = counted(r.outcome+": "+display.Line(r.text), r.count), r.aside, faint
		}
		lines = append(lines, m.spread(pointAt(row == selected, style, title), faint.Render(where)))
	}
	if shown < total {
		lines = append(lines, faint.Render(fmt.Sprintf("  and %d more · ↑ ↓", total-shown)))
	}
	return lines
}

func counted(title string, count int) string {
	if count > 1 {
		return fmt.Sprintf("%d× %s", count, title)
	}
	return title
}

func pointAt(selected bool, style lipgloss.Style, text string) string {
	if selected {
		return accent.Render("▸ " + text)
	}
	return "  " + style.Render(text)
}

func (m *model) footer() []string {
	var lines []string
	if m.status.failed {
		lines = m.wrap(paint(warning, m.status.text))
	} else if m.status.text != "" {
		lines = m.wrap(m.status.text)
	}
	group, shown := m.selected.card(&m.snapshot)
	if group == nil && m.outcome != "" {
		lines = append(lines, m.wrap(m.outcome)...)
	}
	r := m.selected.recentCall(&m.snapshot)
	switch {
	case m.menu != nil:
		return append(lines, m.menuLines()...)
	case m.reply.text() != "":
		if group != nil {
			lines = append(lines, m.answerKeys(group)...)
		}
		return slices.Concat(lines, []string{m.reply.field.View()}, m.keys("Enter", m.enterDoes(group), "Esc", "clear"))
	case group != nil:
		keys := []string{"↑↓", "groups", "←→", "asks", "Shift+Tab", "mode", "Ctrl+C", "quit"}
		if group.Asks[shown].Pane.ID != "" {
			keys = slices.Insert(keys, 4, "Ctrl+G", "its pane")
		}
		return slices.Concat(lines, m.answerKeys(group), []string{m.reply.field.View()}, m.keys(keys...))
	case r != nil && r.deny != nil:
		return append(lines, m.keys("Enter", "ways forward", "↑↓", "move", "Ctrl+C", "quit")...)
	default:
		return append(lines, m.keys("↑↓", "recent calls", "Shift+Tab", "mode", "Ctrl+C", "quit")...)
	}
}

func (m *model) answerKeys(group *inbox.Group) []string {
	all := ""
	if len(group.Asks) > 1 {
		all = fmt.Sprintf(" all %d", len(group.Asks))
	}
	lines := []string{accent.Render(allowOnce) + " Allow" + all + " once"}
	if offer := &group.Offer; slices.Contains(offer.Lifetimes, policy.Forever) {
		lines = append(lines, m.wrap(accent.Render(allowAlways)+" Always allow "+offer.Scopes[startOf(offer)].Label)...)
	} else {
		lines = append(lines, m.wrap(paint(faint, "  "+strings.Join(offer.Withheld, " ")))...)
	}
	return append(lines, accent.Render(denyOnce)+" Deny"+all+"   "+accent.Render(moreChoices)+" More choices")
}

func (m *model) menuLines() []string {
	menu := m.menu
	var lines []string
	for i, item := range menu.items {
		lines = append(lines, m.wrap(pointAt(i == menu.cursor, plain, item.label)+"  "+faint.Render(item.detail))...)
	}
	hints := []string{"Enter", "choose", "Esc", "back"}
	if len(menu.scopes) > 0 {
		where := "this repository"
		if menu.everywhere {
			where = "every repository"
		}
		scope := fmt.Sprintf("Saves %s, in %s", bold.Render(menu.scopes[menu.scope].Label), bold.Render(where))
		lines, hints = append(lines, m.wrap(scope)...), append(hints, "←", "narrower", "→", "wider", "Space", "repository")
	}
	for _, note := range menu.notes {
		lines = append(lines, m.wrap(paint(faint, note))...)
	}
	return append(lines, m.keys(hints...)...)
}

// keys renders pairs of a key and what it does.
func (m *model) keys(pairs ...string) []string {
	var hints []string
	for pair := range slices.Chunk(pairs, 2) {
		hints = append(hints, pair[0]+" "+faint.Render(pair[1]))
	}
	return m.wrap(strings.Join(hints, "   "))
}

// spread puts two texts at the ends of a line, and shortens the first if it must.
func (m *model) spread(left, right string) string {
	right = ansi.Truncate(right, m.inner()/2, "…")
	left = ansi.Truncate(left, m.inner()-ansi.StringWidth(right)-2, "…")
	return left + strings.Repeat(" ", m.inner()-ansi.StringWidth(left+right)) + right
}

func (m *model) wrap(text string) []string {
	return strings.Split(lipgloss.Wrap(text, m.inner(), ""), "\n")
}

// paint styles each line by itself, since a style would pad them to one width.
func paint(style lipgloss.Style, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n")
}
