package store

import (
	"fmt"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"sayso/backend/store/tomledit"
)

// tomlEntry reads an entry of config.toml as the type that its key has.
type tomlEntry struct{ tomledit.Entry }

// tomlEntries lists the entries before the first syntax error, and returns that with its line.
func tomlEntries(text []byte) (entries []tomlEntry, line int, err error) {
	found, offset, err := tomledit.Entries(text)
	for _, entry := range found {
		entries = append(entries, tomlEntry{entry})
	}
	if err != nil {
		return entries, LineAt(text, offset), fmt.Errorf(`%w (a setting reads key = "text", with the quotes)`, err)
	}
	return entries, 0, nil
}

func (e tomlEntry) expect(holds bool, what string) error {
	if holds {
		return nil
	}
	return fmt.Errorf("%s must be %s", e.Key, what)
}

func (e tomlEntry) text(into *string) error {
	*into = e.Value
	return e.expect(e.Kind == unstable.String, aText)
}

func (e tomlEntry) flag(into *bool) error {
	*into = e.Value == "true"
	return e.expect(e.Kind == unstable.Bool, aFlag+", without quotes")
}

func (e tomlEntry) number(into *int) error {
	number, err := strconv.ParseInt(e.Value, 0, 32)
	*into = int(number)
	return e.expect(e.Kind == unstable.Integer && err == nil, aNumber+", without quotes")
}
