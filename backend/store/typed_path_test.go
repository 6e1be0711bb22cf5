package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/store"
)

func TestPathsAsPeopleTypeThem(t *testing.T) {
	home := store.Home(t.TempDir())
	shop := filepath.Join(string(home), "shop")
	if err := store.WriteFile(filepath.Join(shop, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, typed := range []string{"~/shop", "~/shop/", " ~/shop\n", `"` + shop + `"`, "'~/shop'", "", ".", "../shop", "~" + string(os.PathSeparator) + "shop"} {
		if got, err := home.Folder(shop, typed); got != shop || err != nil {
			t.Errorf("%q gives %q, %v", typed, got, err)
		}
	}
	for typed, want := range map[string]string{"~/shpo": "there is no folder", "~bob": "there is no folder", `"`: "there is no folder", "notes.txt": "is a file"} {
		if _, err := home.Folder(shop, typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", typed, err, want)
		}
	}
}
