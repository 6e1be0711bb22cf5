// Package settings reads the agents' own JSON and TOML files.
package settings

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
)

// DecodeTOML returns a file's text, and decodes it into value. Errors name the line.
func DecodeTOML(path string, content []byte, value any) (string, error) {
	text, err := store.Text(content)
	if err == nil {
		err = toml.Unmarshal(text, value)
	}
	if err == nil {
		return string(text), nil
	}
	located := &store.FileError{Path: path, Err: err}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		located.Line, _ = syntax.Position()
	}
	return "", located
}

// LoadTOML decodes one of an agent's files into value, and returns its text. Errors name the line.
func LoadTOML(path string, value any) (string, error) {
	content, err := store.ReadText(path)
	if err != nil {
		return "", err
	}
	return DecodeTOML(path, content, value)
}

// LoadJSON reads one of an agent's files, which may have comments.
func LoadJSON(path string) (gjson.Result, error) {
	text, err := store.ReadText(path)
	if err != nil {
		return gjson.Result{}, err
	}
	document, err := jsonedit.Parse(path, text)
	if err != nil {
		return gjson.Result{}, err
	}
	return document.Get(), nil
}

// Get runs a gjson query over a JSON or TOML file. A file that cannot be read or parsed sets nothing.
func Get(path, query string) gjson.Result {
	if !strings.EqualFold(filepath.Ext(path), ".toml") {
		root, _ := LoadJSON(path)
		return root.Get(query)
	}
	var values map[string]any
	_, _ = LoadTOML(path, &values)
	text, _ := json.Marshal(values)
	return gjson.GetBytes(text, query)
}

// Texts returns the strings of a list, and nil for one that is missing.
func Texts(list gjson.Result) []string {
	if !list.Exists() {
		return nil
	}
	all := []string{}
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}
