package outward

import (
	"sayso/backend/action"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Query judges SQL text.
func Query(c *program.Call, sql word.Word) {
	text := sql.Text()
	for _, statements := range append(ScriptTexts(c, word.List(inline.SQLIncludes(text)...)), sql) {
		if harm := inline.SQLHarm(statements.Text()); harm != "" {
			c.HarmBy(action.DestroysData, harm)
		}
	}
	for _, line := range inline.SQLShellEscapes(text) {
		c.RunScript("the database client", word.Of(line))
	}
}

// ScriptTexts returns the text of those files that can be read.
func ScriptTexts(c *program.Call, names []word.Word) (texts []word.Word) {
	for _, name := range names {
		if text, _ := c.Content(name); !name.Is("-") && text.IsKnown() {
			texts = append(texts, text)
			c.NoteScript(program.ScriptName(name), text)
		}
	}
	return texts
}

// IsScratchDatabase reports whether a database lies in memory or in temp.
func IsScratchDatabase(c *program.Call, name word.Word) bool {
	return name.Is(":memory:") || !name.IsEmpty() && !name.Contains("://") && c.Place(name).Has(action.InTemp)
}
