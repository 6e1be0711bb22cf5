package glance

import (
	"slices"
	"strings"
	"testing"

	"sayso/backend/inbox"
	"sayso/backend/policy"
)

func groupOf(cards ...inbox.Card) *inbox.Group {
	offer := policy.Offer{Lifetimes: []policy.Lifetime{policy.Once, policy.Session}}
	return &inbox.Group{ID: "seen", Repository: "/src/shop", Place: "shop", Offer: offer, Asks: cards}
}

func labels(g Glance) string {
	var texts []string
	for _, choice := range g.Choices {
		texts = append(texts, choice.Label)
	}
	return strings.Join(texts, ", ")
}

func TestOnlyWhatShowsWholeCanBeAllowed(t *testing.T) {
	const whole, cut = "Allow once, Allow for the session, Deny", "Open, Deny"
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	for name, test := range map[string]struct {
		cards []inbox.Card
		want  string
	}{
		"a short call":             {[]inbox.Card{{Text: "git push", Consequences: []string{"pushes 3 commits"}}}, whole},
		"the same call many times": {slices.Repeat([]inbox.Card{{Text: "make"}}, 50), whole},
		"a line at the limit":      {[]inbox.Card{{Text: strings.Repeat("é", maxWidth)}}, whole},
		"a long line":              {[]inbox.Card{{Text: strings.Repeat("é", maxWidth+1)}}, cut},
		"many lines":               {[]inbox.Card{{Text: "a\nb\nc\nd\nrm -r x"}}, cut},
		"much text":                {[]inbox.Card{{Text: strings.Repeat(strings.Repeat("x", 90)+"\n", 3)}}, cut},
		"many calls":               {[]inbox.Card{{Text: "a"}, {Text: "b"}, {Text: "c"}, {Text: "d"}, {Text: "e"}, {Text: "f"}}, cut},
		"a long diff":              {[]inbox.Card{{Text: "a.go", Diff: strings.Repeat("+x\n", 9)}}, cut},
		"a here-document":          {[]inbox.Card{{Text: "cat >.env <<E\nhunter2\nE"}}, cut},
		"a token":                  {[]inbox.Card{{Text: "deploy " + token}}, cut},
	} {
		g := Of(groupOf(test.cards...))
		if got := labels(g); got != test.want {
			t.Errorf("%s offers %q, want %q", name, got, test.want)
		}
		if text := strings.Join(g.Lines, "\n"); len(g.Lines) > maxLines || strings.Contains(text, token) {
			t.Errorf("%s shows %q", name, text)
		}
	}
}

func TestAChoiceAnswersTheGroupAsItWasShown(t *testing.T) {
	group := groupOf(inbox.Card{Agent: "claude", Text: "a"}, inbox.Card{Agent: "codex", Text: "b"})
	group.Offer.Lifetimes = []policy.Lifetime{policy.Once}
	g := Of(group)
	if want := "Claude Code and others in shop (2 calls)"; g.Who != want {
		t.Errorf("who is %q, want %q", g.Who, want)
	}
	if labels(g) != "Allow once, Deny" || !slices.Equal(g.Choices[0].Answer.IDs, []string{"seen"}) {
		t.Errorf("choices are %s, for %v", labels(g), g.Choices[0].Answer.IDs)
	}
}

func TestPushesOfDifferentCommitsAreToldApart(t *testing.T) {
	push := func(subject string) inbox.Card {
		return inbox.Card{Text: "git push", Details: inbox.Details{Task: "Mend the cart", Pushed: []inbox.Commit{{ID: "1234567", Subject: subject}}}}
	}
	if got := Of(groupOf(push("Cart"), push("Tax"))).Lines; !slices.Contains(got, "1234567 Cart") || !slices.Contains(got, "1234567 Tax") {
		t.Errorf("two pushes read %q", got)
	}
	if got := Of(groupOf(push("Cart"))).Lines; !slices.Equal(got, []string{"git push", "1234567 Cart", "Task: Mend the cart"}) {
		t.Errorf("one push reads %q", got)
	}
	full := push("Cart")
	full.Text = "a\nb\nc\ngit push"
	if got := Of(groupOf(full)); len(got.Lines) != maxLines || !strings.HasPrefix(labels(got), "Allow") {
		t.Errorf("what only tells calls apart crowded one out: %+v", got)
	}
}
