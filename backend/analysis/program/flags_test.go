package program

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const flags = "r,R,recursive o,output> c,color? pair+ force force-with-lease?"
	sub := []program{{names: "run r", flags: "e,env=", style: stops}}
	for _, test := range []struct {
		style       style
		words, want string
	}{
		{0, "a -R b", "r= | a b"},
		{0, "-rofile a", "r= o=file | a"},
		{0, "-ro file a", "r= o=file | a"},
		{0, "--output=x --output y", "o=x o=y | "},
		{0, "--color never", "c= | never"},
		{0, "--pair k v a", "pair=v | a"},
		{0, "-- -r", " | -r"},
		{0, "- -o", "o= | -"},
		{0, "--rec", "rec= | "},
		{abbreviates, "--rec --out x", "r= o=x | "},
		{abbreviates, "--force", "force= | "},
		{oneDash, "-output x -recursive", "o=x r= | "},
		{stops, "-r a -o x", "r= | a -o x"},
		{raw, "-r a", " | -r a"},
		{0, "--other value run -e x a -r", "other= e=x | a -r"},
		{0, "a run -e", "e= | a run"},
	} {
		args := parse(&program{flags: flags, style: test.style, subs: sub}, strings.Fields(test.words))
		var found []string
		for _, f := range args.flags {
			found = append(found, f.name+"="+f.value)
		}
		if got := strings.Join(found, " ") + " | " + strings.Join(args.operands, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.words, got, test.want)
		}
	}
}

func TestAFlagCanBeSwitchedOff(t *testing.T) {
	for words, want := range map[string]bool{"--force": true, "--force=false": false, "--force --force=0": false, "--force=0 --force": true, "-n 0": true} {
		if got := parse(&program{flags: "n="}, strings.Fields(words)).has("force", "n"); got != want {
			t.Errorf("%s: got %v, want %v", words, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"git -C . push -uf origin", "kubectl --x y delete ns a --dry-run=none", "sayso -- -", "go -= --=x ---"} {
		f.Add(seed)
	}
	all := slices.Concat(allTables()...)
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Split(line, " ")
		args := parse(find(all, words[0]), words[1:])
		args.row()
		for _, operand := range args.operands {
			if !slices.Contains(words, operand) {
				t.Errorf("the operand %q is none of the words", operand)
			}
		}
		if args.dashes > len(args.operands) || len(args.loose) > len(args.operands) {
			t.Errorf("%+v points past its operands", args)
		}
		args.Matches(words, true)
	})
}
