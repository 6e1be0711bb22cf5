package engine

import (
	"sayso/backend/action"
	"sayso/backend/text/mask"
)

// variable looks a name up in the agent's environment, and keeps the answer with the call.
func (e *Engine) variable(call *action.Call, name string) string {
	if value, kept := call.Variables[name]; kept || e.env.Getenv == nil {
		return value
	}
	value := mask.Text(e.env.Getenv(name))
	if value != "" {
		if call.Variables == nil {
			call.Variables = map[string]string{}
		}
		call.Variables[name] = value
	}
	return value
}
