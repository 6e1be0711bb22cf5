package tray

import (
	"strings"

	"fyne.io/systray"
)

func start(ready func()) {
	systray.SetTitle("Sayso")
	connect, _ := systray.RunWithExternalLoop(ready, nil)
	connect()
}

// The icon goes with the process's connection to the bus.
func stop() {}

// A single underscore would mark an access key, and vanish.
func escape(label string) string { return strings.ReplaceAll(label, "_", "__") }

func nativeIcon(png []byte) []byte { return png }
