package program

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// walk visits each entry and subcommand, with the chain that leads to it.
func walk(table []program, chain []*program, visit func(chain []*program)) {
	for i := range table {
		inner := append(slices.Clip(chain), &table[i])
		visit(inner)
		walk(table[i].subs, inner, visit)
	}
}

func title(chain []*program) string {
	var names []string
	for _, entry := range chain {
		names = append(names, entry.name())
	}
	return strings.Join(names, " ")
}

func TestNoNameStandsTwice(t *testing.T) {
	check := func(owner string, table []program) {
		seen := map[string]bool{}
		for _, entry := range table {
			for name := range strings.SplitSeq(entry.names, " ") {
				if seen[name] || name == "" {
					t.Errorf("%s: the name %q is empty or stands twice", owner, name)
				}
				seen[name] = true
			}
		}
	}
	all := slices.Concat(allTables()...)
	check("the tables", all)
	walk(all, nil, func(chain []*program) { check(title(chain), chain[len(chain)-1].subs) })
}

func TestFlagsAreWellFormed(t *testing.T) {
	declaration := regexp.MustCompile(`^[\w.][\w-]*(,[\w.][\w-]*)*[=?<>+]?$`)
	walk(append(slices.Concat(allTables()...), tarFlags, fdFlags), nil, func(chain []*program) {
		seen := map[string]bool{}
		for names := range strings.FieldsSeq(chain[len(chain)-1].flags) {
			if !declaration.MatchString(names) {
				t.Errorf("%s: %q declares no flag", title(chain), names)
			}
			for name := range strings.SplitSeq(strings.TrimRight(names, "=?<>+"), ",") {
				if seen[name] {
					t.Errorf("%s: the flag %q is declared twice", title(chain), name)
				}
				seen[name] = true
			}
		}
	})
}

// spell returns a command line that a row's pattern describes.
func spell(args *arguments, when string) []string {
	var operands, flags []string
	for token := range strings.FieldsSeq(when) {
		first, _, _ := strings.Cut(strings.ReplaceAll(token, "*", "x"), "|")
		name := strings.TrimLeft(first, "-")
		switch {
		case token[0] == '!' || token == "..." || token == "$":
		case token[0] != '-':
			operands = append(operands, first)
		case args.declaration(name).takes != 0:
			flags = append(flags, "--"+name+"=x")
		default:
			flags = append(flags, "--"+name)
		}
	}
	return append(operands, flags...)
}

func TestEveryRowCanBeReached(t *testing.T) {
	walk(append(slices.Concat(allTables()...), commonVerbs), nil, func(chain []*program) {
		entry := chain[len(chain)-1]
		for i := range entry.rows {
			when := entry.rows[i].when
			if strings.HasSuffix(when, "...") || strings.Contains(when, "... ...") || strings.Contains(when, "||") || strings.Contains(when, "|-") {
				t.Fatalf("%s: the pattern %q is not valid", title(chain), when)
			}
			words := append(strings.Fields(title(chain[1:])), spell(&arguments{chain: chain}, when)...)
			if parse(chain[0], words).firstFit() != &entry.rows[i] {
				t.Errorf("%s: %q does not reach the row %q", chain[0].name(), words, when)
			}
		}
	})
}
