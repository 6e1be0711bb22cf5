package inline

import (
	"strings"

	"sayso/backend/action"
)

// SedScript is what a sed script does.
type SedScript struct {
	// Understood is false where a part of the script could not be read, or runs what the stream holds.
	Understood              bool
	Reads, Writes, Commands []string
	Substitutions           []Substitution
	// OnlySubstitutes is set where the Substitutions say all that is printed of a line that is not deleted.
	OnlySubstitutes bool
}

// Substitution is one s command, as it is spelled.
type Substitution struct {
	// Address is the pattern of the lines to which it applies. It is empty for all.
	Address, Pattern, Replacement string
	Global, Prints                bool
}

// ReadSed reads a sed script.
func ReadSed(script string) SedScript {
	found := SedScript{Understood: action.Known(script), OnlySubstitutes: action.Known(script)}
	for script != "" {
		command := strings.TrimLeft(script, " \t\n;{}")
		script = skipAddresses(command)
		if script == "" {
			break
		}
		letter, rest := script[0], script[1:]
		line, after, _ := strings.Cut(rest, "\n")
		found.OnlySubstitutes = found.OnlySubstitutes && (letter == 's' || letter == 'd')
		switch script = rest; letter {
		case 's':
			script = found.substitution(rest, skipPattern)
			found.limitLast(strings.TrimSpace(command[:len(command)-len(rest)-1]))
		case 'y':
			script = found.substitution(rest, skipPast)
		case 'w', 'W':
			found.Writes, script = append(found.Writes, strings.TrimSpace(line)), after
		case 'r', 'R':
			found.Reads, script = append(found.Reads, strings.TrimSpace(line)), after
		case 'e':
			found.Understood, found.Commands, script = false, append(found.Commands, line), after
		case '#':
			script = after
		case 'a', 'i', 'c':
			for script = after; strings.HasSuffix(line, `\`); {
				line, script, _ = strings.Cut(script, "\n")
			}
		case ':', 'b', 't', 'T':
			script = strings.TrimLeftFunc(strings.TrimLeft(rest, " \t"), func(r rune) bool { return !strings.ContainsRune("; \t\n", r) })
		default:
			found.Understood = found.Understood && strings.IndexByte("{}=dDgGhHlnNpPqQxzF", letter) >= 0
		}
	}
	return found
}

func skipAddresses(script string) string {
	for {
		script = strings.TrimLeft(script, "0123456789$,~+!IM \t"+action.Hole)
		switch {
		case strings.HasPrefix(script, "/"):
			script = skipPattern(script[1:], '/')
		case len(script) > 1 && script[0] == '\\':
			script = skipPattern(script[2:], script[1])
		default:
			return script
		}
	}
}

// skipPattern is skipPast for a regular expression, in whose brackets the delimiter is a plain character.
func skipPattern(script string, delimiter byte) string {
	for i := 0; i < len(script); i++ {
		switch script[i] {
		case delimiter:
			return script[i+1:]
		case '\\':
			i++
		case '[':
			i += bracketLength(script[i:]) - 1
		}
	}
	return ""
}

// bracketLength measures an expression such as [^]/[:alpha:]].
func bracketLength(pattern string) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(pattern[1:], "^"), "]")
	for rest != "" && rest[0] != ']' {
		if len(rest) > 1 && rest[0] == '[' && strings.IndexByte(":.=", rest[1]) >= 0 {
			_, rest, _ = strings.Cut(rest[2:], rest[1:2]+"]")
		} else {
			rest = rest[1:]
		}
	}
	return min(len(pattern), len(pattern)-len(rest)+1)
}

func skipPast(script string, delimiter byte) string {
	for i := 0; i < len(script); i++ {
		switch script[i] {
		case '\\':
			i++
		case delimiter:
			return script[i+1:]
		}
	}
	return ""
}

// substitution reads what follows an s or a y, and returns the rest of the script.
func (s *SedScript) substitution(script string, skipFirstPart func(string, byte) string) string {
	if script == "" {
		s.Understood = false
		return ""
	}
	second := skipFirstPart(script[1:], script[0])
	flags := skipPast(second, script[0])
	// The flags w and e read as the commands of those names.
	rest := strings.TrimLeft(flags, "gpiImM0123456789")
	part := func(from, next string) string { return strings.TrimSuffix(strings.TrimSuffix(from, next), script[:1]) }
	letters := flags[:len(flags)-len(rest)]
	found := Substitution{
		Pattern: part(script[1:], second), Replacement: part(second, flags),
		Global: strings.Contains(letters, "g"), Prints: strings.Contains(letters, "p"),
	}
	s.OnlySubstitutes = s.OnlySubstitutes && found.Pattern != "" && strings.Trim(letters, "gp") == ""
	s.Substitutions = append(s.Substitutions, found)
	return rest
}

// limitLast gives the last substitution its address. Of those only a single /pattern/ is followed.
func (s *SedScript) limitLast(address string) {
	if pattern, isPattern := strings.CutPrefix(address, "/"); isPattern && skipPattern(pattern, '/') == "" && len(s.Substitutions) > 0 {
		s.Substitutions[len(s.Substitutions)-1].Address = strings.TrimSuffix(pattern, "/")
	} else if address != "" {
		s.OnlySubstitutes = false
	}
}
