package tui

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// desk is a model with a clock that moves only when told, and a record of its answers.
type desk struct {
	*model
	t       testing.TB
	clock   time.Time
	answers []inbox.Answer
}

func newDesk(t testing.TB, groups ...inbox.Group) *desk {
	d := &desk{t: t, clock: time.Unix(1e9, 0)}
	home := t.TempDir()
	d.model = newModel(manage.Manager{Home: store.Home(home), Dir: home}, func(answer inbox.Answer) (inbox.Result, error) {
		d.answers = append(d.answers, answer)
		return inbox.Result{Answered: answer.IDs}, nil
	}, func() time.Time { return d.clock })
	d.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	d.show(groups...)
	d.read()
	return d
}

func (d *desk) show(groups ...inbox.Group) { d.Update(inbox.Snapshot{Connected: true, Groups: groups}) }
func (d *desk) read()                      { d.clock = d.clock.Add(settleTime) }
func (d *desk) screen() string             { return ansi.Strip(d.View().Content) }

func (d *desk) hit(codes ...rune) {
	for _, code := range codes {
		key := tea.KeyPressMsg{Code: code}
		if code >= ' ' && code <= '~' {
			key.Text = string(code)
		}
		if _, cmd := d.Update(key); cmd != nil {
			d.Update(cmd())
		}
	}
}

func (d *desk) expect(want ...inbox.Answer) {
	d.t.Helper()
	if !reflect.DeepEqual(d.answers, want) {
		d.t.Fatalf("the answers are %+v, want %+v\n%s", d.answers, want, d.screen())
	}
}

func group(key string, ids ...string) inbox.Group {
	g := inbox.Group{Key: key, Title: key, Repository: "/src/app", Place: "app", Offer: policy.Offer{
		Scopes:    []policy.Scope{{Name: policy.ScopeExact, Label: "exactly this call"}, {Name: policy.ScopeCommand, Label: key + " …"}},
		Start:     policy.ScopeCommand,
		Lifetimes: []policy.Lifetime{policy.Once, policy.Session, policy.Timed, policy.Forever}, CanSaveDeny: true,
	}}
	for _, id := range ids {
		g.Asks = append(g.Asks, inbox.Card{ID: id, Agent: "claude", Place: "app", Text: id, Segments: []inbox.Segment{{Text: id, Asks: true}}})
	}
	return g
}

func allow(ids ...string) inbox.Answer { return inbox.Answer{IDs: ids, Decision: policy.Allow} }

func TestDigitsAnswerTheGroup(t *testing.T) {
	for key, want := range map[rune]inbox.Answer{
		'1': allow("a1", "a2"),
		'2': {IDs: []string{"a1", "a2"}, Decision: policy.Allow, Lifetime: policy.Forever, Scope: policy.ScopeCommand},
		'3': {IDs: []string{"a1", "a2"}, Decision: policy.Deny},
	} {
		d := newDesk(t, group("a", "a1", "a2"), group("b", "b1"))
		d.hit(key)
		d.expect()
		d.hit(tea.KeyEnter)
		d.expect(want)
	}
}

func TestACardThatTakesAnothersPlaceTakesNoKey(t *testing.T) {
	d := newDesk(t, group("a", "a1"), group("b", "b1"))
	d.show(group("b", "b1"))
	for range 10 {
		d.hit('1', tea.KeyEnter)
		d.clock = d.clock.Add(settleTime / 2)
	}
	d.expect()
	d.read()
	d.hit('1', tea.KeyEnter)
	d.expect(allow("b1"))
}

func TestTheSelectionStaysOnItsCard(t *testing.T) {
	d := newDesk(t, group("a", "a1"), group("b", "b1"))
	d.hit(tea.KeyDown)
	d.show(group("b", "b1"), group("c", "c1"))
	d.hit('1', tea.KeyEnter)
	d.expect(allow("b1"))
}

func TestAnAskThatHasJustJoinedStaysOpen(t *testing.T) {
	d := newDesk(t, group("a", "a1"))
	d.show(group("a", "a1", "a2"))
	d.hit('1', tea.KeyEnter)
	d.expect(allow("a1"))
}

func TestWordsGoOnlyToTheAskTheyWereFor(t *testing.T) {
	d := newDesk(t, group("a", "a1"), group("b", "b1"))
	d.hit([]rune("use v")...)
	d.show(group("b", "b1"))
	d.read()
	d.hit('1', tea.KeyEnter)
	d.expect()
	d.read()
	d.hit([]rune("not 2")...)
	d.hit(tea.KeyEnter)
	d.expect(inbox.Answer{IDs: []string{"b1"}, Decision: policy.Deny, Reason: "not 2"})
}

func TestAPastedDigitIsNoChoice(t *testing.T) {
	d := newDesk(t, group("a", "a1"))
	d.Update(tea.PasteMsg{Content: "1"})
	d.hit(tea.KeyEnter)
	d.expect()
}

func TestForbiddenChoicesAreAbsentWithTheReason(t *testing.T) {
	g := group("a", "a1")
	g.Offer.Lifetimes, g.Offer.MaxMinutes = []policy.Lifetime{policy.Once, policy.Timed}, 30
	g.Offer.Withheld = []string{"An approval of this lasts at most 30 minutes."}
	d := newDesk(t, g)
	d.hit('2', tea.KeyEnter, '4', tea.KeyEnter)
	d.expect()
	if screen := d.screen(); strings.Contains(screen, "revoked") || strings.Contains(screen, "1h") || !strings.Contains(screen, "at most 30 minutes") {
		t.Fatal(screen)
	}
	d.hit(tea.KeyDown, tea.KeyLeft, ' ', tea.KeyEnter)
	d.expect(inbox.Answer{IDs: []string{"a1"}, Decision: policy.Allow, Lifetime: policy.Timed, Seconds: 1800, Scope: policy.ScopeExact, Everywhere: true})
}

func TestAMenuClosesWithItsCard(t *testing.T) {
	d := newDesk(t, group("a", "a1"), group("b", "b1"))
	d.hit('4', tea.KeyEnter)
	d.show(group("b", "b1"))
	d.read()
	d.hit(tea.KeyEnter)
	d.expect()
}

func TestTheModeChangesOnlyOnEnter(t *testing.T) {
	d := newDesk(t)
	for range 3 {
		d.Update(tea.KeyPressMsg{Code: tea.KeyTab, Mod: tea.ModShift})
		if mode := d.manager.Mode(); mode != policy.ModeRules {
			t.Fatalf("the mode is already %s", mode)
		}
	}
	d.hit(tea.KeyEnter)
	if screen := d.screen(); !strings.Contains(screen, "mode: off") {
		t.Fatal(screen)
	}
}

func TestEveryPartOfALongCallCanBeSeen(t *testing.T) {
	g := group("a", "a1")
	g.Asks[0].Segments = []inbox.Segment{{Text: strings.Repeat("word ", 500) + strings.Repeat("界", 300) + strings.Repeat("\nx", 50)}, {Text: "\nthe-end", Asks: true}}
	for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 40, Height: 18}, {Width: 200, Height: 60}} {
		d := newDesk(t, g)
		d.Update(size)
		if screen := d.screen(); !strings.Contains(screen, "below") {
			t.Fatalf("nothing says that there is more:\n%s", screen)
		}
		for range 100 {
			lines := strings.Split(d.screen(), "\n")
			for _, line := range lines {
				if ansi.StringWidth(line) > size.Width || len(lines) > size.Height {
					t.Fatalf("the screen outgrows %+v:\n%s", size, d.screen())
				}
			}
			d.hit(tea.KeyPgDown)
		}
		if screen := d.screen(); !strings.Contains(screen, "the-end") {
			t.Fatal(screen)
		}
	}
}

func BenchmarkKeypressWith500Asks(b *testing.B) {
	var groups []inbox.Group
	for i := range 500 {
		groups = append(groups, group(fmt.Sprint("group ", i), fmt.Sprint("ask ", i)))
	}
	d := newDesk(b, groups...)
	for b.Loop() {
		d.hit(tea.KeyDown)
		d.View()
	}
}
