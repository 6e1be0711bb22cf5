package program

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/shell"
)

// Whether a filter shows the secret that it is fed, or masks it.

// showsInput is asked of the filters whose own entry does not say.
func (c *call) showsInput() bool {
	switch name := c.leaf().name(); name {
	case "grep", "rg":
		return !c.has("quiet", "count", "o")
	case "head":
		length, err := strconv.Atoi(c.value("bytes"))
		return err != nil || length > shell.HarmlessExcerpt
	case "jq":
		return c.operand(0) == "" || c.operand(0) == "."
	case "cut":
		return !c.cutMasks()
	default:
		return isAmong(name, "cat tr sort uniq base64 xxd od hexdump rev fold nl tac column paste")
	}
}

// cutMasks reports whether cut leaves only an excerpt, the name before a value, or one part of a signed token.
func (c *call) cutMasks() bool {
	if c.has("complement") {
		return false
	}
	if fields := c.value("fields"); fields != "" {
		return fields == "1" && c.has("delimiter") || fields == "2" && c.value("delimiter") == "."
	}
	kept := 0
	for span := range strings.SplitSeq(c.value("characters", "bytes"), ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, err := strconv.Atoi(to)
		if err != nil {
			return false
		}
		kept += last - max(first, 1) + 1
	}
	return kept <= shell.HarmlessExcerpt
}

// sedMasks tries the substitutions on a made-up credential, and reports whether no more than an excerpt is left.
func (c *call) sedMasks(substitutions []inline.Substitution) bool {
	const credential = "q7Zk2Xv9Bm4Lr8Tc1Wy6Hd3Np5Gs0Jf7Ua2Ei9Ox4"
	line := "API_TOKEN=" + credential
	for _, s := range substitutions {
		if !c.has("E", "r", "regexp-extended") {
			s.Pattern = fromBasic(s.Pattern)
		}
		if !action.Known(s.Pattern) || !c.sh.Spend(len(s.Pattern)+len(line)*len(s.Replacement)) {
			return true
		}
		pattern, err := regexp.Compile(s.Pattern)
		if err != nil {
			continue
		}
		// A wildcard that finds nothing here is written for the real value's form, as for the password in a URL.
		if !pattern.MatchString(line) && strings.ContainsAny(s.Pattern, "*+{") && s.Replacement != "" {
			return true
		}
		line = substitute(pattern, s, line)
	}
	for start := range len(credential) - shell.HarmlessExcerpt {
		if strings.Contains(line, credential[start:start+shell.HarmlessExcerpt+1]) {
			return false
		}
	}
	return true
}

func substitute(pattern *regexp.Regexp, s inline.Substitution, line string) string {
	template := strings.NewReplacer("$", "$$", `\&`, "&", "&", "${0}", `\1`, "${1}", `\2`, "${2}", `\3`, "${3}").Replace(s.Replacement)
	if s.Global {
		return pattern.ReplaceAllString(line, template)
	}
	match := pattern.FindStringSubmatchIndex(line)
	if match == nil {
		return line
	}
	return string(slices.Concat(pattern.ExpandString([]byte(line[:match[0]]), template, line, match), []byte(line[match[1]:])))
}
