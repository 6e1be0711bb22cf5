package engine

// addRepository adds the repository's rules.
func (e *Engine) addRepository(*Context) error { return nil }
