package action

// Cleans reports whether a Write removes the files of a tree that git does not track, as git clean does. It is no
// Delete, since that would count the tracked files too.
func (a *Action) Cleans() bool { return a.Kind == Write && a.Tree != nil && a.Tree.SkipsTracked }
