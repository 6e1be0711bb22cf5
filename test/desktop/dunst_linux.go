package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"sayso/test/testkit"
)

const notifications = "org.freedesktop.Notifications"

// WithDunst adds a notification server. It offers a notification's buttons to a menu program, which here is a script.
func (d *Desktop) WithDunst() *Desktop {
	d.t.Helper()
	menu := d.Write(filepath.Join(d.dir, "menu"), `cd "${0%/*}"; cat > offered.new; grep -m1 -F -f wanted offered.new; mv offered.new offered`)
	config := d.Write(filepath.Join(d.dir, "dunstrc"), "[global]\nmarkup = full\nwidth = 420\ndmenu = sh "+menu+"\n")
	d.start(d.command("dunst", "-config", config))
	d.waitForName(notifications)
	return d
}

// Dunst calls one of the methods that dunstctl does.
func (d *Desktop) Dunst(method string, args ...any) {
	d.t.Helper()
	testkit.Check(d.t, d.Bus.Object(notifications, "/org/freedesktop/Notifications").Call("org.dunstproject.cmd0."+method, 0, args...).Err)
}

// AwaitNotifications waits until so many are on the screen.
func (d *Desktop) AwaitNotifications(count uint32) {
	d.t.Helper()
	testkit.Eventually(d.t, fmt.Sprint(count, " notifications"), func() bool {
		shown, err := d.Bus.Object(notifications, "/org/freedesktop/Notifications").GetProperty("org.dunstproject.cmd0.displayedLength")
		return err == nil && shown.Value() == count
	})
}

// PressButton presses a notification's button, if it has it, and returns all that were on offer.
func (d *Desktop) PressButton(label string) string {
	d.t.Helper()
	// A notification that has just appeared takes no answer.
	time.Sleep(time.Second)
	offered := filepath.Join(d.dir, "offered")
	testkit.Check(d.t, os.RemoveAll(offered))
	d.Write(filepath.Join(d.dir, "wanted"), "#"+label+" (")
	var text []byte
	d.Dunst("ContextMenuCall")
	testkit.Eventually(d.t, "dunst's menu", func() bool {
		text, _ = os.ReadFile(offered)
		return text != nil
	})
	return strings.TrimSpace(string(text))
}
