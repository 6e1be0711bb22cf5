package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/word"
)

// expansionFlags are the letters in ${(…)x}.
type expansionFlags struct {
	spreads, isIndirect bool
	joiner, splitter    *string
	changeCase          func(string) string
	// hasOthers is set by a flag that is not followed.
	hasOthers bool
}

func (e *expander) readFlags(node *syntax.Lit) (flags expansionFlags) {
	if node == nil {
		return flags
	}
	for rest := node.Value; rest != ""; {
		letter := rest[0]
		switch rest = rest[1:]; letter {
		case '@':
			flags.spreads = true
		case 'P':
			flags.isIndirect = true
		case 'U':
			flags.changeCase = strings.ToUpper
		case 'L':
			flags.changeCase = strings.ToLower
		case 'f':
			flags.splitter = new("\n")
		case 'F':
			flags.joiner = new("\n")
		case 's', 'j':
			delimiter := rest[:min(1, len(rest))]
			argument, after, closed := strings.Cut(rest[len(delimiter):], delimiter)
			if flags.hasOthers = flags.hasOthers || !closed || argument == ""; !closed {
				continue
			}
			if rest = after; letter == 's' {
				flags.splitter = &argument
			} else {
				flags.joiner = &argument
			}
		case 'e', '%', '~':
			e.unfollowed("the flag (" + string(letter) + "), which expands a value again")
			flags.hasOthers = true
		default:
			flags.hasOthers = true
		}
	}
	return flags
}

func (e *expander) applyFlags(flags expansionFlags, v value) value {
	if flags.hasOthers {
		return v.blurred()
	}
	if v.isArray && (flags.joiner != nil || flags.splitter != nil && !flags.spreads) {
		v = e.joined(v, flags.joiner)
	}
	if flags.splitter != nil {
		var fields []word.Word
		for _, w := range v.words {
			fields = slices.AppendSeq(fields, w.Split(*flags.splitter))
		}
		// Which empty fields stay depends on their place and on the quotes.
		if len(fields) > 1 && slices.ContainsFunc(fields, word.Word.IsEmpty) {
			return v.blurred()
		}
		v = value{fields, true}
	}
	if flags.changeCase != nil {
		v = changeEach(v, flags.changeCase)
	}
	return v
}

func changeEach(v value, change func(string) string) value {
	if !word.Concat(v.words...).IsKnown() {
		return v.blurred()
	}
	changed := make([]word.Word, len(v.words))
	for i, w := range v.words {
		changed[i] = w.Map(change)
	}
	return value{changed, v.isArray}
}

// modify follows a modifier, such as the h of ${file:h}.
func (e *expander) modify(v value, modifier string) value {
	switch modifier {
	case "h":
		return changeEach(v, head)
	case "t":
		return changeEach(v, func(name string) string {
			name = strings.TrimRight(name, "/")
			return name[strings.LastIndexByte(name, '/')+1:]
		})
	case "r":
		return changeEach(v, func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) })
	case "e":
		return changeEach(v, func(name string) string { return strings.TrimPrefix(path.Ext(name), ".") })
	case "u":
		return changeEach(v, strings.ToUpper)
	case "l":
		return changeEach(v, strings.ToLower)
	case "a", "A":
		if !e.state.Dir.IsKnown() || e.frame.Machine != nil || slices.ContainsFunc(v.words, word.Word.IsEmpty) {
			return v.blurred()
		}
		return changeEach(v, func(name string) string {
			name = path.Clean(e.sh.Workspace.System.Join(e.state.Resolve("."), name))
			if modifier == "A" {
				return e.state.Resolve(name)
			}
			return name
		})
	}
	// The parser leaves a modifier as text, with any expansions in it.
	if strings.ContainsAny(modifier, "$`") {
		e.unfollowed("an expansion inside a modifier")
	}
	return v.blurred()
}

// head is path.Dir without its cleaning, since what ".." means depends on symlinks.
func head(name string) string {
	folder, _ := path.Split(strings.TrimRight(name, "/"))
	switch trimmed := strings.TrimRight(folder, "/"); {
	case trimmed != "":
		return trimmed
	case strings.HasPrefix(name, "/"):
		return "/"
	default:
		return "."
	}
}

// withModifiers gives $file:h the meaning of ${file:h}. The parser leaves such a modifier in the text that follows.
func (e *expander) withModifiers(parts []syntax.WordPart) []syntax.WordPart {
	if !e.state.isZsh() {
		return parts
	}
	parts = slices.Clone(parts)
	for i := 1; i < len(parts); i++ {
		param, isParam := parts[i-1].(*syntax.ParamExp)
		text, isText := parts[i].(*syntax.Lit)
		if !isParam || !isText || !param.Short {
			continue
		}
		modified, rest := *param, text.Value
		for len(rest) > 1 && rest[0] == ':' && strings.ContainsAny(rest[1:2], "aAcehlPqQrtu") {
			modified.Modifiers, rest = append(modified.Modifiers, &syntax.Lit{Value: rest[1:2]}), rest[2:]
		}
		// A substitution or a repeated modifier may take any of the rest of the word.
		if after, hasColon := strings.CutPrefix(rest, ":"); hasColon && strings.IndexAny(strings.TrimLeft(after, "gfw"), "aAcehlPqQrtusFW&") == 0 {
			modified.Modifiers, rest = append(modified.Modifiers, &syntax.Lit{Value: "s"}), ""
			parts = append(parts, &syntax.Lit{Value: parsedHole})
		}
		parts[i-1], parts[i] = &modified, &syntax.Lit{Value: rest}
	}
	return parts
}
