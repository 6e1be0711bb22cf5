package tray

import "fyne.io/systray"

func start(ready func()) {
	attach, _ := systray.RunWithExternalLoop(ready, nil)
	attach()
}

// The icon goes with the process.
func stop() {}

func escape(label string) string { return label }

func nativeIcon(png []byte) []byte { return png }
