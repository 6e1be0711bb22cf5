// Package adapters is the hook's view of the supported agents: their adapters
// alone, so that it links nothing of setup, doctor, import or export.
package adapters

import (
	"slices"

	"sayso/backend/agents/agent"
)

// ForBareCommand returns the adapter for a hook that was started without the name of an agent.
func ForBareCommand() agent.Adapter {
	return All[slices.IndexFunc(All, func(a agent.Adapter) bool { return a.Traits().RunByOthers })]
}
