package deps

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/modfile"
)

type manifestReader func(text string) ([]string, error)

func manifest(file string) (manifestReader, *ecosystem) {
	name := strings.ToLower(path.Base(file))
	listsRequirements := strings.Contains(name, "requirements") || path.Base(path.Dir(file)) == "requirements"
	switch {
	case name == "package.json":
		return packageJSON, javaScript
	case name == "go.mod":
		return goMod, golang
	case name == "cargo.toml":
		return tomlManifest, rust
	case name == "pyproject.toml" || name == "pipfile":
		return tomlManifest, pythonIndex
	case name == "setup.py":
		return setupPy, pythonIndex
	case name == "setup.cfg" || name == "environment.yml" || name == "environment.yaml":
		return indentedRequirements, pythonIndex
	case listsRequirements && (path.Ext(name) == ".txt" || path.Ext(name) == ".in"):
		return requirementsFile, pythonIndex
	default:
		return nil, nil
	}
}

// IsManifest reports whether a file's name is that of a manifest.
func IsManifest(file string) bool {
	read, _ := manifest(file)
	return read != nil
}

var anyName = regexp.MustCompile(`[\w@][\w./-]*`)

// Declared lists the dependencies of a manifest, and nothing for any other file.
// A manifest that does not parse is taken to declare every name in it.
func Declared(file, text string) []Dependency {
	read, e := manifest(file)
	if read == nil {
		return nil
	}
	names, err := read(text)
	if err != nil {
		names = anyName.FindAllString(text, -1)
	}
	found := make([]Dependency, len(names))
	for i, name := range names {
		found[i] = Dependency{Name: name, ecosystem: e}
	}
	return found
}

func packageJSON(text string) ([]string, error) {
	var file struct{ Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string }
	err := json.Unmarshal([]byte(text), &file)
	var names []string
	for _, section := range []map[string]string{file.Dependencies, file.DevDependencies, file.PeerDependencies, file.OptionalDependencies} {
		for name, version := range section {
			names = append(names, name)
			if aliased, found := strings.CutPrefix(version, "npm:"); found {
				names = append(names, withoutVersion(aliased))
			}
		}
	}
	return names, err
}

func goMod(text string) ([]string, error) {
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, required := range file.Require {
		names = append(names, required.Mod.Path)
	}
	for _, replaced := range file.Replace {
		names = append(names, replaced.New.Path)
	}
	return names, nil
}

// tomlManifest reads Cargo.toml, Pipfile and pyproject.toml, whichever tool's tables that uses.
func tomlManifest(text string) ([]string, error) {
	var file map[string]any
	err := toml.Unmarshal([]byte(text), &file)
	return tomlNames(file), err
}

func tomlNames(table map[string]any) []string {
	var names []string
	for key, value := range table {
		inner, _ := value.(map[string]any)
		switch {
		case key == "optional-dependencies" || key == "dependency-groups":
			names = append(names, requirements(slices.Collect(maps.Values(inner)))...)
		case strings.HasSuffix(key, "dependencies") || key == "requires":
			names = append(append(names, requirements(value)...), tableNames(inner)...)
		case key == "packages" || key == "dev-packages":
			names = append(names, tableNames(inner)...)
		default:
			names = append(names, tomlNames(inner)...)
		}
	}
	return names
}

// tableNames reads a table with one entry for each dependency, or for each group of them.
func tableNames(table map[string]any) []string {
	var names []string
	for name, value := range table {
		if group, _ := value.([]any); requirements(group) != nil {
			names = append(names, requirements(group)...)
			continue
		}
		details, _ := value.(map[string]any)
		if renamed, isRenamed := details["package"].(string); isRenamed {
			name = renamed
		}
		names = append(names, name)
	}
	return names
}

var (
	requirement = regexp.MustCompile(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#\\]|--)`)
	egg         = regexp.MustCompile(`[#&]egg=([\w.-]+)`)
	pythonText  = regexp.MustCompile(`"([^"\n]*)"|'([^'\n]*)'|#.*`)
	// indented is an item of a list in setup.cfg or environment.yml.
	indented = regexp.MustCompile(`(?m)^(?:[ \t]*- +(?:[\w-]+::)?|[ \t]+|\w+_requires? *= *)(.+)`)
)

// requirements returns the names in a requirement such as "requests[socks]>=2", or in nested lists of them.
func requirements(value any) []string {
	var names []string
	switch value := value.(type) {
	case string:
		for _, form := range []*regexp.Regexp{requirement, egg} {
			if match := form.FindStringSubmatch(value); match != nil {
				names = append(names, match[1])
			}
		}
	case []any:
		for _, item := range value {
			names = append(names, requirements(item)...)
		}
	}
	return names
}

func requirementsFile(text string) ([]string, error) {
	var names []string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			names = append(names, requirements(line)...)
		}
	}
	return names, nil
}

func setupPy(text string) ([]string, error) { return captured(pythonText, text), nil }

func indentedRequirements(text string) ([]string, error) { return captured(indented, text), nil }

func captured(expression *regexp.Regexp, text string) []string {
	var names []string
	for _, match := range expression.FindAllStringSubmatch(text, -1) {
		names = append(names, requirements(strings.Join(match[1:], ""))...)
	}
	return names
}
