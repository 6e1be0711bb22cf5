package notify

import (
	"encoding/xml"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sayso/app/glance"
	"sayso/backend/inbox"
)

// screen holds the notifications that are up, by their bodies, and counts all that ever were.
type screen struct {
	up    map[string]Notification
	shown int
}

func (s *screen) Show(n Notification) (func(), error) {
	s.up[n.Body] = n
	s.shown++
	return func() { delete(s.up, n.Body) }, nil
}

func TestNotificationsFollowTheInbox(t *testing.T) {
	s := &screen{up: map[string]Notification{}}
	notifier := New(s, func(string, glance.Choice) {})
	for _, step := range []struct {
		waiting, want string
		shown         int
	}{
		{"", "", 0},
		{"a", "a", 1},
		{"a b", "a b", 2},
		{"b", "b", 2},
		{"b c d e", summary.Lines[0], 3},
		{"b c d e f g", summary.Lines[0], 3},
		{"f g", "f g", 5},
		{"", "", 5},
	} {
		var groups []inbox.Group
		for text := range strings.FieldsSeq(step.waiting) {
			groups = append(groups, inbox.Group{ID: text, Asks: []inbox.Card{{Text: text}}})
		}
		if err := notifier.Update(groups, nil); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(slices.Sorted(maps.Keys(s.up)), " "); got != step.want || s.shown != step.shown {
			t.Errorf("with %q waiting, %q is up after %d were shown; want %q after %d", step.waiting, got, s.shown, step.want, step.shown)
		}
	}
}

func TestAButtonThatSlidUnderThePointerAnswersNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &screen{up: map[string]Notification{}}
		var chosen []string
		notifier := New(s, func(key string, choice glance.Choice) { chosen = append(chosen, key+": "+choice.Label) })
		var groups []inbox.Group
		for _, text := range []string{"a", "b"} {
			groups = append(groups, inbox.Group{ID: text, Key: text, Asks: []inbox.Card{{Text: text}}})
		}
		if err := notifier.Update(groups, nil); err != nil {
			t.Fatal(err)
		}
		allow := func(text string) { s.up[text].Choose(s.up[text].Choices[0]) }
		time.Sleep(time.Second)
		allow("a")
		time.Sleep(150 * time.Millisecond)
		allow("b")
		time.Sleep(time.Second)
		allow("b")
		if want := []string{"a: Allow once", "b: Open", "b: Allow once"}; !slices.Equal(chosen, want) {
			t.Errorf("got %q, want %q", chosen, want)
		}
	})
}

func TestAToastHoldsOnlyText(t *testing.T) {
	const text = "echo $(calc) `n ]]><image/> \n\"@ &amp; ]]]>"
	escaped := escapeToast(text)
	if strings.ContainsAny(escaped, "$`@") {
		t.Errorf("PowerShell would act on %q", escaped)
	}
	var read string
	if err := xml.Unmarshal([]byte("<text><![CDATA["+escaped+"]]></text>"), &read); err != nil || read != text {
		t.Errorf("Windows would show %q (%v)", read, err)
	}
}
