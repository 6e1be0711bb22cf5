// Package desktop runs the real app on a desktop of its own: Xvfb, a window
// manager, a session bus, a keyring and dunst.
package desktop

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/gofrs/flock"

	"sayso/backend/inbox"
	"sayso/test/testkit"
)

// Desktop is a display on a machine. The test's end stops all that it started.
type Desktop struct {
	*testkit.Machine
	Screen *Screen
	// Bus is the test's own connection to the session bus, once there is one.
	Bus *dbus.Conn
	// App is the running app.
	App *exec.Cmd

	t   testing.TB
	dir string
	// env is the machine's environment, with the display and the bus.
	env []string
}

// program builds the app as users do, in a folder that all test packages share.
var program = sync.OnceValues(func() (string, error) {
	programs, err := testkit.Programs()
	if err != nil {
		return "", err
	}
	lock := flock.New(programs + ".desktop.lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	build := exec.Command("make", "desktop", "BIN="+programs)
	build.Dir, build.Stderr = filepath.Join(programs, "..", "..", ".."), os.Stderr
	return filepath.Join(programs, "sayso-desktop"), build.Run()
})

// New gives a machine a display with a window manager, and nothing else.
func New(t testing.TB, machine *testkit.Machine) *Desktop {
	t.Helper()
	d := &Desktop{Machine: machine, t: t, dir: t.TempDir()}
	d.env = append(slices.Clone(machine.Env), "XDG_RUNTIME_DIR="+d.dir, "NO_AT_BRIDGE=1", "LANG=C.UTF-8")
	display := d.startForLine("Xvfb", "-displayfd", "1", "-screen", "0", "1280x860x24", "-nolisten", "tcp", "-nocursor", "-noreset", "-fbdir", d.dir)
	d.Setenv("DISPLAY", ":"+display)
	d.Screen = openScreen(t, filepath.Join(d.dir, "Xvfb_screen0"))
	d.start(d.command("openbox"))
	testkit.Eventually(t, "the window manager", func() bool { return d.command("xdotool", "get_num_desktops").Run() == nil })
	return d
}

// Setenv sets a variable for the programs that start from now on.
func (d *Desktop) Setenv(name, value string) { d.env = append(d.env, name+"="+value) }

// busConfig names no services, so that the bus starts nothing by itself.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>`

// WithBus adds a session bus.
func (d *Desktop) WithBus() *Desktop {
	d.t.Helper()
	address := d.startForLine("dbus-daemon", "--nofork", "--print-address", "--config-file", d.Write(filepath.Join(d.dir, "bus.conf"), busConfig))
	d.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	bus, err := dbus.Connect(address)
	testkit.Check(d.t, err)
	d.t.Cleanup(func() { bus.Close() })
	d.Bus = bus
	return d
}

// WithKeyring adds an unlocked GNOME keyring.
func (d *Desktop) WithKeyring() *Desktop {
	d.t.Helper()
	keyring := d.command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Stdin = strings.NewReader("password")
	d.start(keyring)
	d.waitForName("org.freedesktop.secrets")
	return d
}

// StartApp starts sayso-desktop, and waits until it follows the inbox.
func (d *Desktop) StartApp(args ...string) *Desktop {
	d.t.Helper()
	d.App = d.AppCommand(args...)
	d.start(d.App)
	d.t.Cleanup(func() {
		if d.t.Failed() {
			d.Screen.Save(fmt.Sprint("failed-", d.App.Process.Pid))
		}
	})
	d.WaitFor("the app", func(snapshot inbox.Snapshot) bool { return snapshot.Window })
	return d
}

// AppCommand prepares a start of sayso-desktop.
func (d *Desktop) AppCommand(args ...string) *exec.Cmd {
	d.t.Helper()
	path, err := program()
	testkit.Check(d.t, err)
	return d.command(path, args...)
}

// Do runs a program on the desktop. It must succeed, and Do returns what it printed.
func (d *Desktop) Do(name string, args ...string) string {
	d.t.Helper()
	output, err := d.command(name, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (d *Desktop) command(name string, args ...string) *exec.Cmd {
	command := d.Command(name, args...)
	command.Env = d.env
	return command
}

// start runs a program in a process group of its own, which ends with the test.
func (d *Desktop) start(command *exec.Cmd) {
	d.t.Helper()
	log, err := os.CreateTemp(d.dir, "log")
	testkit.Check(d.t, err)
	command.Stderr, command.SysProcAttr = log, &syscall.SysProcAttr{Setpgid: true}
	testkit.Check(d.t, command.Start())
	d.t.Cleanup(func() {
		defer log.Close()
		signal := func(signal syscall.Signal) { _ = syscall.Kill(-command.Process.Pid, signal) }
		signal(syscall.SIGTERM)
		defer time.AfterFunc(10*time.Second, func() { signal(syscall.SIGKILL) }).Stop()
		_ = command.Wait() // It was told to end, or has been waited for.
		if said, _ := os.ReadFile(log.Name()); d.t.Failed() && len(said) > 0 {
			d.t.Logf("%s said:\n%s", command.Path, said)
		}
	})
}

// startForLine starts a server, and returns the line that it prints once it is ready.
func (d *Desktop) startForLine(name string, args ...string) string {
	d.t.Helper()
	command := d.command(name, args...)
	output, err := command.StdoutPipe()
	testkit.Check(d.t, err)
	d.start(command)
	line, err := bufio.NewReader(output).ReadString('\n')
	testkit.Check(d.t, err)
	return strings.TrimSpace(line)
}

func (d *Desktop) waitForName(name string) {
	d.t.Helper()
	testkit.Eventually(d.t, name+" on the bus", func() bool {
		var owned bool
		return d.Bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, name).Store(&owned) == nil && owned
	})
}
