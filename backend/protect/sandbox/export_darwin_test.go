package sandbox

func GuardsSockets() bool { return true }
