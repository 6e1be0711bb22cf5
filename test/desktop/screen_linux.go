package desktop

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"sayso/test/testkit"
)

// Colours of the light look, from frontend/src/style.css.
var (
	Page      = color.RGBA{0xf7, 0xf7, 0xf9, 0xff}
	Accent    = color.RGBA{0x51, 0x57, 0xe0, 0xff}
	Surface   = color.RGBA{0xff, 0xff, 0xff, 0xff}
	FocusRing = color.RGBA{0x41, 0x47, 0xc9, 0xff}
)

// Screen is the display's pixels as they are at each moment. WebKit's driver
// does not connect to Wails, so tests see the real window as a person does.
type Screen struct {
	t      testing.TB
	pixels []byte
	stride int
	bounds image.Rectangle
}

// openScreen maps Xvfb's frame buffer, an XWD file with four bytes to a pixel.
func openScreen(t testing.TB, path string) *Screen {
	t.Helper()
	file, err := os.Open(path)
	testkit.Check(t, err)
	defer file.Close()
	info, err := file.Stat()
	testkit.Check(t, err)
	data, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	testkit.Check(t, err)
	field := func(index int) int { return int(binary.BigEndian.Uint32(data[4*index:])) }
	const headerSize, width, height, bytesPerLine, colours, colourSize = 0, 4, 5, 12, 19, 12
	return &Screen{t, data[field(headerSize)+colourSize*field(colours):], field(bytesPerLine), image.Rect(0, 0, field(width), field(height))}
}

func (s *Screen) ColorModel() color.Model { return color.RGBAModel }
func (s *Screen) Bounds() image.Rectangle { return s.bounds }
func (s *Screen) At(x, y int) color.Color { return s.at(x, y) }

func (s *Screen) at(x, y int) color.RGBA {
	pixel := s.pixels[y*s.stride+4*x:]
	return color.RGBA{pixel[2], pixel[1], pixel[0], 0xff}
}

// Find returns the middle of the first horizontal stretch of a colour that is at least so wide.
func (s *Screen) Find(colour color.RGBA, width int) (image.Point, bool) {
	const step, thinnest = 4, 2
	for y := 0; y < s.bounds.Dy(); y += thinnest {
		for x, run := 0, 0; x < s.bounds.Dx(); x += step {
			if run += step; s.at(x, y) != colour {
				run = 0
			} else if run >= width {
				return image.Pt(x-width/2, y+step), true
			}
		}
	}
	return image.Point{}, false
}

// Await looks every millisecond, so that benchmarks can time it, until a stretch is on the screen or gone from it.
func (s *Screen) Await(what string, colour color.RGBA, width int, present bool) image.Point {
	s.t.Helper()
	for deadline := time.Now().Add(testkit.Patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if at, found := s.Find(colour, width); found == present {
			return at
		}
	}
	s.t.Fatalf("waited in vain for %s", what)
	return image.Point{}
}

// Save photographs the screen into the folder that SCREENSHOTS names, if it is set.
func (s *Screen) Save(name string) {
	s.t.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		file, err := os.Create(dir + "/desktop-" + name + ".png")
		testkit.Check(s.t, err)
		defer file.Close()
		testkit.Check(s.t, png.Encode(file, s))
	}
}

// AwaitWindow waits until the page is on the screen, or gone from it.
func (d *Desktop) AwaitWindow(open bool) {
	d.t.Helper()
	d.Screen.Await("the window to open or close", Page, 400, open)
	if open {
		// Until it has loaded, the window is blank: first in the page's colour, and then for a moment white.
		d.Screen.Await("the sidebar's logo", Accent, 12, true)
	}
}

// AwaitCard waits until a card's "Allow once" is on the screen, or gone from it. Nothing else in the accent colour is as wide.
func (d *Desktop) AwaitCard(open bool) image.Point {
	d.t.Helper()
	return d.Screen.Await("a card to come or go", Accent, 80, open)
}

// inputPause outlasts a new card's wait, which input that comes too soon starts anew.
const inputPause = 1500 * time.Millisecond

// Repeat gives an input until it has had its effect, since nothing tells a test when a desktop is ready for one.
func (d *Desktop) Repeat(what string, input func(), done func() bool) {
	d.t.Helper()
	var last time.Time
	testkit.Eventually(d.t, what, func() bool {
		if !done() && time.Since(last) > inputPause {
			input()
			last = time.Now()
		}
		return done()
	})
}

// Insist repeats an input until no ask waits, since a card that has just appeared takes none.
func (d *Desktop) Insist(input func()) {
	d.t.Helper()
	time.Sleep(inputPause)
	d.Repeat("the window to answer", input, func() bool {
		snapshot, err := d.Client.Snapshot(d.t.Context())
		return err == nil && snapshot.Waiting() == 0
	})
}

// Click clicks a point.
func (d *Desktop) Click(at image.Point) {
	d.t.Helper()
	// The pointer leaves again, since a button beneath it has another colour and would not be found.
	d.Do("xdotool", "mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1", "mousemove", "0", "0")
}

// Press presses keys, as xdotool names them.
func (d *Desktop) Press(keys ...string) {
	d.t.Helper()
	d.Do("xdotool", append([]string{"key"}, keys...)...)
}

// CloseWindow closes the app's window, as its close button does.
func (d *Desktop) CloseWindow() {
	d.t.Helper()
	d.Repeat("the window to close", func() {
		// It fails if the window has closed meanwhile.
		_ = d.command("xdotool", "search", "--onlyvisible", "--name", "^Sayso$", "windowactivate").Run()
		d.Press("alt+F4")
	}, func() bool {
		_, open := d.Screen.Find(Page, 400)
		return !open
	})
}
