package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
)

// Listing is a set of files whose names are not known, but whose roots are.
type Listing struct {
	// Roots are absolute paths.
	Roots []string
	// Tree picks among what lies in the roots. Without one, the roots themselves are listed.
	Tree *action.Tree
	// FoldersOnly is set where no plain file is listed.
	FoldersOnly bool
}

// Secret is a value that is not known, but for where it comes from. The zero value is the whole environment.
type Secret struct {
	// Variable says which it is, as in "$TOKEN", or File the resolved file that set it.
	Variable, File string
}

// HarmlessExcerpt is how many characters of a secret only tell which one it is.
const HarmlessExcerpt = 20

// Process is the processes that were looked up by name.
type Process struct {
	Pattern string
	Exact   bool
}

// A word that stands for a listing, a secret or a process is a Hole and then one rune of a
// private plane. To all who do not look the rune up it is simply unknown.
const firstMark = 0xF0000

func (sh *Shell) mark(origin any) string {
	if firstMark+len(sh.origins) > utf8.MaxRune {
		return action.Hole
	}
	sh.origins = append(sh.origins, origin)
	return action.Hole + string(rune(firstMark+len(sh.origins)-1))
}

// origin returns what the text after a Hole stands for, and the rest of that text.
func (sh *Shell) origin(afterHole string) (origin any, rest string) {
	mark, size := utf8.DecodeRuneInString(afterHole)
	if index := int(mark) - firstMark; index >= 0 && index < len(sh.origins) {
		return sh.origins[index], afterHole[size:]
	}
	return nil, afterHole
}

// List returns the word that stands for any file of a listing.
func (sh *Shell) List(listing Listing) string { return sh.mark(listing) }

// Listed returns the listing that a word starts with, and the rest of the word.
func (sh *Shell) Listed(word string) (listing Listing, rest string, found bool) {
	if after, unknown := strings.CutPrefix(word, action.Hole); unknown {
		origin, rest := sh.origin(after)
		listing, found = origin.(Listing)
		return listing, rest, found
	}
	return Listing{}, "", false
}

// Unstarted returns the state after a wrapper that failed to start its child. What
// it printed is unknown, unless the child prints a listing, which also stands for no files.
func (sh *Shell) Unstarted(before *State, child Outcome) *State {
	for _, end := range child.OK {
		if _, _, listed := sh.Listed(end.output.Text); listed {
			return before.with(func(s *State) { s.output = end.output })
		}
	}
	return before.Print(UnknownStream)
}

// Conceal returns the word that stands for a secret.
func (sh *Shell) Conceal(secret Secret) string { return sh.mark(secret) }

// Secrets returns the secrets that text holds.
func (sh *Shell) Secrets(text string) []Secret { return originsIn[Secret](sh, text) }

// SecretsOf returns unknown text that holds the same secrets as text, or "".
func (sh *Shell) SecretsOf(text string) string {
	var marks strings.Builder
	for _, secret := range sh.Secrets(text) {
		marks.WriteString(sh.Conceal(secret))
	}
	return marks.String()
}

// Identify returns the word that stands for the ids of some processes.
func (sh *Shell) Identify(process Process) string { return sh.mark(process) }

// Processes returns the processes whose ids text holds.
func (sh *Shell) Processes(text string) []Process { return originsIn[Process](sh, text) }

func originsIn[T any](sh *Shell, text string) []T {
	if len(sh.origins) == 0 {
		return nil
	}
	var found []T
	_, marked, _ := strings.Cut(text, action.Hole)
	for part := range strings.SplitSeq(marked, action.Hole) {
		origin, _ := sh.origin(part)
		if typed, is := origin.(T); is {
			found = append(found, typed)
		}
	}
	return found
}

// NamesSecret reports whether a variable of this name is meant for a credential.
func NamesSecret(name string) bool {
	last := name[strings.LastIndexByte(name, '_')+1:]
	switch last {
	case "TOKEN", "SECRET", "PASSWORD", "PGPASSWORD", "PASSWD", "PASSPHRASE", "APIKEY", "PAT":
		return true
	case "PASS", "PWD":
		return last != name
	case "BASE":
		return name == "SECRET_KEY_BASE"
	case "KEY":
		return slices.ContainsFunc([]string{"API", "SECRET", "PRIVATE", "SERVICE", "MASTER", "ADMIN", "ENCRYPTION", "SIGNING"}, func(kind string) bool {
			return strings.Contains(name, kind)
		})
	default:
		return false
	}
}

// Unmarked leaves a plain Hole for each such word in a longer one.
func Unmarked(word string) string {
	if action.Known(word) {
		return word
	}
	parts := strings.Split(word, action.Hole)
	for i, part := range parts[1:] {
		if mark, size := utf8.DecodeRuneInString(part); mark >= firstMark {
			parts[i+1] = part[size:]
		}
	}
	return strings.Join(parts, action.Hole)
}
