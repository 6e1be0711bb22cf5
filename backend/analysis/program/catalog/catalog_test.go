package catalog

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// walk visits each entry and subcommand, with its title, as in "git stash".
func walk(table []program.Entry, outer string, visit func(title string, entry *program.Entry)) {
	for i := range table {
		title := strings.TrimSpace(outer + " " + table[i].Name())
		visit(title, &table[i])
		walk(table[i].Subs, title, visit)
	}
}

func walkAll(visit func(title string, entry *program.Entry)) {
	for _, table := range New().Tables {
		walk(table, "", visit)
	}
}

func TestNoNameStandsTwice(t *testing.T) {
	check := func(owner string, table []program.Entry) {
		seen := map[string]bool{}
		for _, entry := range table {
			for name := range strings.SplitSeq(entry.Names, " ") {
				if seen[name] || name == "" {
					t.Errorf("%s: the name %q is empty or stands twice", owner, name)
				}
				seen[name] = true
			}
		}
	}
	check("the tables", slices.Concat(New().Tables...))
	walkAll(func(title string, entry *program.Entry) { check(title, entry.Subs) })
}

func TestFlagsAreWellFormed(t *testing.T) {
	declaration := regexp.MustCompile(`^[\w.][\w-]*(,[\w.][\w-]*)*[=?<>+!]?$`)
	walkAll(func(title string, entry *program.Entry) {
		seen := map[string]bool{}
		for names := range strings.FieldsSeq(entry.Flags) {
			if !declaration.MatchString(names) {
				t.Errorf("%s: %q declares no flag", title, names)
			}
			for name := range strings.SplitSeq(strings.TrimRight(names, "=?<>+!"), ",") {
				if seen[name] {
					t.Errorf("%s: the flag %q is declared twice", title, name)
				}
				seen[name] = true
			}
		}
	})
}

func TestPatternsAreWellFormed(t *testing.T) {
	mistake := regexp.MustCompile(`\.\.\.$|\.\.\. \.\.\.|\|\||\|-|\| | \||\|$`)
	walkAll(func(title string, entry *program.Entry) {
		for _, row := range entry.Rows {
			if mistake.MatchString(string(row.When)) {
				t.Errorf("%s: the pattern %q is not valid", title, row.When)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"git -C . push -uf origin", "kubectl --x y delete ns a --dry-run=none", "sayso -- -", "go -= --=x ---"} {
		f.Add(seed)
	}
	known := New()
	f.Fuzz(func(t *testing.T, text string) {
		argv := strings.Split(text, " ")
		line := program.Parse(known.Lookup(argv[0]), word.List(argv[1:]...))
		if len(line.Chain) > 0 {
			line.Chain[len(line.Chain)-1].(*program.Entry).RowFor(line)
		}
		for _, operand := range line.Operands {
			if !slices.Contains(argv, operand.Text()) {
				t.Errorf("the operand %q is none of the words", operand)
			}
		}
		if line.Dashes > len(line.Operands) {
			t.Errorf("%+v points past its operands", line)
		}
		line.Matches(argv, true)
	})
}
