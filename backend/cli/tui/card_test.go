package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"sayso/backend/inbox"
	"sayso/backend/internal/tmux"
)

func TestACardSaysWhoseAskItIs(t *testing.T) {
	pushes := group("push", "a", "b")
	pushes.Place = "app, 2 worktrees"
	first, second := &pushes.Asks[0], &pushes.Asks[1]
	first.Place, first.Subagent, first.Pane = "app/cart on cart", "Explore 1a2b", tmux.Pane{ID: "%3", Socket: "/none"}
	first.Details = inbox.Details{Task: "Mend the cart", Pushed: []inbox.Commit{{ID: "1111111", Subject: "Count items"}}, Discarded: "+an hour of work\n"}
	second.Place, second.Pushed = "app/tax on tax", []inbox.Commit{{ID: "2222222", Subject: "Round the tax"}}
	d := newDesk(t, pushes)
	d.Update(tea.WindowSizeMsg{Width: 100, Height: 40})
	for _, want := range []string{
		"app, 2 worktrees", "claude, subagent Explore 1a2b in app/cart on cart", "Task: Mend the cart", "1111111 Count items",
		"app/tax on tax", "2222222 Round the tax", "+an hour of work", "Ctrl+G",
	} {
		if !strings.Contains(d.screen(), want) {
			t.Errorf("%q is not shown:\n%s", want, d.screen())
		}
	}
}
