package install

import (
	"errors"

	"github.com/pelletier/go-toml/v2"

	"sayso/backend/agents/kit/settings"
	"sayso/backend/store"
)

// TOMLEditor returns a Part's function that edits a TOML file as text. It makes sure that the result still parses.
func TOMLEditor[T any](path string, edit func(text string, decoded T) (string, error)) func([]byte) ([]byte, error) {
	return func(content []byte) ([]byte, error) {
		var decoded T
		text, err := settings.DecodeTOML(path, content, &decoded)
		if err != nil {
			return nil, err
		}
		edited, err := edit(text, decoded)
		if err != nil || edited == text {
			return content, err
		}
		if toml.Unmarshal([]byte(edited), new(map[string]any)) != nil {
			return nil, &store.FileError{Path: path, Err: errors.New("setup cannot add to inline tables: write hooks and features as [tables]")}
		}
		return append([]byte{}, edited...), nil
	}
}
