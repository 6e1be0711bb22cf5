package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"sayso/backend/store/tomledit"
)

// SetConfig sets one key of config.toml, such as "checker.model", and keeps the
// rest of the text as the person wrote it.
func (h Home) SetConfig(key string, value any) error {
	lock, err := h.Lock(configName)
	if err != nil {
		return err
	}
	defer lock.Close()
	path := h.Path(configName)
	text, err := ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = fmt.Appendf(nil, "version = %d\n", configVersion)
	} else if err != nil {
		return err
	}
	// TOML spells texts, whole numbers and booleans as JSON does.
	literal, err := json.Marshal(value)
	if err != nil {
		return err
	}
	edited := []byte(tomledit.Set(string(text), key, string(literal)))
	if _, err := decodeConfig(path, edited); err != nil {
		// A fault that was there before is named by its line in the file as it stands.
		_, before := decodeConfig(path, text)
		return fmt.Errorf("%w\nNothing was changed", cmp.Or(before, err))
	}
	return WriteFile(path, edited, 0o600)
}
