//go:build bindings

package main

// wails build runs the program once, with this tag, to have it write the page's
// types. Those come from make bindings, and a build must not start the app.
func main() {}
