package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"sayso/backend/inbox"
	"sayso/backend/policy"
)

var sentences = []string{"2 tests fail, fix them first", "1st run the tests", "4 files are wrong", "12", "1.", " 2 more", "no, use v1", "2222"}

// typeSlowly leaves time for the guard to drop before each key. A tab and a line break are keys too.
func (d *desk) typeSlowly(text string) {
	for _, code := range strings.ReplaceAll(text, "\n", "\r") {
		d.read()
		d.hit(code)
	}
}

func (d *desk) expectNoAllow(what string) {
	d.t.Helper()
	for _, answer := range d.answers {
		if answer.Decision == policy.Allow {
			d.t.Errorf("%s gave %+v", what, answer)
		}
	}
}

func TestASentenceDeniesWhateverItBeginsWith(t *testing.T) {
	for _, sentence := range sentences {
		d := newDesk(t, group("a", "a1"))
		d.typeSlowly(sentence)
		d.expect()
		d.hit(tea.KeyEnter)
		d.expect(inbox.Answer{IDs: []string{"a1"}, Decision: policy.Deny, Reason: sentence})
	}
}

func TestNoSentenceApprovesWhileCardsComeAndGo(t *testing.T) {
	a, b := []inbox.Group{group("a", "a1")}, []inbox.Group{group("b", "b1")}
	for name, change := range map[string]struct{ before, after []inbox.Group }{
		"a card appears":            {nil, b},
		"another takes its place":   {a, b},
		"its like takes its place":  {a, []inbox.Group{group("a", "a2")}},
		"the card goes without one": {a, nil},
	} {
		for _, sentence := range sentences {
			for at := range len(sentence) + 1 {
				d := newDesk(t, change.before...)
				d.typeSlowly(sentence[:at])
				d.show(change.after...)
				d.typeSlowly(sentence[at:] + "\n")
				d.expectNoAllow(name + " after " + sentence[:at])
			}
		}
	}
}

func TestADigitIsForTheAsksThatWereShown(t *testing.T) {
	d := newDesk(t, group("a", "a1"))
	d.hit('1')
	d.show(group("a", "a2"))
	d.typeSlowly("\n")
	d.expect()

	d.typeSlowly("1")
	d.show(group("a", "a2", "a3"))
	d.typeSlowly("\n")
	d.expect(allow("a2"))
}

func TestWhatIsLeftOfASentenceIsNoChoice(t *testing.T) {
	d := newDesk(t, group("a", "a1"))
	d.hit('2', ' ', 't', tea.KeyBackspace, tea.KeyBackspace, tea.KeyEnter)
	d.expect()
}

func TestAMenuTakesNeitherWordsNorASecondEnter(t *testing.T) {
	d := newDesk(t, group("a", "a1"))
	d.typeSlowly("\tfix the tests\n")
	d.expect(inbox.Answer{IDs: []string{"a1"}, Decision: policy.Deny, Reason: "fix the tests"})

	d = newDesk(t, group("a", "a1"))
	d.hit('4', tea.KeyEnter, tea.KeyEnter, tea.KeyEnter)
	d.expect()
}

func TestACardThatDoesNotFitTakesNoAnswer(t *testing.T) {
	d := newDesk(t, group("a", "a1"))
	d.Update(tea.WindowSizeMsg{Width: 80, Height: 8})
	d.typeSlowly("\t\n1\n")
	d.expect()
	d.Update(tea.WindowSizeMsg{Width: 80, Height: 12})
	d.hit(tea.KeyEscape)
	d.typeSlowly("1\n")
	d.expect()
	d.hit(tea.KeyPgDown, tea.KeyEnter)
	d.expect(allow("a1"))
}

func TestAnOutcomeNeverStandsUnderAnotherCard(t *testing.T) {
	d := newDesk(t, group("a", "a1"), group("b", "b1"))
	says := func(want bool) {
		t.Helper()
		if strings.Contains(d.screen(), "Allowed 1 ask") != want {
			t.Fatal(d.screen())
		}
	}
	d.typeSlowly("1\n")
	d.show(group("b", "b1"))
	says(false)
	d.typeSlowly("1\n")
	d.show()
	says(true)
	d.show(group("c", "c1"))
	says(false)
	d.show()
	says(false)
}
