package jsonedit

import (
	"strings"
	"testing"
)

func parse(t *testing.T, text string) *Document {
	t.Helper()
	d, err := Parse("f.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAppendFollowsTheLayoutAndPruneUndoesIt(t *testing.T) {
	for _, test := range []struct{ name, before, after string }{
		{"empty", "{}\n", "{\n  \"a\": {\n    \"b\": [\n      1\n    ]\n  }\n}\n"},
		{"one line", `{"z":0}`, `{"z":0,"a":{"b":[1]}}`},
		{"tabs and CRLF", "{\r\n\t\"z\": 0\r\n}", "{\r\n\t\"z\": 0,\r\n\t\"a\": {\r\n\t\t\"b\": [\r\n\t\t\t1\r\n\t\t]\r\n\t}\r\n}"},
		{"inline array", "{\n \"a\": {\"b\": [0]}\n}", "{\n \"a\": {\"b\": [0, 1]}\n}"},
		{"comment", "{\"a\": {\"b\": [\n  0 // zero\n]}} // end", "{\"a\": {\"b\": [\n  0, // zero\n  1\n]}} // end"},
		{"trailing comma", "{\"a\": {\"b\": [\n  0,\n]}}", "{\"a\": {\"b\": [\n  0,\n  1,\n]}}"},
		{"only a comment", "{\"a\": {\"b\": [\n  // none\n]}}", "{\"a\": {\"b\": [\n  // none\n  1\n]}}"},
		{"repeated name", `{"a":0,"a":{"b":[0]}}`, `{"a":0,"a":{"b":[0,1]}}`},
	} {
		t.Run(test.name, func(t *testing.T) {
			d := parse(t, test.before)
			if err := d.Append(1, "a", "b"); err != nil || string(d.Bytes()) != test.after {
				t.Fatalf("appended: %q, %v", d.Bytes(), err)
			}
			last := "0"
			if d.Get("a", "b", "1").Exists() {
				last = "1"
			}
			if err := d.Prune("a", "b", last); err != nil || string(d.Bytes()) != test.before {
				t.Fatalf("pruned: %q, %v", d.Bytes(), err)
			}
		})
	}
}

func TestRemove(t *testing.T) {
	for before, after := range map[string]string{
		`{"a": 1, "b": 2}`:                        `{"b": 2}`,
		`{"z": 0, "a": 1, "b": 2}`:                `{"z": 0, "b": 2}`,
		"{\n  \"a\": 1,\n  \"b\": 2\n}":           "{\n  \"b\": 2\n}",
		"{\"z\": 0, // zero\n\"a\": 1}":           "{\"z\": 0 // zero\n}",
		"{\n  // why\n  \"a\": 1,\n  \"b\": 2\n}": "{\n  // why\n  \"b\": 2\n}",
		`{"b": 2}`: `{"b": 2}`,
	} {
		d := parse(t, before)
		if err := d.Remove("a"); err != nil || string(d.Bytes()) != after {
			t.Errorf("%q became %q, %v", before, d.Bytes(), err)
		}
	}
}

func TestSetLeavesAnEqualValueAsItIsWritten(t *testing.T) {
	const text = `{"a": { "y":1.0,  "x":"\u0041" }}`
	d := parse(t, text)
	if err := d.Set(map[string]any{"x": "A", "y": 1}, "a"); err != nil || string(d.Bytes()) != text {
		t.Errorf("got %q, %v", d.Bytes(), err)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": ,\n}":         "f.json:2: ",
		"{\n\"a\": [\n":          "f.json:2: ",
		"\n[]":                   "f.json:2: the file must hold a JSON object",
		"{\n// why\n\"a\": 1\n}": "f.json:2: ",
		"{\n\n\"a\": 1\n}":       `f.json:3: "a" must be a JSON array`,
	} {
		d, err := ParseStrict("f.json", []byte(text))
		if err == nil {
			err = d.Append(1, "a")
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
