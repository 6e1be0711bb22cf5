// Package words converts between a command's words and the text that spells them.
package words

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const special = "\"'\\$`;&|<>()\n#="

// Split returns the words of one simple command, without its leading
// assignments. Nothing is expanded: "$HOME" and "*" stay as they are.
func Split(text string) ([]string, error) {
	if !strings.ContainsAny(text, special) {
		return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' }), nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	if len(file.Stmts) == 1 && len(file.Stmts[0].Redirs) == 0 {
		if call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok {
			return unquoteAll(text, call), nil
		}
	}
	return nil, errors.New("this is more than one plain command: give each command a rule of its own, without redirects")
}

// Check returns Split's error, and spares plain words the splitting.
func Check(text string) (err error) {
	if strings.ContainsAny(text, special) {
		_, err = Split(text)
	}
	return err
}

// Commands returns the words of each simple command in text.
func Commands(text string) [][]string {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	var commands [][]string
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			commands = append(commands, unquoteAll(text, call))
		}
		return true
	})
	return commands
}

func unquoteAll(text string, call *syntax.CallExpr) []string {
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = unquote(text, word.Parts, "")
	}
	return words
}

func unquote(text string, parts []syntax.WordPart, escapable string) string {
	var word strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			word.WriteString(Unescape(part.Value, escapable))
		case *syntax.SglQuoted:
			word.WriteString(part.Value)
		case *syntax.DblQuoted:
			word.WriteString(unquote(text, part.Parts, InDoubleQuotes))
		default:
			word.WriteString(text[part.Pos().Offset():part.End().Offset()])
		}
	}
	return word.String()
}

// InDoubleQuotes are the characters that a backslash escapes between double quotes.
const InDoubleQuotes = "$`\"\\"

// Unescape removes each backslash that stands before one of escapable, or before any character if that is empty.
func Unescape(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// Join spells words so that a shell, and Split, read the same words back.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, needsQuotes) || i == 0 && strings.Contains(word, "=") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	return r != 0 && r <= ' ' || strings.ContainsRune("\"'\\$`;&|<>()#*?[]{}~!", r)
}
