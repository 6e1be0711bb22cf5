package verb

import (
	"strings"

	"sayso/backend/text/words"
)

// maxWords bounds the work on a name of any length.
const maxWords = 24

// Words cuts a name in any style into its words, in lower case: snake_case, kebab-case, camelCase, a.b and a:b.
func Words(name string) []string {
	var all []string
	start := 0
	for i := 0; i <= len(name) && len(all) < maxWords; i++ {
		isSeparator := i == len(name) || !isLetter(name[i]) && !isDigit(name[i])
		if (isSeparator || startsWord(name, i)) && i > start {
			all, start = append(all, strings.ToLower(name[start:i])), i
		}
		if isSeparator {
			start = i + 1
		}
	}
	return all
}

// startsWord finds the capital that starts a word, also after an acronym as in DBInstance.
func startsWord(name string, i int) bool {
	if i == 0 || !isUpper(name[i]) {
		return false
	}
	return !isUpper(name[i-1]) || i+1 < len(name) && isLetter(name[i+1]) && !isUpper(name[i+1])
}

func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isUpper(c) || 'a' <= c && c <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// String says it for a person, as in "deletes a customer".
func (p Phrase) String() string {
	if !p.Known() {
		return "does something that Sayso cannot tell"
	}
	return strings.TrimSpace(thirdPerson(p.Verb) + " " + p.object())
}

// Of returns the phrase with an object that names a kind of thing, as "customers" does.
func (p Phrase) Of(kind string) Phrase {
	p.Object, p.namesKind = Words(kind), true
	return p
}

func (p Phrase) object() string {
	const (
		articles    words.Set = "a an the"
		uncountable words.Set = "data sql code content access traffic metadata all"
	)
	object := p.Object
	if len(object) > 0 && articles.Has(object[0]) {
		object = object[1:]
	}
	if len(object) == 0 {
		if p.Outward {
			return ""
		}
		return "something"
	}
	text := strings.Join(object, " ")
	one := Singular(text)
	switch {
	case uncountable.Has(object[len(object)-1]), one != text && !p.namesKind:
		return text
	case strings.ContainsAny(one[:1], "aeio"):
		return "an " + one
	default:
		return "a " + one
	}
}

// Singular undoes the regular English plurals.
func Singular(word string) string {
	hasEnding := func(endings ...string) bool {
		for _, ending := range endings {
			if len(word) > len(ending) && strings.HasSuffix(word, ending) {
				return true
			}
		}
		return false
	}
	switch {
	case hasEnding("ies"):
		return word[:len(word)-len("ies")] + "y"
	case hasEnding("sses", "nches", "tches", "shes", "xes", "uses", "iases"):
		return word[:len(word)-len("es")]
	case hasEnding("s") && !hasEnding("ss", "us", "is", "ias", "ns"), hasEnding("ons", "ens", "ins", "ans", "uns"):
		return word[:len(word)-len("s")]
	default:
		return word
	}
}

func thirdPerson(verb string) string {
	switch verb {
	case "rm", "del", "rmdir":
		return "removes"
	case "mv":
		return "moves"
	case "cp":
		return "copies"
	case "new":
		return "creates"
	case "up":
		return "brings up"
	case "down", "teardown":
		return "takes down"
	case "rollback":
		return "rolls back"
	case "rollout":
		return "rolls out"
	case "exec":
		return "runs"
	}
	last := len(verb) - 1
	switch {
	case verb[last] == 'y' && !strings.ContainsAny(verb[last-1:last], "aeou"):
		return verb[:last] + "ies"
	case strings.ContainsAny(verb[last:], "sxo"), strings.HasSuffix(verb, "sh"), strings.HasSuffix(verb, "ch"):
		return verb + "es"
	default:
		return verb + "s"
	}
}
