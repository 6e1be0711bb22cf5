package cmdline

import (
	"strings"
	"testing"

	"sayso/backend/analysis/word"
)

// withRun is a program that has one subcommand.
type withRun struct{ syntax Syntax }

func (w withRun) Syntax() Syntax { return w.syntax }

func (withRun) Subcommand(name string) Grammar {
	if name != "run" {
		return nil
	}
	return Syntax{Flags: "e,env= R,reuse", Style: FlagsFirst}
}

func parse(style Style, text string) *Line {
	const flags = "r,R,recursive o,output> c,color? pair+ n= force force-with-lease?"
	return Parse(withRun{Syntax{flags, style}}, word.List(strings.Fields(text)...))
}

func TestParse(t *testing.T) {
	for _, test := range []struct {
		style      Style
		text, want string
	}{
		{0, "a -R b", "r= | a b"},
		{0, "-rofile a", "r= o=file | a"},
		{0, "-o= -o=x", "o== o=x | "},
		{0, "-ro file a", "r= o=file | a"},
		{0, "--output=x --output y", "o=x o=y | "},
		{0, "--color never", "c= | never"},
		{0, "--pair k v a", "pair=v | a"},
		{0, "-- -r", " | -r"},
		{0, "- -o", "o= | -"},
		{0, "--rec", "rec= | "},
		{Abbreviates, "--rec --out x", "r= o=x | "},
		{Abbreviates, "--force", "force= | "},
		{OneDash, "-output x -recursive", "o=x r= | "},
		{FlagsFirst, "-r a -o x", "r= | a -o x"},
		{Raw, "-r a", " | -r a"},
		{0, "--other value run -e x a -r", "other= e=x | a -r"},
		{0, "a run -e", "e= | a run"},
	} {
		line := parse(test.style, test.text)
		var found []string
		for _, f := range line.Flags {
			found = append(found, f.Name+"="+f.Value.Text())
		}
		if got := strings.Join(found, " ") + " | " + word.Join(line.Operands, " ").Text(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestAFlagCanBeSwitchedOff(t *testing.T) {
	for text, want := range map[string]bool{"--force": true, "--force=false": false, "--force --force=0": false, "--force=0 --force": true, "-n 0": true} {
		if got := parse(0, text).Has("force", "n"); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestAValueKeepsWhatIsKnownOfIt(t *testing.T) {
	secret := word.From(word.Secret{Variable: "TOKEN"})
	for _, start := range []string{"-o", "-ro", "-o=", "--output="} {
		if got := Parse(Syntax{Flags: "o,output="}, []word.Word{word.Concat(word.Of(start), secret)}).Value("output"); !got.Equal(secret) {
			t.Errorf("%s: got %#v", start, got)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, test := range []struct {
		pattern      Pattern
		text         string
		fits, mayFit bool
	}{
		{"s3 rm|rb", "s3 rb x", true, true},
		{"s3 rm", "s3 ls rm", false, false},
		{"s3 rm", "--zone a s3 rm", false, true},
		{"... delete*", "a b delete-all", true, true},
		{"... delete", "migration new delete", false, false},
		{"list $", "list all", false, false},
		{"--recursive !--force", "-R", true, true},
		{"--recursive !--force", "-R --force", false, false},
		{"--output=Y*", "-o yaml", true, true},
	} {
		if line := parse(0, test.text); line.Fits(test.pattern) != test.fits || line.MayFit(test.pattern) != test.mayFit {
			t.Errorf("%q and %q: want %v and %v", test.text, test.pattern, test.fits, test.mayFit)
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, test := range []struct {
		style            Style
		line, flag, want string
	}{
		{0, "", "-R", "-R -r --recursive"},
		{0, "", "--other", "--other"},
		{0, "", "-rf", "-rf"},
		{0, "run", "-r", "-r --recursive"},
		{OneDash, "", "-o", "-o -output"},
		{Abbreviates, "", "--out", "--out -o --output"},
		{Raw, "", "-r", "-r"},
	} {
		if got := strings.Join(parse(test.style, test.line).Spellings(test.flag), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.flag, got, test.want)
		}
	}
}

func TestUncluster(t *testing.T) {
	for text, want := range map[string]string{"-rf": "-r -f", "-ro": "-r -o", "-ofile": "-ofile", "--force": "--force", "a": "a"} {
		if got := strings.Join(parse(0, "").Uncluster(text), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
