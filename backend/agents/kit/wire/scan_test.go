package wire

import (
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func FuzzMembersAreThoseOfTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a":"b\n\"\\\/\b\f\r\t","c":[1,{"d":"]}"}],"e":null,"a2":-1.5e3}`,
		` { "\u0061" : "\ud83d\ude00 \u00e9" , "t" : true } `,
		`{"lone":"\ud83d\u003b\ud83d\n\ude00\ud83d","a":"1","a":"2\\"}`,
		`{}`, `{"a":`, `{"a":"\`, `{"a":"\u12"}`, `{]`, `[1]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		members := Split(text)
		got := map[string]string{}
		for _, member := range members {
			decode(member.raw)
			got[member.name] = member.raw
		}
		var want map[string]json.RawMessage
		if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) {
			return
		}
		if len(got) != len(want) {
			t.Errorf("got %q, want %q", got, want)
		}
		for name, raw := range want {
			var content string
			if got[name] != string(raw) || json.Unmarshal(raw, &content) == nil && decode(got[name]).Str != content {
				t.Errorf("%q is %s, which reads %q; want %s", name, got[name], decode(got[name]).Str, raw)
			}
		}
	})
}
