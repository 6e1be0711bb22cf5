package view

import (
	"cmp"
	"encoding"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sayso/backend/policy"
)

const bindingsPath = "../../frontend/src/lib/bindings.ts"

var update = flag.Bool("update", false, "rewrite "+bindingsPath)

// The Wails generator takes a Decision for a number and a time for any, so this one follows encoding/json instead.
func TestBindingsMatchTheGoTypes(t *testing.T) {
	want := generate()
	if *update {
		if err := os.WriteFile(bindingsPath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(bindingsPath); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("the TypeScript types differ from the Go types: run make bindings")
	}
}

// declarations maps TypeScript names to their declarations.
type declarations map[string]string

func generate() string {
	d := declarations{}
	var text strings.Builder
	text.WriteString("// Generated from app/view by `make bindings`. Do not edit.\n\nexport interface API {\n")
	for method := range reflect.TypeFor[*API]().Methods() {
		var parameters []string
		for i := 1; i < method.Type.NumIn(); i++ {
			parameters = append(parameters, fmt.Sprintf("arg%d: %s", i, d.name(method.Type.In(i))))
		}
		result := "void"
		if method.Type.NumOut() > 0 && method.Type.Out(0) != reflect.TypeFor[error]() {
			result = d.name(method.Type.Out(0))
		}
		fmt.Fprintf(&text, "  %s(%s): Promise<%s>;\n", method.Name, strings.Join(parameters, ", "), result)
	}
	text.WriteString("}\n\nexport interface Events {\n")
	for _, event := range []Event{Changes{}, Status{}, Reveal{}, Progress{}} {
		fmt.Fprintf(&text, "  %s: %s;\n", event.EventName(), d.name(reflect.TypeOf(event)))
	}
	text.WriteString("}\n")
	for _, name := range slices.Sorted(maps.Keys(d)) {
		text.WriteString("\n" + d[name] + "\n")
	}
	return text.String()
}

var unions = map[reflect.Type]string{
	reflect.TypeFor[policy.Fallback](): union(policy.FallbackPreset, policy.FallbackAllow, policy.FallbackNoOpinion, policy.FallbackAsk, policy.FallbackDeny),
	reflect.TypeFor[policy.Decision](): union(policy.NoOpinion, policy.Allow, policy.Ask, policy.Deny),
	reflect.TypeFor[policy.Mode]():     union(policy.Modes...),
	reflect.TypeFor[policy.Kind]():     union(policy.RuleKinds...),
	reflect.TypeFor[policy.Lifetime](): union(policy.Once, policy.Session, policy.Timed, policy.Forever),
}

func union[T any](values ...T) string {
	var quoted []string
	for _, value := range values {
		quoted = append(quoted, fmt.Sprintf("'%v'", value))
	}
	return strings.Join(quoted, " | ")
}

func (d declarations) name(t reflect.Type) string {
	if values := unions[t]; values != "" {
		d[t.Name()] = fmt.Sprintf("export type %s = %s;", t.Name(), values)
		return t.Name()
	}
	if t.Kind() != reflect.Pointer && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return "string"
	}
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Uint64, reflect.Float64:
		return "number"
	case reflect.Pointer:
		return d.name(t.Elem()) + " | null"
	case reflect.Slice:
		return strings.TrimSuffix(d.name(t.Elem()), " | null") + "[] | null"
	case reflect.Struct:
		return d.declare(t)
	default:
		panic(fmt.Sprintf("%s cannot go to the window: shown would not make it safe", t))
	}
}

func (d declarations) declare(t reflect.Type) string {
	name, from := t.Name(), path.Base(t.PkgPath())
	if from != "view" {
		name = strings.ToUpper(from[:1]) + from[1:] + name
	}
	if _, known := d[name]; !known {
		d[name] = ""
		d[name] = fmt.Sprintf("export interface %s {\n%s}", name, d.fields(t))
	}
	return name
}

func (d declarations) fields(t reflect.Type) (text string) {
	for field := range t.Fields() {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && key == "":
			text += d.fields(field.Type)
		case key == "-" || !field.IsExported():
		case strings.Contains(options, "omit"):
			text += fmt.Sprintf("  %s?: %s;\n", cmp.Or(key, field.Name), d.name(field.Type))
		default:
			text += fmt.Sprintf("  %s: %s;\n", cmp.Or(key, field.Name), d.name(field.Type))
		}
	}
	return text
}
