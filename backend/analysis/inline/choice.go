package inline

import (
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
)

// A choice is a variable that takes several values in turn: that of a loop, or
// a function's parameter. In text it stands as choiceMark and one rune, and is
// filled in last, once all the calls of its function have been read.
const (
	choiceMark = "\x01"
	// homeMark stands before a choice whose ~ is to be expanded.
	homeMark    = "\x02"
	firstChoice = 0x100
	maxChoices  = 0x4000
	// maxFilled is how many options are tried for one call.
	maxFilled = 64
)

// choose returns a value that stands for each of the options, and for those that are added to its choice later.
func (r *reader) choose(options ...value) (stand value, choice int) {
	if len(r.choices) == maxChoices {
		return unknown, 0
	}
	r.choices = append(r.choices, options)
	return value{text: choiceMark + string(rune(firstChoice+len(r.choices)-1))}, len(r.choices) - 1
}

// anyOf returns the value of a loop's variable.
func (r *reader) anyOf(list value) value {
	switch len(list.items) {
	case 0:
		return unknown
	case 1:
		return list.items[0]
	default:
		stand, _ := r.choose(list.items...)
		return stand
	}
}

// filled spells out each effect with every option of its choices.
func (r *reader) filled() []Effect {
	var done []Effect
	for _, effect := range r.effects {
		left := maxFilled
		done = r.fill(done, effect, &left)
	}
	return done
}

// fill adds to done what an effect stands for, while options are left to try.
func (r *reader) fill(done []Effect, effect Effect, left *int) []Effect {
	mark, options := r.firstChoiceIn(effect)
	if mark == "" {
		for i, word := range effect.Words {
			effect.Words[i] = r.expandMarkedHomes(word)
		}
		effect.Dir = r.expandMarkedHomes(effect.Dir)
		return append(done, effect)
	}
	for _, option := range options {
		if *left--; *left < 0 || !r.Spend(1+(len(option.text)+len(strings.Join(effect.Words, "")))/16+len(option.items)) {
			break
		}
		done = r.fill(done, effect.with(mark, option), left)
	}
	return done
}

func (r *reader) expandMarkedHomes(word string) string {
	return strings.ReplaceAll(strings.ReplaceAll(word, homeMark+"~", r.Getenv("HOME")), homeMark, "")
}

func (r *reader) firstChoiceIn(effect Effect) (mark string, options []value) {
	_, after, found := strings.Cut(strings.Join(effect.Words, " ")+" "+effect.Dir+" "+effect.Input, choiceMark)
	if !found {
		return "", nil
	}
	index, size := utf8.DecodeRuneInString(after)
	if choice := int(index) - firstChoice; choice >= 0 && choice < len(r.choices) && len(r.choices[choice]) > 0 {
		return choiceMark + after[:size], r.choices[choice]
	}
	return choiceMark + after[:size], []value{unknown}
}

// with returns the effect for one option of a choice.
func (e Effect) with(mark string, option value) Effect {
	fill := func(text string) string {
		if len(text)+strings.Count(text, mark)*len(option.text) > maxValue {
			return action.Hole
		}
		return strings.ReplaceAll(text, mark, option.text)
	}
	filled := Effect{Kind: e.Kind, Dir: fill(e.Dir), Input: fill(e.Input)}
	for _, word := range e.Words {
		switch {
		case word != mark || !option.isList || len(filled.Words) > maxValue:
			filled.Words = append(filled.Words, fill(word))
		case e.Kind == RunsArgv:
			filled.Words = append(filled.Words, arguments(option.items).texts()...)
		case e.Kind == RunsText:
			filled.Kind, filled.Words = RunsArgv, arguments(option.items).texts()
		default:
			filled.Words = append(filled.Words, action.Hole)
		}
	}
	return filled
}
