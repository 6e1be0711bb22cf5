package inline

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
)

// A choice is a table of the values that some variables take in turn: a row for
// each round of a loop or each call of a function, and a column for each variable.
// In text a variable stands as a mark. The marks are filled in last, once every
// call of a function has been seen, and all marks of one choice from the same row.
type choice [][]value

// A mark is choiceMark, and then one rune each for the choice and the column.
const (
	choiceMark = "\x01"
	// homeMark stands before a mark whose ~ is to be expanded.
	homeMark   = "\x02"
	firstRune  = 0x100
	maxChoices = 0xD000
)

// choose adds a choice, and returns the values that stand for its columns.
func (e *evaluator) choose(rows choice, columns int) []value {
	if len(e.choices) == maxChoices || columns > maxChoices {
		e.limit = "the limit of 53,248 loops and functions"
		return nil
	}
	stands := make([]value, columns)
	for column := range stands {
		stands[column].text = choiceMark + string([]rune{rune(firstRune + len(e.choices)), rune(firstRune + column)})
	}
	e.choices = append(e.choices, rows)
	return stands
}

// anyOf returns a value that stands for each item of a collection.
func (e *evaluator) anyOf(collection value) value {
	switch {
	case len(collection.items) == 0 || !e.spend(len(collection.items)/bytesPerStep):
		return value{text: action.Hole, name: collection.name, client: collection.client, taint: collection.taint}
	case len(collection.items) == 1:
		return collection.items[0]
	}
	rows := make(choice, len(collection.items))
	for i := range rows {
		rows[i] = collection.items[i : i+1]
	}
	return itemAt(list(e.choose(rows, 1)...), 0, false)
}

// mark is one mark in text.
type mark struct {
	choice, column int
	before, after  string
}

func firstMark(text string) (m mark, found bool) {
	m.before, m.after, found = strings.Cut(text, choiceMark)
	for _, field := range []*int{&m.choice, &m.column} {
		char, size := utf8.DecodeRuneInString(m.after)
		*field, m.after = int(char)-firstRune, m.after[size:]
	}
	return m, found
}

// rowsOf returns the rows of a choice. One with none, as of a function that is never called, has a row of unknowns.
func (e *evaluator) rowsOf(index int) choice {
	if index < 0 || index >= len(e.choices) || len(e.choices[index]) == 0 {
		return choice{nil}
	}
	return e.choices[index]
}

func (m mark) in(row []value) value {
	if m.column < 0 || m.column >= len(row) || row[m.column].isMissing() {
		return unknown
	}
	return row[m.column]
}

// optionsOf returns the values so far of text that is one mark, or nil.
func (e *evaluator) optionsOf(text string) (options []value) {
	if m, found := firstMark(text); found && m.before+m.after == "" && e.spend(len(e.rowsOf(m.choice))) {
		for _, row := range e.rowsOf(m.choice) {
			options = append(options, m.in(row))
		}
	}
	return options
}

// fill adds to done an effect for each combination of the rows of its choices.
// Open lists the choices that have been filled in, which a function that calls itself would meet again.
func (e *evaluator) fill(done []Effect, effect Effect, open []int) []Effect {
	all := effect.allText()
	m, found := firstMark(all)
	if !found {
		return append(done, effect.mapTexts(e.expandMarkedHomes))
	}
	rows := e.rowsOf(m.choice)
	const mostRounds = 3
	if rounds := len(open) - len(slices.DeleteFunc(slices.Clone(open), func(i int) bool { return i == m.choice })); rounds == mostRounds {
		rows = choice{nil}
	}
	// Many rows differ only in columns that this effect does not use.
	tried := map[string]bool{}
	for _, row := range rows {
		if !e.Spend(1 + len(all)/copiedBytesPerStep + len(open)/bytesPerStep) {
			e.limit = cmp.Or(e.limit, "the limit of steps")
			break
		}
		if filled := effect.with(m.choice, row); !tried[filled.allText()] {
			tried[filled.allText()] = true
			done = e.fill(done, filled, append(open, m.choice))
		}
	}
	return done
}

func (effect Effect) allText() string {
	const separator = "\x1f"
	single := []string{effect.Dir, effect.Input, effect.Connection.Address}
	return strings.Join(slices.Concat(effect.Words, effect.Headers, effect.Files, single), separator)
}

func (e *evaluator) expandMarkedHomes(text string) string {
	if !strings.Contains(text, homeMark) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, homeMark+"~", e.Getenv("HOME")), homeMark, "")
}

// with returns the effect for one row of a choice.
func (effect Effect) with(choice int, row []value) Effect {
	// A command can be given as a list, and a function's further arguments become words of their own.
	var words []string
	for _, word := range effect.Words {
		m, found := firstMark(word)
		if isList := found && m.choice == choice && m.before+m.after == "" && m.in(row).isList; isList && effect.Kind <= RunsArgv {
			effect.Kind, words = RunsArgv, append(words, texts(m.in(row).items)...)
		} else {
			words = append(words, word)
		}
	}
	effect.Words = words
	if m, found := firstMark(effect.Input); found && m.choice == choice {
		effect.Files = slices.Concat(effect.Files, filesIn(m.in(row)))
	}
	sendsData := effect.Kind == Requests
	return effect.mapTexts(func(text string) string { return fillMarks(text, choice, row, sendsData) })
}

func fillMarks(text string, choice int, row []value, serializes bool) string {
	var filled strings.Builder
	for filled.Len() <= maxValue {
		m, found := firstMark(text)
		switch {
		case !found:
			return filled.String() + text
		case m.choice != choice:
			filled.WriteString(text[:len(text)-len(m.after)])
		case serializes:
			filled.WriteString(m.before + m.in(row).serialized())
		default:
			filled.WriteString(m.before + m.in(row).text)
		}
		text = m.after
	}
	return action.Hole
}

func (effect Effect) mapTexts(change func(string) string) Effect {
	for _, list := range []*[]string{&effect.Words, &effect.Headers, &effect.Files} {
		*list = slices.Clone(*list)
		for i, text := range *list {
			(*list)[i] = change(text)
		}
	}
	effect.Dir, effect.Input, effect.Connection.Address = change(effect.Dir), change(effect.Input), change(effect.Connection.Address)
	return effect
}

// withEveryOption replaces each mark in text by all its options, for what is printed, where combinations do not matter.
func (e *evaluator) withEveryOption(text string) string {
	var filled strings.Builder
	seen := map[[2]int]bool{}
	for pending := []string{text}; len(pending) > 0; pending = pending[1:] {
		for rest, found := pending[0], true; found; {
			var m mark
			m, found = firstMark(rest)
			filled.WriteString(m.before)
			if rest = m.after; !found || seen[[2]int{m.choice, m.column}] {
				continue
			}
			seen[[2]int{m.choice, m.column}] = true
			for _, row := range e.rowsOf(m.choice) {
				// Only what is not known can be a secret.
				if option := m.in(row).text; !action.Known(option) || strings.Contains(option, choiceMark) {
					pending = append(pending, option)
				}
			}
			e.spend(len(e.rowsOf(m.choice)) / bytesPerStep)
		}
	}
	return filled.String()
}
