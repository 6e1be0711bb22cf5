package engine

import "errors"

// addLaunch adds what sayso run bound to this launch.
func (e *Engine) addLaunch(c *Context) error {
	launch := &e.env.Launch
	c.Policy.Add(launch.Denies...)
	if launch.Problem != "" {
		return errors.New(launch.Problem)
	}
	return nil
}
