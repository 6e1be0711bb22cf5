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

// language tells a source file's language by its name or its first line. It is nil for any other file.
func language(file, text string) *ecosystem {
	switch strings.ToLower(path.Ext(file)) {
	case ".py", ".pyi", ".pyw", ".pyx":
		return python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro":
		return javaScript
	case ".go":
		return golang
	case ".rs":
		return rust
	}
	switch first, _, _ := strings.Cut(text, "\n"); {
	case !strings.HasPrefix(first, "#!"):
		return nil
	case strings.Contains(first, "python"):
		return python
	case strings.Contains(first, "node"):
		return javaScript
	default:
		return nil
	}
}

// Reread reports whether a new name makes a file a manifest, or source of a language, that it was not.
func Reread(oldName, newName string) bool {
	_, was := manifest(oldName)
	_, is := manifest(newName)
	now := language(newName, "")
	return is != nil && is != was || now != nil && now != language(oldName, "")
}

// Imports lists what a source file imports. Comments and strings import nothing.
func Imports(file, text string) []Dependency {
	switch language(file, text) {
	case python:
		return pythonImports(text)
	case javaScript:
		return javaScriptImports(text)
	case golang:
		return goImports(text)
	case rust:
		return rustImports(text)
	default:
		return nil
	}
}
