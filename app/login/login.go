// Package login starts the app, hidden, when the person logs in.
package login

// HiddenFlag is the app's flag that keeps its window closed at the start.
const HiddenFlag = "--hidden"
