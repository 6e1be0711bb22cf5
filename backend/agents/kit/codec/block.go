package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/store/jsonedit"
)

// Block is the part of a file that export owns, between two marking lines. The rest is kept.
type Block struct {
	Begin, End string
	// First puts a new block at the top of the file.
	First bool
}

// RuleBlock holds the rendered rules in a file whose comments start with #.
var RuleBlock = Block{Begin: "# Begin of sayso export: edit .sayso/permissions.json, not these lines.", End: "# End of sayso export."}

func (b Block) cut(text string) (before, after string, found bool, err error) {
	before, rest, found := strings.Cut(text, b.Begin)
	_, after, ended := strings.Cut(rest, b.End)
	if found != ended || !found && strings.Contains(text, b.End) || strings.Contains(after, b.Begin) {
		return "", "", false, fmt.Errorf("the lines %q and %q must each stand once, in that order: mend or remove them", b.Begin, b.End)
	}
	return before, strings.TrimPrefix(after, "\n"), found, nil
}

// Put makes body the content of the block.
func (b Block) Put(text, body string) (string, error) {
	before, after, found, err := b.cut(text)
	marked := b.Begin + "\n" + body + b.End + "\n"
	switch {
	case found || text == "":
		return before + marked + after, err
	case b.First:
		return marked + text, err
	default:
		return strings.TrimSuffix(text, "\n") + "\n\n" + marked, err
	}
}

func (b Block) Remove(text string) (string, error) {
	before, after, _, err := b.cut(text)
	return before + after, err
}

// Blank returns text with empty lines in place of the block, so that the other lines keep their numbers.
func (b Block) Blank(text string) string {
	before, after, found, _ := b.cut(text)
	if !found {
		return text
	}
	return before + strings.Repeat("\n", strings.Count(text[len(before):len(text)-len(after)], "\n")) + after
}

// Reconcile makes a list hold the wanted entries and none of the other former ones. It returns those that are export's own.
func Reconcile(document *jsonedit.Document, former, wanted []string, path ...string) ([]string, error) {
	own, present := []string{}, map[string]bool{}
	if list := document.Get(path...); list.Exists() && !list.IsArray() {
		return nil, errors.New(strings.Join(path, ".") + " is no list")
	}
	for i, item := range slices.Backward(document.Get(path...).Array()) {
		if present[item.Str] = true; slices.Contains(former, item.Str) && !slices.Contains(wanted, item.Str) {
			if err := document.Prune(append(slices.Clone(path), strconv.Itoa(i))...); err != nil {
				return nil, err
			}
		}
	}
	for _, entry := range wanted {
		if (!present[entry] || slices.Contains(former, entry)) && !slices.Contains(own, entry) {
			own = append(own, entry)
		}
		if !present[entry] {
			if err := document.Append(entry, path...); err != nil {
				return nil, err
			}
			present[entry] = true
		}
	}
	return own, nil
}

// QuoteTOML spells a string as JSON does, which TOML reads too.
func QuoteTOML(text string) string {
	return strings.NewReplacer("#", `\u0023`, "\x7f", `\u007f`).Replace(QuoteJSON(text))
}

// QuoteJSON spells a string with no escapes for HTML.
func QuoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(quoted.String())
}
