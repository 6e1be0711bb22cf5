// Package footprint is the guards' view of the supported agents: the files,
// commands and flags of all of them, in static tables that cost the hook nothing
// at start-up. It imports nothing, so the analysis and the policy may use it.
package footprint
