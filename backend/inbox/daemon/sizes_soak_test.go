//go:build soak

package daemon_test

const (
	loadAgents = 64
	loadCalls  = 100_000
	loadHeld   = 500
	kills      = 200
)
