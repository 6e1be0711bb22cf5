package word

import (
	"slices"

	"sayso/backend/action"
)

// Part is one piece of a word: a Literal, or one of the kinds of text that is not known.
type Part interface{ isPart() }

// Literal is text that is known.
type Literal string

// Opaque is text of which nothing is known, such as the output of most programs.
type Opaque struct{}

// Variable is the value of a variable that the call inherits.
type Variable struct {
	Name string
	// Default is what the call uses where the variable is not set, as in ${PORT:-8080}.
	Default string
}

// Secret is a value that may be used, but not shown.
type Secret struct {
	// Variable is the name of the variable that holds it, if one does.
	Variable string
	// File is the resolved file that it comes from. Showing the secret counts as reading that file.
	File string
	// About says what it is, where no File and Variable do, as in "$GITHUB_TOKEN".
	About string
	// Issuer is the command that printed it, as in "gh auth token".
	Issuer string
	// IsContent is set for a file's lines, as opposed to a value that was cut out of them.
	IsContent bool
	// Lines is set where the text is known: it is what the filters so far have left of it.
	// Values are the parts of the text that must not show, one to a line.
	Lines, Values string
}

// Settings is a dump of the environment or of a service's settings. It is no
// secret for certain, but a search may find one in it.
type Settings struct{}

// Listing is any of a set of files whose names are not known, but whose roots are.
type Listing struct {
	// Roots are absolute paths.
	Roots []Word
	// Tree picks among what lies in the roots. Without one, the roots themselves are listed.
	Tree *action.Tree
	// FoldersOnly is set where no plain file is listed.
	FoldersOnly bool
}

// Processes is the ids of the processes that were looked up by name.
type Processes struct {
	// Pattern is a regular expression, unless Exact is set. It is empty for all processes.
	Pattern string
	Exact   bool
}

func (Literal) isPart()   {}
func (Opaque) isPart()    {}
func (Variable) isPart()  {}
func (Secret) isPart()    {}
func (Settings) isPart()  {}
func (*Listing) isPart()  {}
func (Processes) isPart() {}

// Find returns the unknown parts of one kind that a word holds.
func Find[T Part](w Word) []T {
	var found []T
	for _, part := range w.unknowns {
		if typed, isKind := part.(T); isKind {
			found = append(found, typed)
		}
	}
	return found
}

// Has reports whether a word holds an unknown part of one kind.
func Has[T Part](w Word) bool { return len(Find[T](w)) > 0 }

// CutListing returns the listing that a word starts with, or nil, and the rest of the word.
func (w Word) CutListing() (listing *Listing, rest Word) {
	if w.StartsUnknown() {
		if listing, isListing := w.unknown(0).(*Listing); isListing {
			return listing, w.From(len(action.Hole))
		}
	}
	return nil, w
}

// IsListed reports whether the word starts with a listing.
func (w Word) IsListed() bool {
	listing, _ := w.CutListing()
	return listing != nil
}

// Taint returns the word's secrets and settings, and nothing else. It is empty where it has none.
func (w Word) Taint() Word {
	var parts []Part
	for _, part := range w.unknowns {
		switch part.(type) {
		case Secret, Settings:
			if !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
	}
	return From(parts...)
}

// HarmlessExcerpt is how many characters of a secret only tell which one it is.
const HarmlessExcerpt = 20
