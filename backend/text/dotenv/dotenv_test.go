package dotenv

import (
	"fmt"
	"strings"
	"testing"
)

func TestEntries(t *testing.T) {
	for text, want := range map[string]string{
		"A=1\nB=\nC = two words # note\n# D=4\nE= # none":                      `A="1" B="" C="two words" E=""`,
		"\uFEFFexport A=\"x\"\r\nB=''\r\nC=\r\nD=a#b\r\n":                      `A="x" B="" C="" D="a#b"`,
		"A=\"one\ntwo=\n\\\"three=\"\nB='x\ny=' z=\nC=3":                       `A="one\ntwo=\n\\\"three=" B="x\ny=" C="3"`,
		"A=-----BEGIN KEY-----\nabc=\n-----END KEY-----\nB=1":                  `A="-----BEGIN KEY-----\nabc=\n-----END KEY-----" B="1"`,
		"A=\"never closed\nB=1":                                                `A="never closed\nB=1"`,
		"QmFzZTY0IHRoYXQgZW5kcyBhIGtleQ==\nnot a name=1\nhttps://a/?b=c\nA=\\": `A="\\"`,
	} {
		var got []string
		for _, entry := range Entries(text) {
			got = append(got, fmt.Sprintf("%s=%q", entry.Name, text[entry.Start:entry.End]))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has %s", text, got)
		}
	}
}
