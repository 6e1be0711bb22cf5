package tasks

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// A reference to a variable past these limits is unknown, and the text around it is still read.
const (
	maxExpansion = 32
	maxExpanded  = 1 << 16
)

type makeRule struct{ needs, lines []string }

// makefile is what has been read of a Makefile. Both sides of a conditional count.
type makefile struct {
	variables map[string]string
	// fixed holds the variables that the command line sets.
	fixed []string
	rules map[string]*makeRule
	// first is the default target, and patterns are the targets with a %.
	first    string
	patterns []string
	included map[string]bool
	// shell holds the text of each $(shell …) that has been expanded.
	shell []string

	read  func(name string) string
	spend func(steps int) bool
}

// Make returns the recipes that make would run for the targets, in dir.
// Settings are its NAME=value arguments, and read returns a file or a Hole.
func Make(text string, targets, settings []string, dir string, read func(string) string, spend func(int) bool) []Recipe {
	m := &makefile{
		variables: map[string]string{"MAKE": "make", "RM": "rm -f", "CURDIR": dir, "HOME": "$$HOME", "PWD": dir},
		rules:     map[string]*makeRule{}, included: map[string]bool{}, read: read, spend: spend,
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		m.variables[name], m.fixed = value, append(m.fixed, name)
	}
	m.parse(text)
	slices.Sort(m.patterns)
	if len(targets) == 0 {
		targets = []string{cmp.Or(m.variables[".DEFAULT_GOAL"], m.first)}
	}
	recipes := inOrder(targets, m.describe)
	for _, text := range m.shell {
		recipes = append(recipes, Recipe{"$(shell)", text})
	}
	return recipes
}

func (m *makefile) parse(text string) {
	var current []*makeRule
	conditionals := 0
	lines := logicalLines(text)
	for i := 0; i < len(lines) && m.spend(1); i++ {
		if recipe, isRecipe := strings.CutPrefix(lines[i], "\t"); isRecipe && current != nil {
			for _, rule := range current {
				rule.lines = append(rule.lines, recipe)
			}
			continue
		}
		line, _, _ := strings.Cut(strings.TrimSpace(lines[i]), "#")
		line = strings.TrimPrefix(strings.TrimPrefix(line, "export "), "override ")
		switch directive, rest, _ := strings.Cut(line, " "); directive {
		case "", "else":
		case "ifeq", "ifneq", "ifdef", "ifndef":
			conditionals++
		case "endif":
			conditionals--
		case "include", "-include", "sinclude":
			m.include(rest)
		case "define":
			length := max(0, slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.TrimSpace(line) == "endef" }))
			m.variables[strings.TrimRight(rest, " :=")] = strings.Join(lines[i+1:i+1+length], "\n")
			i += length + 1
		default:
			current = m.definition(line, conditionals > 0)
		}
	}
}

func (m *makefile) include(names string) {
	for name := range strings.FieldsSeq(m.expand(names, 0)) {
		if !m.included[name] && m.spend(1) {
			m.included[name] = true
			m.parse(m.read(name))
		}
	}
}

// definition reads an assignment or a rule, and returns the rules that the next recipe lines belong to.
func (m *makefile) definition(line string, conditional bool) []*makeRule {
	colon, equals := strings.IndexByte(line, ':'), strings.IndexByte(line, '=')
	if equals > 0 && (colon < 0 || strings.Trim(line[min(colon, equals):equals], ":") == "") {
		m.assign(line[:equals], strings.TrimSpace(line[equals+1:]), conditional)
		return nil
	}
	if colon < 0 {
		m.expand(line, 0)
		return nil
	}
	needs, recipe, hasRecipe := strings.Cut(strings.TrimLeft(line[colon:], ":"), ";")
	if strings.Contains(needs, "=") {
		return nil // a variable for this target alone
	}
	rules := []*makeRule{}
	for target := range strings.FieldsSeq(m.expand(line[:colon], 0)) {
		rule := cmp.Or(m.rules[target], &makeRule{})
		if rule.needs = append(rule.needs, strings.Fields(m.expand(needs, 0))...); hasRecipe {
			rule.lines = append(rule.lines, recipe)
		}
		if m.first == "" && !strings.HasPrefix(target, ".") && !strings.Contains(target, "%") {
			m.first = target
		}
		if m.rules[target] == nil && strings.Contains(target, "%") {
			m.patterns = append(m.patterns, target)
		}
		m.rules[target], rules = rule, append(rules, rule)
	}
	return rules
}

func (m *makefile) assign(left, value string, conditional bool) {
	name := strings.TrimRight(left, " \t:?+!")
	before, isSet := m.variables[name]
	switch operator := left[len(left)-1]; {
	case slices.Contains(m.fixed, name), operator == '?' && isSet:
		return
	case operator == '+':
		value = strings.TrimSpace(before + " " + value)
	case operator == '!':
		value = m.expand("$(shell "+value+")", 0)
	case conditional && isSet && before != value:
		value = action.Hole
	case operator == ':':
		value = strings.ReplaceAll(m.expand(value, 0), "$", "$$")
	}
	m.variables[name] = value
}

func (m *makefile) describe(target string) (needs, lines []string) {
	rule, stem := m.rules[target], ""
	for _, pattern := range m.patterns {
		if m.rules[target] != nil {
			break
		}
		start, end, _ := strings.Cut(pattern, "%")
		if len(target) > len(start)+len(end) && strings.HasPrefix(target, start) && strings.HasSuffix(target, end) {
			rule, stem = m.rules[pattern], target[len(start):len(target)-len(end)]
		}
	}
	if !m.spend(1+len(m.patterns)/64) || rule == nil {
		return nil, nil
	}
	m.variables["@"], m.variables["*"], m.variables["^"] = target, stem, strings.Join(rule.needs, " ")
	for _, line := range rule.lines {
		for expanded := range strings.Lines(m.expand(line, 0)) {
			lines = append(lines, strings.TrimSpace(strings.TrimLeft(expanded, "@-+ \t")))
		}
	}
	if m.rules[".ONESHELL"] != nil {
		lines = []string{strings.Join(lines, "\n")}
	}
	return rule.needs, lines
}

// expand replaces variables. Functions, and variables that the file does not set, are unknown.
func (m *makefile) expand(text string, depth int) string {
	var expanded strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if expanded.WriteString(before); !found || after == "" {
			return expanded.String()
		}
		if depth > maxExpansion || !m.spend(1) {
			return action.Hole
		}
		reference, rest := cutReference(after)
		value, isSet := m.variables[reference]
		switch command, isShell := strings.CutPrefix(reference, "shell "); {
		case reference == "$":
			value = "$"
		case isSet && expanded.Len() <= maxExpanded:
			value = m.expand(value, depth+1)
		case isShell:
			m.shell = append(m.shell, m.expand(command, depth+1))
			fallthrough
		default:
			value = action.Hole
		}
		expanded.WriteString(value)
		text = rest
	}
}

// cutReference splits what follows a "$" into the name or function call, and the rest.
func cutReference(text string) (reference, rest string) {
	if text[0] != '(' && text[0] != '{' {
		return text[:1], text[1:]
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			if depth--; depth == 0 {
				return text[1:i], text[i+1:]
			}
		}
	}
	return text, ""
}
