package desktop

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"sayso/test/testkit"
)

// MenuItem is an item of the tray's menu, as a panel reads it.
type MenuItem struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

// Label is the item's text.
func (m MenuItem) Label() string {
	label, _ := m.Properties["label"].Value().(string)
	return label
}

// Items are the entries of the item's submenu.
func (m MenuItem) Items() []MenuItem {
	items := make([]MenuItem, len(m.Children))
	for i, child := range m.Children {
		_ = child.Store(&items[i]) // An item that stays empty matches no label.
	}
	return items
}

func (d *Desktop) trayObject(path dbus.ObjectPath) dbus.BusObject {
	return d.Bus.Object(fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", d.App.Process.Pid), path)
}

// AwaitMenu returns the item at the end of a path of labels, each given by a part of its text.
func (d *Desktop) AwaitMenu(path ...string) (item MenuItem) {
	d.t.Helper()
	testkit.Eventually(d.t, "the tray's "+strings.Join(path, " → "), func() bool {
		var revision uint32
		item = MenuItem{}
		if d.trayObject("/StatusNotifierItem/menu").Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &item) != nil {
			return false
		}
		// Quit comes last, so a menu without it is still being built.
		whole := slices.ContainsFunc(item.Items(), func(item MenuItem) bool { return item.Label() == "Quit" })
		for _, label := range path {
			items := item.Items()
			i := slices.IndexFunc(items, func(item MenuItem) bool { return strings.Contains(item.Label(), label) })
			if i < 0 {
				return false
			}
			item = items[i]
		}
		return whole
	})
	return item
}

// ChooseMenu clicks the item at the end of a path once the menu has come to rest, since a redraw voids its items.
func (d *Desktop) ChooseMenu(path ...string) MenuItem {
	d.t.Helper()
	item := d.AwaitMenu(path...)
	testkit.Eventually(d.t, "the tray's menu to rest", func() bool {
		time.Sleep(300 * time.Millisecond)
		earlier := item
		item = d.AwaitMenu(path...)
		return item.ID == earlier.ID
	})
	d.ClickMenu(item)
	return item
}

// ClickMenu clicks an item, as a panel does.
func (d *Desktop) ClickMenu(item MenuItem) {
	// The reply is lost where the click ends the app.
	d.trayObject("/StatusNotifierItem/menu").Call("com.canonical.dbusmenu.Event", 0, item.ID, "clicked", dbus.MakeVariant(""), uint32(0))
}

// TrayIcon returns the icon's pixels, as text to compare.
func (d *Desktop) TrayIcon() string {
	d.t.Helper()
	icon, err := d.trayObject("/StatusNotifierItem").GetProperty("org.kde.StatusNotifierItem.IconPixmap")
	testkit.Check(d.t, err)
	return icon.String()
}
