package tray

import (
	"bytes"
	"image/png"
	"runtime"
	"strings"

	"fyne.io/systray"
	ico "github.com/sergeymakinen/go-ico"
)

func start(ready func()) {
	go func() {
		// A window's messages come to the thread that made it.
		runtime.LockOSThread()
		systray.Run(ready, nil)
	}()
}

func stop() { systray.Quit() }

// A single ampersand would mark an access key, and vanish.
func escape(label string) string { return strings.ReplaceAll(label, "&", "&&") }

func nativeIcon(data []byte) []byte {
	var icon bytes.Buffer
	if image, err := png.Decode(bytes.NewReader(data)); err == nil {
		// The embedded images are sound, and a buffer takes any write.
		_ = ico.Encode(&icon, image)
	}
	return icon.Bytes()
}
