package sandbox

func GuardsSockets() bool { return landlockVersion() >= abiSockets }
