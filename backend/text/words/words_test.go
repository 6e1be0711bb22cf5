package words

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"  git   push ":             {"git", "push"},
		`CI=1 a "b c" 'd'\ e $HOME`: {"a", "b c", "d e", "$HOME"},
		"a && b":                    nil,
		"a > b":                     nil,
		"a 'b":                      nil,
	} {
		if got, err := Split(text); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("Split(%q) = %q, %v", text, got, err)
		}
	}
}

func FuzzJoinReadsBack(f *testing.F) {
	f.Add("it's", "a b\n$x")
	f.Add("", "#~*=")
	f.Fuzz(func(t *testing.T, a, b string) {
		if !utf8.ValidString(a) || !utf8.ValidString(b) || strings.ContainsAny(a+b, "\x00\r") {
			return
		}
		want := []string{"program", a, b}
		if got, err := Split(Join(want)); !slices.Equal(got, want) {
			t.Errorf("%q came back as %q, %v", want, got, err)
		}
	})
}
