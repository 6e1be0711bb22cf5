package view

// Window is what only the window itself can do.
type Window struct {
	// Quit ends the app.
	Quit func()
	// PickFolder shows the system's picker at a folder. It returns "" if the person cancels.
	PickFolder func(start string) (string, error)
}

// folder reads a folder's name as the person typed it. A relative one starts at home, and the empty one stays empty.
func (a *API) folder(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	return a.home.Folder(string(a.home), typed)
}

// CheckFolder says what is wrong with a folder's name, if anything.
func (a *API) CheckFolder(typed string) error {
	_, err := a.folder(typed)
	return err
}

// PickFolder lets the person pick a folder, starting at the one that is typed. It returns "" if they cancel.
func (a *API) PickFolder(typed string) (string, error) {
	start, err := a.home.Folder(string(a.home), typed)
	if err != nil {
		start = string(a.home)
	}
	return a.window.PickFolder(start)
}
