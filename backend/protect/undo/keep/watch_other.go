//go:build !linux

package keep

import "sayso/backend/protect/undo/snapshot"

// watch ends at once: only Linux tells of changes in a way that leaves none on its way.
func watch(*snapshot.Tree, func()) {}
