package engine

import (
	"maps"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/mask"
)

// variable looks a name up in the agent's environment, and keeps the answer with the call.
func (e *Engine) variable(call *action.Call, name string) string {
	if value, kept := call.Variables[name]; kept || e.env.Getenv == nil {
		return value
	}
	value := mask.Text(e.env.Getenv(name))
	if isCredential(name, value) {
		value = mask.Mark
	}
	if value != "" {
		keepVariable(call, name, value)
	}
	return value
}

// credentials lists the agent's variables that hold one. The call keeps only their names.
func (e *Engine) credentials(call *action.Call) []string {
	var found []string
	if e.env.Environ == nil {
		for _, name := range slices.Sorted(maps.Keys(call.Variables)) {
			if value := call.Variables[name]; strings.Contains(value, mask.Mark) {
				found = append(found, name+"="+value)
			}
		}
		return found
	}
	for _, variable := range e.env.Environ() {
		if name, value, _ := strings.Cut(variable, "="); isCredential(name, value) {
			found = append(found, variable)
			keepVariable(call, name, mask.Mark)
		} else if masked := mask.Text(value); masked != value {
			found = append(found, variable)
			keepVariable(call, name, masked)
		}
	}
	return found
}

// isCredential leaves out a switch or a path under a secret's name.
func isCredential(name, value string) bool {
	const shortest = 8
	return len(value) >= shortest && value[0] != '/' && mask.IsSecretName(name)
}

func keepVariable(call *action.Call, name, value string) {
	if call.Variables == nil {
		call.Variables = map[string]string{}
	}
	call.Variables[name] = value
}
