package tray

import (
	"embed"

	"fyne.io/systray"
)

//go:embed icons/*.png
var icons embed.FS

// Tray draws states. It serves one goroutine.
type Tray struct {
	actions Actions
	ready   chan struct{}
	icon    string
	items   []item
}

// Start puts the icon into the tray, where it stays until Stop. Call it on the
// main thread, and on Linux only where there is a session bus.
func Start(actions Actions) *Tray {
	t := &Tray{actions: actions, ready: make(chan struct{})}
	start(func() { close(t.ready) })
	return t
}

// Stop takes the icon away.
func (t *Tray) Stop() { stop() }

// Draw shows a state. It touches only what changed, since a new menu closes an open one.
func (t *Tray) Draw(state State) {
	<-t.ready
	icon, summary := state.summary()
	if icon != t.icon {
		t.icon = icon
		image, _ := icons.ReadFile("icons/" + icon + ".png")
		systray.SetIcon(nativeIcon(image))
	}
	items := state.menu(t.actions)
	if sameItems(items, t.items) {
		return
	}
	t.items = items
	systray.SetTooltip("Sayso: " + summary)
	// Items are never reused, so a click on an old one cannot answer a new ask.
	systray.ResetMenu()
	add(items, systray.AddMenuItem, systray.AddMenuItemCheckbox, systray.AddSeparator)
}

func add(items []item, plain func(string, string) *systray.MenuItem, checkable func(string, string, bool) *systray.MenuItem, separator func()) {
	for _, entry := range items {
		var added *systray.MenuItem
		switch label := escape(entry.label); {
		case label == "":
			separator()
			continue
		case entry.checkable:
			added = checkable(label, "", entry.checked)
		default:
			added = plain(label, "")
		}
		add(entry.children, added.AddSubMenuItem, added.AddSubMenuItemCheckbox, added.AddSeparator)
		if entry.click != nil {
			go func() {
				// Removing an item closes its channel, which must not count as a click.
				for range added.ClickedCh {
					entry.click()
				}
			}()
		} else if entry.children == nil {
			added.Disable()
		}
	}
}
