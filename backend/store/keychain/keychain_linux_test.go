package keychain

import (
	"bufio"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/store"
)

func roundTrip(t *testing.T, home store.Home, name string, stored func()) {
	t.Helper()
	if _, err := Get(home, name); !errors.Is(err, ErrNotFound) {
		t.Fatalf("before Set: %v", err)
	}
	if err := Set(home, name, "s3cret"); err != nil {
		t.Fatal(err)
	}
	if secret, err := Get(home, name); secret != "s3cret" || err != nil {
		t.Fatalf("got %q, %v", secret, err)
	}
	stored()
	err := errors.Join(Delete(home, name), Delete(home, name))
	if _, getErr := Get(home, name); err != nil || !errors.Is(getErr, ErrNotFound) {
		t.Fatalf("Delete: %v; then Get: %v", err, getErr)
	}
}

func TestWithNoKeychainSecretsLieInPrivateFiles(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	home := store.Home(t.TempDir())
	for _, name := range []string{Token, "../../key"} {
		roundTrip(t, home, name, func() {
			info, err := os.Stat(File(home, name))
			if err != nil || info.Mode().Perm() != 0o600 || filepath.Dir(File(home, name)) != home.Dir() {
				t.Errorf("%s: %v, %v", File(home, name), info, err)
			}
		})
	}
}

func TestAKeychainThatNeverAnswersCountsAsLocked(t *testing.T) {
	silent, err := net.Listen("unix", filepath.Join(t.TempDir(), "bus"))
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+silent.Addr().String())
	setTimeLimit(t, 50*time.Millisecond)
	home := store.Home(t.TempDir())
	_, getErr := Get(home, Token)
	if setErr := Set(home, Token, "x"); !errors.Is(getErr, ErrLocked) || !errors.Is(setErr, ErrLocked) {
		t.Errorf("Get: %v; Set: %v", getErr, setErr)
	}
}

func TestARealKeyringKeepsSecretsOffTheDisk(t *testing.T) {
	setTimeLimit(t, time.Minute)
	home := store.Home(t.TempDir())
	env := []string{"HOME=" + string(home), "XDG_RUNTIME_DIR=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	start := func(command *exec.Cmd) {
		command.Env = env
		if err := command.Start(); err != nil {
			t.Fatalf("%v: \"make test\" installs what this test needs", err)
		}
		t.Cleanup(func() { command.Process.Kill(); command.Wait() })
	}
	// A bus that can start no service by itself.
	config := filepath.Join(t.TempDir(), "bus.conf")
	os.WriteFile(config, []byte(`<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
		<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600)
	bus := exec.Command("dbus-daemon", "--config-file", config, "--nofork", "--print-address")
	output, _ := bus.StdoutPipe()
	start(bus)
	address, _ := bufio.NewReader(output).ReadString('\n')
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
	if err := Set(home, Token, "from before"); err != nil {
		t.Fatalf("on a bus with no keyring: %v", err)
	}

	env = append(env, "DBUS_SESSION_BUS_ADDRESS="+strings.TrimSpace(address))
	keyring := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Stdin = strings.NewReader("password")
	start(keyring)
	for deadline := time.Now().Add(time.Minute); !present() && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	if err := Set(home, Token, "new"); err != nil {
		t.Fatal(err)
	}
	roundTrip(t, home, "key", func() {
		if files, _ := os.ReadDir(home.Dir()); len(files) > 0 {
			t.Errorf("there are files: %v", files)
		}
		if _, err := Get(store.Home(t.TempDir()), "key"); !errors.Is(err, ErrNotFound) {
			t.Errorf("from another home: %v", err)
		}
	})
}

func setTimeLimit(t *testing.T, limit time.Duration) {
	old := timeLimit
	timeLimit = limit
	t.Cleanup(func() { timeLimit = old })
}
