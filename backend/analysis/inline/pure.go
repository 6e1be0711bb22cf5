package inline

import (
	"cmp"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/syntax"
	"sayso/backend/text/words"
)

// The calls that only build a value: a path, a command, a URL or a body.

func importsModule(c *call) { c.result = c.module(c.subject().text) }

func givesHome(c *call) { c.result = textValue(c.Getenv("HOME")) }

func givesWorkingDir(c *call) { c.result = textValue(".") }

func givesVariable(c *call) {
	if c.result = textValue(c.variable(c.subject().text)); len(c.args) > 1 {
		c.result = c.either(c.result, c.args[1].withKey(""))
	}
}

func makesTempDir(c *call) {
	if c.args.option("dir").key == "" {
		c.result = textValue(c.MakeTemp())
	}
}

// keepsText is for a call that returns what it is given, as far as a path, a command or a secret goes.
func keepsText(c *call) {
	subject := c.subject()
	c.result = value{text: subject.serialized(), taint: taintOf(subject)}
}

// keepsReceiver is the same for a method whose arguments only say how, as in text.encode("utf-8").
func keepsReceiver(c *call) { c.result = value{text: c.receiver.text, taint: c.receiver.taint} }

func keepsValue(c *call) { c.result = c.subject() }

// encodes is for a call whose result cannot be read as text, but holds the same secrets.
func encodes(c *call) {
	keepsText(c)
	if action.Known(c.result.text) {
		c.result.text = action.Hole
	}
}

// decodes is for a call whose result could be any code.
func decodes(c *call) { c.result.taint = &taint{fetched: true} }

func readsVault(c *call) { c.result.taint = &taint{vault: c.method} }

func makesObject(c *call) {
	if len(c.args) == 1 && c.args[0].key == "" {
		keepsValue(c)
	} else {
		c.result = value{text: action.Hole, items: c.args}
	}
}

func makesList(c *call) { c.result = list(c.args...) }

func expandsHome(c *call) { c.result = textValue(c.expandHome(c.subject().text)) }

func (e *evaluator) expandHome(name string) string {
	if strings.HasPrefix(name, choiceMark) {
		return homeMark + name
	}
	for _, home := range []string{"~", "$HOME"} {
		if below, within := action.Below(home, name); within {
			return joinPath(e.Getenv("HOME"), below)
		}
	}
	return name
}

func givesParent(c *call) { c.result = c.member(c.subject(), "parent") }

func givesSibling(c *call) { c.result = c.operate(c.member(c.receiver, "parent"), "/", c.subject()) }

func joinsPath(c *call) { c.result = c.below("", c.args) }

func extendsPath(c *call) { c.result = c.below(c.receiver.text, c.args) }

func (c *call) below(folder string, names []value) value {
	path := textValue(folder)
	for _, name := range texts(names) {
		path = c.operate(path, "/", textValue(name))
	}
	return path
}

func listsNames(c *call) { c.result = list(unknown) }

// walksFolder gives the folder, and not the names in it.
func walksFolder(c *call) { c.result = list(list(textValue(c.subject().text))) }

// globs gives a list whose items all have the pattern's form.
func globs(c *call) {
	pattern := strings.ReplaceAll(cmp.Or(c.args.at(0, "pattern").text, "*"), "**/", "")
	if c.receiver.isPath() {
		pattern = joinPath(c.receiver.text, pattern)
	}
	c.result = list(textValue(strings.ReplaceAll(pattern, "*", action.Hole)))
}

// givesPairs lists the keys or indexes of a collection with its items.
func givesPairs(c *call) {
	c.result = list()
	if collection := c.subject(); c.spend(len(collection.items)) {
		for _, item := range collection.items {
			c.result.items = append(c.result.items, list(textValue(cmp.Or(item.key, action.Hole)), item.withKey("")))
		}
	}
}

func givesTail(c *call) {
	if len(c.args) == 1 {
		c.result = tail(c.receiver, c.args[0].name)
	}
}

// joinsList knows list.join(separator), separator.join(list) and join(separator, list).
func joinsList(c *call) {
	separator, items := c.receiver, c.args.at(0, "")
	switch {
	case c.receiver.isList:
		separator, items = items, c.receiver
	case len(c.args) > 1:
		separator, items = items, list(flattened(c.args[1:], true)...)
	}
	if items.isList && action.Known(separator.text) && separator.text != "" {
		c.result = value{text: joinTexts(texts(items.items), separator.text), taint: taintOf(items)}
	}
}

// splitsWords cuts a command at its blanks.
func splitsWords(c *call) {
	whole := c.subject()
	switch {
	case whole.text == " ":
		whole = c.receiver
	case len(c.args) > 0 && c.receiver.name == "":
		return // another separator
	}
	if strings.Contains(whole.text, choiceMark) {
		c.result = whole // a shell splits it the same way, once it is filled in
	} else if action.Known(whole.text) {
		c.result = list()
		for word := range strings.FieldsSeq(whole.text) {
			c.result.items = append(c.result.items, textValue(word))
		}
	}
}

func concatenates(c *call) { c.result = c.concatenate(c.args) }

func formatsPercents(c *call) {
	if len(c.args) > 0 {
		c.result = c.fillPercents(c.args[0].text, c.args[1:])
	}
}

// formatsBraces is Python's str.format.
func formatsBraces(c *call) {
	if !c.spend(len(c.receiver.text) * len(c.args) / copiedBytesPerStep) {
		return
	}
	var parts []value
	for i, piece := range syntax.SplitFormat(c.receiver.text) {
		part := textValue(piece)
		if i%2 == 1 {
			position, err := strconv.Atoi(cmp.Or(piece, strconv.Itoa(i/2)))
			if err != nil {
				position = -1
			}
			if part = c.args.at(position, words.Set(piece)); part.isMissing() {
				part = unknown
			}
		}
		parts = append(parts, part)
	}
	c.result = c.concatenate(parts)
}
