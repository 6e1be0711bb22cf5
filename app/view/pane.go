package view

import "errors"

// ShowPane takes the person to the tmux pane of the agent that an ask comes from.
func (a *API) ShowPane(askID string) error {
	waiting, _ := a.model.current()
	for _, group := range waiting.Groups {
		for i := range group.Asks {
			if group.Asks[i].ID == askID {
				return group.Asks[i].Pane.Show()
			}
		}
	}
	return errors.New("that ask no longer waits")
}
