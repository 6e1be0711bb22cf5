package command

import (
	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

// Stream is what flows through a pipe, a redirect or a substitution. The zero value is empty.
type Stream struct {
	Text word.Word
	// File is set where the stream is the whole of one file, by its resolved path.
	File string
	// Source is set where the command that printed the stream knows what kind of thing it is.
	Source *Source
	// Everyday is set for the output of a build, test or lint command.
	Everyday bool
	// Closed is the input of a command that nothing feeds.
	Closed bool
}

// Source is the command at the start of a pipe, and what it put there.
type Source struct {
	Run     *action.Action
	Content Content
	// Paths are the files to which the Content was narrowed.
	Paths []word.Word
}

// Content is a kind of output that means something to the command that is fed with it.
type Content uint8

// The kinds of content.
const (
	// CommittedFiles is an archive of files as git has them.
	CommittedFiles Content = iota + 1
	// UncommittedChanges is a patch of the work in a worktree.
	UncommittedChanges
)

// UnknownStream is the output of most programs.
var UnknownStream = Stream{Text: word.Of(action.Hole)}

// Text returns the stream of some text.
func Text(text string) Stream { return Stream{Text: word.Of(text)} }

// Holds reports whether the stream is known to be of one kind.
func (s Stream) Holds(content Content) bool { return s.Source != nil && s.Source.Content == content }

// IsEmpty reports whether appending the stream changes nothing.
func (s Stream) IsEmpty() bool { return s.Equal(Stream{}) }

// Equal reports whether both streams are the same.
func (s Stream) Equal(other Stream) bool {
	return s.Text.Equal(other.Text) && s.File == other.File && s.Source == other.Source &&
		s.Everyday == other.Everyday && s.Closed == other.Closed
}

// maxAppended is how long a stream grows piece by piece before the rest is unknown.
const maxAppended = 64 << 10

// Append returns the stream with more after it.
func (s Stream) Append(more Stream) Stream {
	s.Everyday = s.Everyday || more.Everyday
	switch {
	case s.Text.IsEmpty():
		s.Text, s.File, s.Source = more.Text, more.File, more.Source
	case more.Text.IsEmpty():
	case !more.Text.Equal(word.Unknown) && s.Text.Len() <= maxAppended, !more.Text.Taint().IsEmpty():
		s.Text, s.File = word.Concat(s.Text, more.Text), ""
	case s.Text.From(s.Text.Len() - 1).Equal(word.Unknown):
		s.File = "" // one unknown stands for any number of them
	default:
		s.Text, s.File = word.Concat(s.Text, word.Unknown), ""
	}
	return s
}

// Merge returns one stream that stands for both.
func (s Stream) Merge(other Stream) Stream {
	if s.Equal(other) {
		return s
	}
	return Stream{Text: word.Either(s.Text, other.Text), Everyday: s.Everyday || other.Everyday}
}
