package gate

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/team"
	"sayso/backend/team/gate/deps"
	"sayso/backend/team/pack"
)

// checkPack checks one pack's rules against the changes.
func checkPack(p *pack.Pack, changes []*change) Result {
	result := newResult(KindPack, p.Name)
	patterns := make([]pattern, len(p.DenyPatterns))
	for i, expression := range p.DenyPatterns {
		var err error
		if patterns[i], err = compile(expression); err != nil {
			return failure(KindPack, p.Name, err)
		}
	}
	for _, c := range changes {
		result.add(deniedImports(p.DenyDeps, c)...)
		result.add(deniedDeclarations(p.DenyDeps, c)...)
		result.add(deniedLines(patterns, c)...)
	}
	result.add(missingTests(p.RequireTestsFor, changes)...)
	return result
}

func (c *change) violation(rule string, number int, message string) Violation {
	violation := Violation{Rule: rule, File: c.path, Line: max(number, 1), Message: message}
	if number > 0 {
		violation.Text = c.lines[number-1].text
	}
	return violation
}

func deniedLines(patterns []pattern, c *change) []Violation {
	// A pack spells out its own patterns.
	if len(patterns) == 0 || strings.HasPrefix(c.path, team.Folder+"/rules/") && path.Ext(c.path) == ".md" {
		return nil
	}
	var found []Violation
	for i, l := range c.lines {
		if !l.added {
			continue
		}
		folded := foldASCII(l.text)
		for _, p := range patterns {
			if p.matches(l.text, folded) {
				found = append(found, c.violation(pack.KeyDenyPatterns, i+1, "adds a line that matches "+p.String()))
			}
		}
	}
	return found
}

func deniedImports(denied []string, c *change) []Violation {
	if len(denied) == 0 {
		return nil
	}
	text := c.text()
	imports := deps.Imports(c.path, text)
	slices.SortStableFunc(imports, func(a, b deps.Dependency) int { return a.Offset - b.Offset })
	var found []Violation
	offset, number := 0, 1
	for _, imported := range imports {
		offset, number = imported.Offset, number+strings.Count(text[offset:imported.Offset], "\n")
		if i := slices.IndexFunc(denied, imported.Is); i >= 0 && c.lines[number-1].added {
			found = append(found, c.violation(pack.KeyDenyDeps, number, "imports "+denied[i]))
		}
	}
	return slices.Compact(found)
}

func deniedDeclarations(denied []string, c *change) []Violation {
	if len(denied) == 0 || !deps.IsManifest(c.path) {
		return nil
	}
	before, after := deps.Declared(c.path, c.before), deps.Declared(c.path, c.text())
	var found []Violation
	for _, name := range denied {
		isDenied := func(d deps.Dependency) bool { return d.Is(name) }
		if i := slices.IndexFunc(after, isDenied); i >= 0 && !slices.ContainsFunc(before, isDenied) {
			whole := regexp.MustCompile(`^[^#]*?(?:^|[^\w-]|egg=)` + regexp.QuoteMeta(after[i].Name) + `(?:$|[^\w.-]|\.workspace|\.version)`)
			found = append(found, c.violation(pack.KeyDenyDeps, c.firstAdded(whole.MatchString), "adds the dependency "+name))
		}
	}
	return found
}

// missingTests wants new content in a test for new content in code. For code
// that only goes or moves, a test that goes or moves will do.
func missingTests(globs []string, changes []*change) []Violation {
	if len(globs) == 0 || slices.ContainsFunc(changes, (*change).addsTests) {
		return nil
	}
	testTouched := slices.ContainsFunc(changes, func(c *change) bool { return isTest(c.oldPath) })
	var found []Violation
	for _, c := range changes {
		i := slices.IndexFunc(globs, func(glob string) bool { return covers(glob, c.path) || covers(glob, c.oldPath) })
		if i >= 0 && !isTest(c.oldPath) && (c.edited || !testTouched) {
			message := fmt.Sprintf("changes a file that matches %s, and the branch adds or changes no test", globs[i])
			violation := c.violation(pack.KeyRequireTestsFor, c.firstAdded(func(string) bool { return true }), message)
			violation.Text = ""
			found = append(found, violation)
		}
	}
	return found
}

func (c *change) addsTests() bool {
	// Rust keeps unit tests in the file that they test.
	return c.edited && isTest(c.path) || path.Ext(c.path) == ".rs" && c.firstAdded(rustTest.MatchString) > 0
}

// covers reads a glob as .gitignore does: one with no slash matches at any depth, and a folder stands for all in it.
func covers(glob, file string) bool {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

var (
	testFolder = regexp.MustCompile(`(?i)(^|/)(tests?|__tests__|spec|testdata|e2e|[\w.]+\.tests)/`)
	rustTest   = regexp.MustCompile(`^\s*#\[(\w+::)?test\b`)
	testName   = regexp.MustCompile(`^(test[_-].+|tests?|conftest|.+[._-](tests?|spec)|.*[a-z0-9](Tests?|Spec))\.\w+$`)
)

func isTest(file string) bool {
	isProse := slices.Contains([]string{".md", ".rst"}, path.Ext(file)) && !strings.Contains(file, "testdata/")
	return !isProse && (testFolder.MatchString(file) || testName.MatchString(path.Base(file)))
}
