package engine

import "sayso/backend/team"

// addRepository adds the repository's asks and denies, and the allows and checks that the person trusts.
func (e *Engine) addRepository(c *Context) error {
	repository, err := team.Load(e.env.Home, c.Workspace)
	c.Policy.Add(repository.Rules()...)
	c.Policy.Checks = repository.Checks()
	return err
}
