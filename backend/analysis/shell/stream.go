package shell

import (
	"strings"

	"sayso/backend/action"
)

// Stream is what flows through a pipe, a redirect or a substitution.
type Stream struct {
	// Text has a Hole for what is not known.
	Text string
	// File is set where the stream is the whole of one file, by its resolved path.
	File string
	// Everyday is set for the output of a build, test or lint command.
	Everyday bool
	// Closed is the input of a command that nothing feeds.
	Closed bool
	// Credential is the command that printed the stream, where that is a credential.
	Credential *action.Action
}

// UnknownStream is the output of most programs.
var UnknownStream = Stream{Text: action.Hole}

// maxAppended is how long a stream grows piece by piece before the rest is unknown.
const maxAppended = 64 << 10

func (s Stream) append(more Stream) Stream {
	switch {
	case s.Text == "":
		s.Text, s.File, s.Credential = more.Text, more.File, more.Credential
	case more.Text == action.Hole && strings.HasSuffix(s.Text, action.Hole), more.Text != "" && len(s.Text) > maxAppended:
		if s.File = ""; !strings.HasSuffix(s.Text, action.Hole) {
			s.Text += action.Hole
		}
	case more.Text != "":
		s.Text, s.File = s.Text+more.Text, ""
	}
	s.Everyday = s.Everyday || more.Everyday
	return s
}
