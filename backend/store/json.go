package store

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"sayso/backend/internal/fsys"
)

// FileError names the place in a file that kept it from loading.
type FileError struct {
	Path string
	// Line is zero where no one line is at fault.
	Line int
	Err  error
}

func (e *FileError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *FileError) Unwrap() error { return e.Err }

// LineAt returns the line that holds the byte at offset.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}

// CheckVersion refuses a format that is newer than this program's.
func CheckVersion(found, supported int) error {
	if found > supported {
		return fmt.Errorf("format version %d is newer than this Sayso, which reads version %d: upgrade Sayso", found, supported)
	}
	return nil
}

func checkJSONVersion(path string, text []byte, supported int) error {
	found := gjson.GetBytes(text, "version")
	if err := CheckVersion(int(found.Int()), supported); err != nil {
		return &FileError{path, LineAt(text, found.Index), err}
	}
	return nil
}

// ReadJSON decodes a versioned file. A missing file leaves value as it is.
func ReadJSON(path string, version int, value any) error {
	text, err := ReadText(path)
	if fsys.IsMissing(err) {
		return nil
	}
	if err != nil {
		return err
	}
	return DecodeJSON(path, text, version, value)
}

// DecodeJSON decodes the text of a versioned file. It refuses an unknown key,
// since a misspelled one would silently drop what the person meant.
func DecodeJSON(path string, text []byte, version int, value any) error {
	if err := checkJSONVersion(path, text, version); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(value)
	if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return &FileError{path, LineAt(text, int(decoder.InputOffset())), errors.New("text follows the end of the JSON value")}
	}
	if err != nil {
		return locate(path, text, err)
	}
	return nil
}

// locate finds the line that a decoding error is about.
func locate(path string, text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.ContainsAny(string(text[max(syntax.Offset-1, 0):syntax.Offset]), "/#]}") {
			err = fmt.Errorf("%w (JSON has no comments, and no comma after the last item)", err)
		}
		return &FileError{path, LineAt(text, int(syntax.Offset)-1), err}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return &FileError{path, LineAt(text, int(mismatch.Offset)-1), wrongType(mismatch)}
	}
	if moment, ok := errors.AsType[*time.ParseError](err); ok {
		err = notATime(moment.Value)
	}
	// The remaining errors quote the key or value at fault, but for a file that ends early.
	message := strings.Replace(strings.TrimPrefix(err.Error(), "json: "), "unknown field", "unknown key", 1)
	if parts := strings.Split(message, `"`); len(parts) > 2 {
		return &FileError{path, LineAt(text, bytes.Index(text, []byte(`"`+parts[1]+`"`))), errors.New(message)}
	}
	return &FileError{path, LineAt(text, len(bytes.TrimSpace(text))), errors.New("the file ends before its JSON is complete")}
}

// wrongType says what a value must be, under the keys that the file has for it.
func wrongType(mismatch *json.UnmarshalTypeError) error {
	// The decoder also names the embedded structs on the way.
	keys := slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(key string) bool { return key != "" && unicode.IsUpper(rune(key[0])) })
	what := aText
	switch kind := mismatch.Type.Kind(); {
	case reflect.PointerTo(mismatch.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
	case kind == reflect.Bool:
		what = aFlag
	case kind == reflect.Slice:
		what = aList
	case kind == reflect.Struct, kind == reflect.Map:
		what = anObject
	case kind >= reflect.Int && kind <= reflect.Uint64:
		what = aNumber
	}
	if mismatch.Field == "" {
		return errors.New("the file must hold " + what)
	}
	return fmt.Errorf("%q must be %s", strings.Join(keys, "."), what)
}

// WriteJSON replaces a file with value, indented for people to read.
func WriteJSON(path string, value any, mode fs.FileMode) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return WriteFile(path, text.Bytes(), mode)
}

// UpdateJSON changes a versioned file in Sayso's folder under its lock. It reads
// the file into value, calls change, and writes value back unless either failed.
func (h Home) UpdateJSON(name string, version int, value any, change func() error) error {
	lock, err := h.Lock(name)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := ReadJSON(h.Path(name), version, value); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return WriteJSON(h.Path(name), value, 0o600)
}
