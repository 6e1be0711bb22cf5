package instance

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/store"
)

func TestASecondStartWakesTheFirst(t *testing.T) {
	// The path is longer than a socket's address can be.
	home := store.Home(filepath.Join(t.TempDir(), strings.Repeat("h", 110)))
	first, err := Claim(home)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	woken := make(chan bool)
	go first.Serve(func() { woken <- true })

	if _, err := Claim(home); !errors.Is(err, ErrRunning) {
		t.Fatalf("second claim: %v", err)
	}
	if err := Wake(home); err != nil {
		t.Fatal(err)
	}
	select {
	case <-woken:
	case <-time.After(time.Minute):
		t.Fatal("the first was not woken")
	}
}

func TestAStaleSocketIsReplaced(t *testing.T) {
	home := store.Home(t.TempDir())
	home.Create()
	os.WriteFile(home.Path(socketName), nil, 0o600)
	claimed, err := Claim(home)
	if err != nil {
		t.Fatal(err)
	}
	claimed.Close()
}
