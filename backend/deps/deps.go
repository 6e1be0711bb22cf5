// Package deps finds the dependencies that a source file imports or a manifest
// declares, for Python, JavaScript, Go and Rust.
package deps

import (
	"path"
	"strings"
)

// ecosystem is how one language spells the names of packages.
type ecosystem struct {
	// separator stands between a package and its parts.
	separator string
	// alike are the characters that the language's registry takes for one.
	alike string
}

var (
	python     = &ecosystem{".", "-_"}
	javaScript = &ecosystem{"/", ""}
	golang     = &ecosystem{"/", ""}
	rust       = &ecosystem{"::", "-_"}
	// A distribution's name has no parts: zope.event is not within zope.
	pythonIndex = &ecosystem{"\x00", "-_."}
)

func (e *ecosystem) fold(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(e.alike, r) {
			return '_'
		}
		return r
	}, strings.ToLower(name))
}

// Dependency is one name that a file depends on.
type Dependency struct {
	Name string
	// Offset is where an import stands in the text.
	Offset    int
	ecosystem *ecosystem
}

// Is reports whether the dependency is the named package, or a part of it.
func (d Dependency) Is(name string) bool {
	rest, found := strings.CutPrefix(d.ecosystem.fold(d.Name), d.ecosystem.fold(name))
	return found && (rest == "" || strings.HasPrefix(rest, d.ecosystem.separator))
}

// Imports lists what a source file imports. Comments and strings import nothing.
func Imports(file, text string) []Dependency {
	interpreter := ""
	if strings.HasPrefix(text, "#!") {
		interpreter, _, _ = strings.Cut(text, "\n")
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".py", ".pyi", ".pyw", ".pyx":
		return pythonImports(text)
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro":
		return javaScriptImports(text)
	case ".go":
		return goImports(text)
	case ".rs":
		return rustImports(text)
	}
	switch {
	case strings.Contains(interpreter, "python"):
		return pythonImports(text)
	case strings.Contains(interpreter, "node"):
		return javaScriptImports(text)
	default:
		return nil
	}
}
