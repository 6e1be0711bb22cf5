//go:build desktoptest && linux

package desktop

import (
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"sayso/test/testkit"
)

func TestAnOrganizationsSecretsLiveApartInTheKeyring(t *testing.T) {
	server := httptest.NewServer(&testkit.PolicyHost{ReadToken: "reader", WriteToken: "writer"})
	defer server.Close()
	d := New(t, testkit.New(t)).WithBus().WithKeyring()
	withToken := func(token, command string) string {
		return d.Do("sh", "-c", "echo "+token+" | "+command+" --with-token")
	}
	expectSecrets := func(want int) {
		t.Helper()
		var unlocked, locked []dbus.ObjectPath
		search := d.Bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").
			Call("org.freedesktop.Secret.Service.SearchItems", 0, map[string]string{"service": "Sayso"})
		testkit.Check(t, search.Store(&unlocked, &locked))
		if files, _ := filepath.Glob(d.Home.Path("secrets-*")); len(unlocked) != want || len(files) > 0 {
			t.Fatalf("the keyring has %d secrets, want %d; in files: %v", len(unlocked), want, files)
		}
	}

	d.Do("sayso", "org", "init")
	d.Do("sayso", "org", "sign")
	published := withToken("writer", "sayso org publish "+server.URL+"/policy.json")
	_, invitation, _ := strings.Cut(published, "sayso org join")
	withToken("reader", "sayso org join"+invitation)
	expectSecrets(3) // The signing key, and a token for each purpose.

	d.Do("sayso", "org", "sign")
	d.Do("sayso", "org", "publish")
	d.Do("sayso", "org", "refresh")
	d.Do("sayso", "org", "leave")
	expectSecrets(2)
	d.Do("sayso", "org", "publish")
}
