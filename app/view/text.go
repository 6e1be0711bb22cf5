package view

import (
	"reflect"

	"sayso/backend/text/display"
)

// Raw is text that the window hands back and does not show, such as the path behind a label.
type Raw string

// shown returns a copy of value in which every string but a Raw is safe to show.
// All that the window displays passes through here, so a new field is safe by default.
func shown[T any](value T) T {
	sanitize(reflect.ValueOf(&value).Elem())
	return value
}

// sanitize copies whatever value shares with others before it changes it.
func sanitize(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		if value.Type() != reflect.TypeFor[Raw]() {
			value.SetString(display.Text(value.String()))
		}
	case reflect.Pointer:
		if !value.IsNil() {
			own := reflect.New(value.Type().Elem())
			own.Elem().Set(value.Elem())
			sanitize(own.Elem())
			value.Set(own)
		}
	case reflect.Slice:
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		for i := range value.Len() {
			sanitize(value.Index(i))
		}
	case reflect.Struct:
		for about, field := range value.Fields() {
			// JSON also takes the fields of an embedded struct that is not exported.
			if about.IsExported() || about.Anonymous {
				sanitize(field)
			}
		}
	default:
	}
}

// show is shown for a call that can fail.
func show[T any](value T, err error) (T, error) { return shown(value), err }

// ErrorText is an error as the window shows it. It may quote a file or a command.
func ErrorText(err error) any { return display.Text(err.Error()) }
