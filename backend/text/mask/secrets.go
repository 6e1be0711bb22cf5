package mask

import (
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
)

// Secrets are the values that a call gives away. Expansion takes a value away from
// the name that announced it, and may quote, cut, split or recase it on the way.
// So a value is known again by any piece of its letters and digits.
type Secrets struct {
	pieces map[string]bool
	// sizes has bit n set where a piece has n bytes.
	sizes uint32
}

const (
	// A value is known by valuePiece bytes. A document is mostly prose, so more of it must recur.
	valuePiece    = 8
	documentPiece = 24
	// A piece below shortestInWord counts only as a whole word.
	shortestInWord = 6
	// maxFollowed is how much of one value is followed. No derived text keeps as much.
	maxFollowed = 16 << 10
)

// InCall finds the secrets in a call, and in the scripts that its actions run.
func InCall(call *action.Call, actions []*action.Action) *Secrets {
	s := &Secrets{}
	text := call.Text()
	found := findInCommand(text)
	s.addFrom(text, found)
	for _, a := range actions {
		for _, script := range a.Scripts {
			s.addFrom(script.Text, findInCommand(script.Text))
		}
	}
	// What the call spells out in plain sight gains nothing from a mask, and may be the very thing that it does.
	if len(s.pieces) > 0 {
		s.match(found.hide(text), func(piece string, _ span) { delete(s.pieces, piece) })
	}
	return s
}

func (s *Secrets) addFrom(code string, f *finder) {
	for _, found := range f.spans {
		switch value := code[found.start:min(found.end, found.start+maxFollowed)]; found.kind {
		case secretValue:
			s.add(value, valuePiece)
		case quotedDocument:
			s.add(value, documentPiece)
		case document:
		}
	}
}

func (s *Secrets) add(value string, size int) {
	letters, _ := fold(value)
	// A counter such as PASS=0 and a switch such as TOKEN=false are no secrets.
	if len(letters) < 4 && strings.Trim(letters, "0123456789") == "" || isAmong(letters, "true false none null") {
		return
	}
	if s.pieces == nil {
		s.pieces = map[string]bool{}
	}
	size = min(size, len(letters))
	s.sizes |= 1 << size
	for i := 0; i+size <= len(letters); i++ {
		s.pieces[letters[i:i+size]] = true
	}
}

// Text masks a text that is derived from the call: the call's secrets, and whatever else looks like one.
func (s *Secrets) Text(text string) string {
	var spans []span
	s.match(text, func(_ string, at span) { spans = append(spans, at) })
	return Text(replace(text, spans))
}

// In reports whether a derived text holds a secret.
func (s *Secrets) In(text string) bool { return s.Text(text) != text }

// match reports each piece that text holds, with the whole words that it touches.
func (s *Secrets) match(text string, found func(piece string, at span)) {
	if len(s.pieces) == 0 {
		return
	}
	letters, places := fold(text)
	for size := 1; size <= documentPiece; size++ {
		for i := 0; s.sizes&(1<<size) != 0 && i+size <= len(letters); i++ {
			if !s.pieces[letters[i:i+size]] {
				continue
			}
			first, last := places[i], places[i+size-1]
			if size >= shortestInWord || first.at == first.wordStart && last.at+1 == last.wordEnd {
				found(letters[i:i+size], span{start: first.wordStart, end: last.wordEnd})
			}
		}
	}
}

// place is where a letter lies in its text, and where the run of letters around it does.
type place struct{ at, wordStart, wordEnd int }

// fold returns the letters and digits of a text, in lower case.
func fold(text string) (string, []place) {
	var letters []byte
	var places []place
	s := scanner{text: text}
	for start := 0; start < len(text); {
		end := s.skip(start, func(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' || c >= utf8.RuneSelf })
		for at := start; at < end; at++ {
			letters, places = append(letters, text[at]|0x20), append(places, place{at, start, end})
		}
		start = end + 1
	}
	return string(letters), places
}
