package export

import (
	"fmt"
	"strings"
)

// block is the part of a file that export owns, between two marking lines. The rest is kept.
type block struct {
	begin, end string
	// first puts a new block at the top of the file.
	first bool
}

var (
	pageBlock = block{begin: "<!-- Begin of sayso export: edit .sayso/permissions.json, not these lines. -->", end: "<!-- End of sayso export. -->"}
	ruleBlock = block{begin: "# Begin of sayso export: edit .sayso/permissions.json, not these lines.", end: "# End of sayso export."}
	// In TOML a key of the top level has to stand before every table.
	keyBlock = block{begin: "# Begin of sayso export's keys.", end: "# End of sayso export's keys.", first: true}
)

func (b block) cut(text string) (before, after string, found bool, err error) {
	before, rest, found := strings.Cut(text, b.begin)
	_, after, ended := strings.Cut(rest, b.end)
	if found != ended || !found && strings.Contains(text, b.end) || strings.Contains(after, b.begin) {
		return "", "", false, fmt.Errorf("the lines %q and %q must each stand once, in that order: mend or remove them", b.begin, b.end)
	}
	return before, strings.TrimPrefix(after, "\n"), found, nil
}

// put makes body the content of the block.
func (b block) put(text, body string) (string, error) {
	before, after, found, err := b.cut(text)
	marked := b.begin + "\n" + body + b.end + "\n"
	switch {
	case found || text == "":
		return before + marked + after, err
	case b.first:
		return marked + text, err
	default:
		return strings.TrimSuffix(text, "\n") + "\n\n" + marked, err
	}
}

func (b block) remove(text string) (string, error) {
	before, after, _, err := b.cut(text)
	return before + after, err
}

// Foreign returns a file of Codex's with blank lines in place of what export wrote there.
func Foreign(text string) string {
	for _, b := range []block{keyBlock, ruleBlock} {
		if before, after, found, _ := b.cut(text); found {
			text = before + strings.Repeat("\n", strings.Count(text[len(before):len(text)-len(after)], "\n")) + after
		}
	}
	return text
}
