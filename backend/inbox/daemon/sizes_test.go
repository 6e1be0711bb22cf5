//go:build !soak

package daemon_test

const (
	loadAgents = 8
	loadCalls  = 400
	loadHeld   = 40
	kills      = 12
)
