//go:build desktoptest && linux

package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/store/keychain"
	"sayso/test/testkit"
)

// ready returns a desktop on which Claude Code is set up, and most commands ask.
func ready(t testing.TB) *Desktop {
	t.Helper()
	d := New(t, testkit.New(t))
	d.Sayso("setup", "--yes", "--agent", "claude", "--preset", "standard")
	return d
}

func TestTheWindowAnswersWithItsTokenInTheKeyring(t *testing.T) {
	d := ready(t).WithBus().WithKeyring().StartApp()
	d.AwaitWindow(true)
	agent := d.Agent("one")

	d.Commit("cart.go", "package shop\n")
	push := agent.Bash("git push origin main")
	button := d.AwaitCard(true)
	d.Insist(func() {
		d.Screen.Save("window")
		d.Click(button)
	})
	push.Expect(policy.Allow)
	d.AwaitCard(false)

	deploy := agent.Bash("deploy production")
	d.AwaitCard(true)
	d.Insist(func() {
		d.Do("xdotool", "type", "2 tests fail")
		d.Press("Return")
	})
	if reply := deploy.Expect(policy.Deny); !strings.Contains(reply.Reason, "2 tests fail") {
		t.Errorf("the agent was told %q", reply.Reason)
	}
	d.AwaitCard(false)

	d.Press("shift+Tab")
	d.AwaitMenu("Mode: Auto")

	// The command line has no other way to the token than the keyring.
	if _, err := os.Stat(keychain.File(d.Home, keychain.Token)); err == nil {
		t.Error("the token lies in a file")
	}
	migrate := agent.Bash("migrate up")
	d.Do("sayso", "inbox", "allow", d.WaitForAsks(1).Groups[0].ID)
	migrate.Expect(policy.Allow)
}

func TestTheTrayAnswers(t *testing.T) {
	d := ready(t).WithBus().StartApp("--hidden")
	agent := d.Agent("one")
	d.AwaitMenu("Nothing is waiting")
	idle := d.TrayIcon()

	first := agent.Bash("deploy my_service")
	d.AwaitMenu("Claude Code in app", "deploy my__service")
	d.AwaitMenu("1 ask waiting")
	if d.TrayIcon() == idle {
		t.Error("the icon does not show that an ask waits")
	}
	stale := d.ChooseMenu("deploy", "Allow once")
	first.Expect(policy.Allow)
	d.AwaitMenu("Nothing is waiting")

	// Neither a click on an item that has gone, nor a new menu, answers the next ask.
	second := agent.Bash("deploy my_service")
	d.AwaitMenu("1 ask waiting")
	d.ClickMenu(stale)
	other := agent.Bash("migrate up")
	d.AwaitMenu("2 asks waiting")
	d.ChooseMenu("deploy", "Deny")
	second.Expect(policy.Deny)
	d.AwaitMenu("1 ask waiting")
	d.ChooseMenu("migrate", "Allow for the session")
	other.Expect(policy.Allow)
	agent.Bash("migrate up").Expect(policy.Allow)
	d.ChooseMenu("Saved: allow", "Take it back")
	testkit.Eventually(t, "nothing is saved", func() bool {
		saved, err := d.Home.Saved()
		return err == nil && len(saved) == 0
	})
	if _, shown := d.Screen.Find(Page, 400); shown {
		t.Error("the window opened by itself")
	}

	d.AwaitMenu("Nothing is waiting")
	d.ChooseMenu("Mode: Rules", "Yolo")
	d.AwaitMenu("Unprotected: the mode is yolo")
	if d.TrayIcon() == idle {
		t.Error("the icon does not show that nothing is protected")
	}

	d.ChooseMenu("Open Sayso")
	d.AwaitWindow(true)
	d.CloseWindow()
	d.ChooseMenu("Quit")
	testkit.Check(t, d.App.Wait())
}

func TestTheTrayShowsAHookThatIsSwitchedOff(t *testing.T) {
	d := ready(t).WithBus().StartApp("--hidden")
	d.AwaitMenu("Nothing is waiting")
	settings := filepath.Join(string(d.Home), ".claude", "settings.json")
	text, err := os.ReadFile(settings)
	testkit.Check(t, err)
	d.Write(settings, strings.Replace(string(text), "{", `{"disableAllHooks": true,`, 1))

	d.AwaitMenu("Unprotected: the hook for Claude Code is off")
	d.ChooseMenu("The hook for Claude Code", "Mend")
	button := d.Screen.Await("the dialog's button", Accent, 48, true)
	d.Screen.Save("mend")
	d.Repeat("the hook to be mended", func() { d.Click(button) }, func() bool {
		text, err := os.ReadFile(settings)
		return err == nil && !strings.Contains(string(text), `"disableAllHooks": true`)
	})
	d.AwaitMenu("Nothing is waiting")
}

func TestNotificationsAnswer(t *testing.T) {
	d := ready(t).WithBus().WithDunst().StartApp("--hidden")
	agent := d.Agent("one")
	ask := func(command string) *testkit.Pending {
		d.AwaitNotifications(0)
		pending := agent.Bash(command)
		d.AwaitNotifications(1)
		return pending
	}

	for button, decision := range map[string]policy.Decision{"Allow once": policy.Allow, "Deny": policy.Deny} {
		pending := ask("deploy <README.md >out '<b>&amp;'")
		d.Screen.Save("notification")
		d.PressButton(button)
		pending.Expect(decision)
	}

	saving := ask("deploy staging")
	d.PressButton("Allow for the session")
	saving.Expect(policy.Allow)
	d.AwaitMenu("Saved: allow")
	d.AwaitNotifications(1)
	d.PressButton("Take it back")
	ask("deploy staging").Kill()

	// Another program's signal answers nothing, and nor does dismissing.
	pending := ask("deploy production")
	for number := range uint32(20) {
		testkit.Check(t, d.Bus.Emit(dbus.ObjectPath("/org/freedesktop/Notifications"), notifications+".ActionInvoked", number, "0"))
	}
	d.Dunst("NotificationCloseAll")
	d.AwaitNotifications(0)
	d.ChooseMenu("deploy", "Deny")
	pending.Expect(policy.Deny)

	// What does not fit cannot be allowed from here. The body leads to the card, and an answer there withdraws it.
	pending = ask("deploy " + strings.Repeat("many words ", 40))
	if offered := d.PressButton("Allow once"); strings.Contains(offered, "Allow") || !strings.Contains(offered, "#Open") {
		t.Errorf("a long command offers:\n%s", offered)
	}
	d.Dunst("NotificationAction", uint32(0))
	button := d.AwaitCard(true)
	d.Insist(func() { d.Click(button) })
	pending.Expect(policy.Allow)

	ask("deploy withdrawn").Kill()
	d.AwaitNotifications(0)

	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		agent.Bash("tool-" + name)
	}
	d.WaitForAsks(6)
	testkit.Eventually(t, "one summary", func() bool {
		d.AwaitNotifications(1)
		return strings.Contains(d.PressButton("none"), "Several asks")
	})
}

func TestWithoutABusTheWindowStaysReachable(t *testing.T) {
	d := ready(t).StartApp()
	d.AwaitWindow(true)
	d.CloseWindow()

	pending := d.Agent("one").Bash("deploy production")
	d.WaitForAsks(1)
	testkit.Check(t, d.AppCommand().Run())
	d.AwaitCard(true)
	d.Insist(func() {
		d.Screen.Save("no-bus")
		d.Press("1", "Return")
	})
	pending.Expect(policy.Allow)
}

func TestWithoutADisplayTheAppPointsToTheTerminal(t *testing.T) {
	d := ready(t)
	d.Setenv("DISPLAY", "")
	if output, err := d.AppCommand().CombinedOutput(); err == nil || !strings.Contains(string(output), "sayso inbox") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestAnAskForASupervisorCallsNobodyAndCanBeAnsweredSooner(t *testing.T) {
	d := ready(t).WithBus().WithDunst().StartApp()
	worker := d.Launch(d.Launch(nil, "lead", "supervisor"), "worker", "developer")
	supervised := worker.Bash("deploy staging")
	d.AwaitCard(true)

	own := d.Agent("one").Bash("migrate up")
	d.AwaitMenu("migrate")
	d.AwaitMenu("1 ask waiting")
	d.AwaitNotifications(1)
	d.Screen.Save("supervised")
	d.PressButton("Deny")
	own.Expect(policy.Deny)

	d.Insist(func() { d.Press("1", "Return") })
	supervised.Expect(policy.Allow)
}

func TestALockedKeyringHoldsNothingUp(t *testing.T) {
	d := ready(t).WithBus().WithKeyring()
	login := []dbus.ObjectPath{"/org/freedesktop/secrets/collection/login"}
	testkit.Check(t, d.Bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").Call("org.freedesktop.Secret.Service.Lock", 0, login).Err)
	d.StartApp()

	pending := d.Agent("one").Bash("deploy production")
	d.WaitFor("a notice about the keychain", func(snapshot inbox.Snapshot) bool {
		return strings.Contains(strings.Join(snapshot.Notices, " "), "keychain")
	})
	d.AwaitCard(true)
	d.Insist(func() {
		d.Screen.Save("locked")
		d.Press("1", "Return")
	})
	pending.Expect(policy.Allow)
}

func TestAPathFieldOpensTheSystemsPicker(t *testing.T) {
	d := ready(t).StartApp()
	d.Write(filepath.Join(string(d.Home), "shop", ".sayso", "config.json"), `{"version": 1, "checks": ["make check"]}`)
	d.AwaitWindow(true)
	pickerIs := func(open bool) func() bool {
		return func() bool {
			return (d.command("xdotool", "search", "--onlyvisible", "--name", "Choose a folder").Run() == nil) == open
		}
	}
	// The field is the widest stretch of white, and its button comes next. A notice that comes late moves it.
	d.Repeat("the field to have focus", func() {
		d.Press("ctrl+5")
		if field, found := d.Screen.Find(Surface, 600); found {
			d.Click(field)
		}
	}, func() bool {
		_, ringed := d.Screen.Find(FocusRing, 600)
		return ringed
	})
	d.Do("xdotool", "type", "~/shop")
	d.Press("Tab", "space")
	testkit.Eventually(t, "the picker", pickerIs(true))
	testkit.Eventually(t, "the picker to close", func() bool {
		time.Sleep(time.Second)
		d.Screen.Save("picker")
		d.Press("alt+o")
		time.Sleep(time.Second)
		return pickerIs(false)()
	})
	d.Screen.Await("the button that trusts the folder's checks", Accent, 80, true)
	d.Screen.Save("picked")
}
