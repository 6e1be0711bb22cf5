package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/tidwall/gjson"
)

// What a value must be, in the words of an error.
const (
	anObject = "an object in braces"
	aList    = "a list in brackets"
	aText    = "a text in quotes"
	aFlag    = "true or false"
	aNumber  = "a whole number"
)

// fields reads valid JSON into variables, as strictly as DecodeJSON but without
// reflection, whose set-up the hook would pay for at each call. It keeps the first fault.
type fields struct {
	fault error
	// offset is the place of the fault in the text.
	offset int
}

// field is a value, with the key under which it stands.
type field struct {
	key string
	gjson.Result
}

// decodeFields calls read with each member of a versioned file but its version.
// The strings that it reads share the memory of text, which must never change.
func decodeFields(path string, text []byte, version int, read func(*fields, field)) error { //nolint:unparam // each format counts its own versions
	if !gjson.ValidBytes(text) {
		// That decoder knows where the syntax goes wrong.
		err := DecodeJSON(path, text, version, new(json.RawMessage))
		return cmp.Or[error](err, &FileError{Path: path, Err: errors.New("it is no valid JSON")})
	}
	r, file := &fields{}, gjson.Parse(unsafe.String(unsafe.SliceData(text), len(text)))
	if !file.IsObject() {
		return &FileError{Path: path, Err: errors.New("the file must hold " + anObject)}
	}
	r.object(field{Result: file}, func(f field) {
		if f.key == "version" {
			r.fail(f, CheckVersion(r.number(f), version))
		} else {
			read(r, f)
		}
	})
	if r.fault != nil {
		// A newer format explains every other fault.
		return cmp.Or[error](checkJSONVersion(path, text, version), &FileError{path, LineAt(text, r.offset), r.fault})
	}
	return nil
}

func (r *fields) fail(f field, err error) {
	if r.fault == nil && err != nil {
		r.fault, r.offset = err, f.Index
	}
}

// expect reports whether the value is there to be read. Null stands for a missing value.
func (r *fields) expect(f field, holds bool, what string) bool {
	if !holds && f.Type != gjson.Null {
		r.fail(f, fmt.Errorf("%q must be %s", f.key, what))
	}
	return holds
}

// object calls read with each member, whose key is in lower case.
func (r *fields) object(f field, read func(field)) {
	if !r.expect(f, f.IsObject(), anObject) {
		return
	}
	seen := make([]string, 0, 16)
	f.ForEach(func(key, value gjson.Result) bool {
		member := field{strings.ToLower(key.Str), value}
		if slices.Contains(seen, member.key) {
			r.fail(member, fmt.Errorf("the key %q stands twice", member.key))
		}
		seen = append(seen, member.key)
		read(member)
		return r.fault == nil
	})
}

func (r *fields) unknown(f field) { r.fail(f, fmt.Errorf("unknown key %q", f.key)) }

func readList[T any](r *fields, f field, read func(*fields, field) T) (list []T) {
	if r.expect(f, f.IsArray(), aList) {
		// Growing a long list step by step would cost more than reading it.
		list = slices.Grow(list, strings.Count(f.Raw, "}"))
		f.ForEach(func(_, item gjson.Result) bool {
			list = append(list, read(r, field{f.key, item}))
			return r.fault == nil
		})
	}
	return list
}

func readText[T ~string](r *fields, f field) T {
	r.expect(f, f.Type == gjson.String, aText)
	return T(f.Str)
}

func (r *fields) flag(f field) bool { return r.expect(f, f.IsBool(), aFlag) && f.Bool() }

func (r *fields) number(f field) int {
	number, err := strconv.Atoi(f.Raw)
	r.expect(f, err == nil, aNumber)
	return number
}

func (r *fields) time(f field) (moment time.Time) {
	if r.expect(f, f.Type == gjson.String, "a time in quotes") && moment.UnmarshalText([]byte(f.Str)) != nil {
		r.fail(f, notATime(f.Str))
	}
	return moment
}

func notATime(text string) error {
	return fmt.Errorf("%q is no time: write it as 2030-01-31T09:00:00Z, or with an offset such as +01:00", text)
}
