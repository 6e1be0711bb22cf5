package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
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
	edited := setTOML(text, key, string(literal))
	if _, err := decodeConfig(path, edited); err != nil {
		// A fault that was there before is named by its line in the file as it stands.
		_, before := decodeConfig(path, text)
		return fmt.Errorf("%w\nNothing was changed", cmp.Or(before, err))
	}
	return WriteFile(path, edited, 0o600)
}

// setTOML gives a key, which lies in at most one table, the literal value.
func setTOML(text []byte, key, literal string) []byte {
	newline := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		newline = "\r\n"
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(slices.Clip(text), newline...)
	}
	// The caller finds a syntax error when it reads the result.
	entries, _, _ := tomlEntries(text)
	if i := slices.IndexFunc(entries, func(entry tomlEntry) bool { return entry.key == key }); i >= 0 {
		return splice(text, entries[i].start, entries[i].end, literal)
	}
	table, name := splitKey(key)
	for _, entry := range slices.Backward(entries) {
		lineEnd := entry.end + bytes.IndexByte(text[entry.end:], '\n') + 1
		switch parent, _ := splitKey(entry.key); {
		case entry.key == table && entry.kind == unstable.InlineTable:
			return insertInline(text, entry.end, name+" = "+literal)
		case entry.inline:
		case entry.header == table:
			return splice(text, lineEnd, lineEnd, name+" = "+literal+newline)
		case entry.header == "" && parent == table:
			return splice(text, lineEnd, lineEnd, key+" = "+literal+newline)
		}
	}
	if table == "" {
		return splice(text, 0, 0, name+" = "+literal+newline)
	}
	return splice(text, len(text), len(text), newline+"["+table+"]"+newline+name+" = "+literal+newline)
}

func insertInline(text []byte, at int, assignment string) []byte {
	if !bytes.HasPrefix(bytes.TrimSpace(text[at:]), []byte("}")) {
		assignment += ","
	}
	return splice(text, at, at, " "+assignment)
}

func splice(text []byte, start, end int, replacement string) []byte {
	return slices.Concat(text[:start], []byte(replacement), text[end:])
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}
