package inbox

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"sayso/backend/action"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/fsys"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

const (
	// maxText bounds a card's text and its detail, and maxDiff its diff.
	maxText = 1 << 20
	maxDiff = 256 << 10
	// maxCompared bounds the texts of which a diff is made.
	maxCompared = 1 << 20
	// maxLine bounds a line that only describes the call.
	maxLine = 1000
)

func newCard(ask *ipc.Ask) Card {
	call, landings := &ask.Call, ask.Landings()
	card := Card{
		ID: ask.ID, Agent: display.Line(call.Agent), Session: display.Line(call.Session), Profile: display.Line(ask.Env.Launch.Profile),
		Repository: display.Line(landings[0]), Branch: display.Line(ask.Branch), Dir: display.Line(call.Dir), Tool: display.Line(call.Tool),
		Reason: line(ask.Reason), Consequences: lines(ask.Consequences), Notes: []string{}, Since: ask.Since,
	}
	if ask.Origin.Worktree != landings[0] {
		card.Worktree = line(ask.Origin.Worktree)
	}
	card.Place, card.Subagent, card.Pane = placeOf(card), line(ask.Origin.Subagent), ask.Origin.Pane.Checked()
	if len(landings) > 1 || landings[0] != ask.Repository {
		card.Notes = append(card.Notes, line("The agent works in "+ask.Repository+", and this call acts in "+strings.Join(landings, " and in ")+"."))
	}
	if ask.Changed {
		card.Notes = append(card.Notes, "What is at stake changed after this call was allowed, so it asks again.")
	}
	var spans []action.Span
	for _, need := range ask.Needs {
		spans = append(spans, need.Span)
		card.Needs = append(card.Needs, Need{need.Kind, line(need.What), line(need.Reason), lines(need.Rules), need.PersonOnly})
	}
	card.Segments = Segments(card.bound(call.Text(), maxText), spans)
	var text, detail, diff strings.Builder
	for _, segment := range card.Segments {
		text.WriteString(segment.Text)
	}
	for i := range call.Requests {
		detail.WriteString(call.Requests[i].Detail)
		if diff.Len() <= maxDiff {
			diff.WriteString(card.diffOf(&call.Requests[i], call.Dir))
		}
	}
	card.Text, card.Detail, card.Diff = text.String(), display.Text(card.bound(detail.String(), maxText)), ShowDiff(card.bound(diff.String(), maxDiff))
	return card
}

// bound cuts a text that is too long to show, and says so.
func (c *Card) bound(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	c.Cut = true
	return text[:limit] + "\n‹the rest is too long to show›"
}

// Segments splits a call's text where the spans that ask begin and end, and
// makes it safe to show. With no span at all, the whole of it asks.
func Segments(text string, spans []action.Span) []Segment {
	asks := make([]bool, len(text))
	for _, span := range spans {
		for i := max(span.Start, 0); i < min(span.End, len(text)); i++ {
			asks[i] = true
		}
	}
	if !slices.Contains(asks, true) {
		return []Segment{{display.Text(text), true}}
	}
	var parts []Segment
	for start, end := 0, 1; end <= len(text); end++ {
		if end == len(text) || asks[end] != asks[start] {
			parts, start = append(parts, Segment{display.Text(text[start:end]), asks[start]}), end
		}
	}
	return parts
}

// diffOf shows what a request changes. A write is compared with the file as it is.
func (c *Card) diffOf(request *action.Request, dir string) string {
	before, after, remark := request.Old, request.New, ""
	switch request.Op {
	case action.OpEdit:
	case action.OpWrite:
		path := request.Target
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		content, err := fsys.ReadFile(path, maxCompared)
		if before = string(content); err != nil && !errors.Is(err, fs.ErrNotExist) {
			remark = fmt.Sprintf("‹the present content is not shown: %s›\n", display.Line(err.Error()))
		}
	default:
		return ""
	}
	name := display.Line(request.Target)
	diff := remark + udiff.Unified(name, name, compared(before), compared(after))
	if max(len(before), len(after)) > maxCompared {
		c.Cut, diff = true, diff+"‹the rest is too long to compare›\n"
	}
	return diff
}

// compared ends a text with a line break, since an edit's texts are parts of a file and seldom have one.
func compared(text string) string {
	if text = text[:min(len(text), maxCompared)]; text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// ShowDiff makes a unified diff safe to show. It goes line by line, since display.Text would fold the blank lines of the context.
func ShowDiff(diff string) string {
	var shown strings.Builder
	for text := range strings.Lines(diff) {
		shown.WriteString(display.Text(text))
	}
	return shown.String()
}

func lines(texts []string) []string {
	shown := make([]string, len(texts))
	for i, text := range texts {
		shown[i] = line(text)
	}
	return shown
}

// line makes a text that only describes the call short, and safe to show.
func line(text string) string { return display.Line(display.Cut(text, maxLine)) }

func maskedLine(text string) string { return line(mask.Command(text)) }
