// Package app runs the desktop app on Wails, and joins its window, tray and
// notifications to one model.
package app

import (
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"sayso/app/glance"
	"sayso/app/instance"
	"sayso/app/notify"
	"sayso/app/view"
	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/text/display"
	"sayso/tray"
)

//go:embed icon.png
var icon []byte

// How long changes are gathered before they are drawn. Agents ask in bursts, and each new notification makes a sound.
const (
	trayGather   = 30 * time.Millisecond
	notifyGather = 250 * time.Millisecond
)

type app struct {
	model   *view.Model
	claim   *instance.Instance
	desktop *desktop
	tray    *tray.Tray
	hidden  bool

	// window is Wails's handle. It is set before started closes.
	window  context.Context
	started chan struct{}
	// stop ends the work that runs beside the window.
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Run shows the app until it quits. Where it runs already, that one shows its window instead.
func Run(assets fs.FS, hidden bool) error {
	dir, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	if err := prepareSystem(); err != nil {
		return err
	}
	home := store.Home(dir)
	claim, err := instance.Claim(home)
	switch {
	case errors.Is(err, instance.ErrRunning) && hidden:
		return nil
	case errors.Is(err, instance.ErrRunning):
		return instance.Wake(home)
	case err != nil:
		return err
	}
	defer claim.Close()

	ctx, stop := context.WithCancel(context.Background())
	a := &app{claim: claim, desktop: openDesktop(), hidden: hidden, started: make(chan struct{}), stop: stop}
	defer a.shutDown()
	a.model = view.NewModel(home, a.emit)
	// Asks are held from here on, while the window still loads.
	a.running.Go(func() { a.model.Run(ctx) })
	if a.desktop.canHaveTray() {
		a.tray = tray.Start(tray.Actions{Open: func() { a.reveal(view.Reveal{}) }, SetMode: a.setMode, Quit: a.quit})
		go a.model.Follow(ctx, trayGather, a.drawTray)
	}
	return wails.Run(a.options(ctx, assets))
}

func (a *app) options(ctx context.Context, assets fs.FS) *options.App {
	return &options.App{
		Title: "Sayso", Width: 1020, Height: 720, MinWidth: 460, MinHeight: 480,
		StartHidden:       a.hidden,
		HideWindowOnClose: true,
		AssetServer:       &assetserver.Options{Assets: assets},
		Bind:              []any{view.NewAPI(a.model, view.Window{Quit: a.quit, PickFolder: a.pickFolder})},
		ErrorFormatter:    view.ErrorText,
		OnStartup:         func(window context.Context) { a.startUp(ctx, window) },
		// On macOS, quitting never returns from wails.Run.
		OnShutdown: func(context.Context) { a.shutDown() },
		// The page is plain enough to do without the GPU, and its drivers' memory.
		Linux: &linux.Options{Icon: icon, ProgramName: "sayso-desktop", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:   &mac.Options{About: &mac.AboutInfo{Title: "Sayso", Icon: icon}},
	}
}

func (a *app) startUp(ctx, window context.Context) {
	a.window = window
	close(a.started)
	go a.claim.Serve(func() { a.reveal(view.Reveal{}) })
	go a.desktop.watchTray(ctx, func(present bool) { a.model.Notify("tray", trayNotice(present)) })
	a.running.Go(func() { a.notify(ctx) })
}

func trayNotice(present bool) string {
	if present {
		return ""
	}
	return "This desktop has no tray. If you close this window, start Sayso again to bring it back."
}

// notify keeps the notifications in step until ctx ends, and then withdraws them.
func (a *app) notify(ctx context.Context) {
	server, err := a.desktop.notifications(a.window)
	report := func(err error) {
		text := ""
		if err != nil {
			text = "Notifications cannot be shown: " + err.Error() + "."
		}
		a.model.Notify("notifications", text)
	}
	if report(err); server == nil {
		return
	}
	notifier := notify.New(server, a.choose)
	a.model.Follow(ctx, notifyGather, func(waiting *view.Inbox, status *view.Status) {
		var groups []inbox.Group
		var receipt *manage.Receipt
		if status.Notifications {
			groups = waiting.ForPerson()
			if status.Receipt != nil && status.Receipt.Outside {
				receipt = &status.Receipt.Receipt
			}
		}
		if err := notifier.Update(groups, receipt); len(groups) > 0 {
			report(err)
		}
	})
	_ = notifier.Update(nil, nil) // Withdrawing cannot fail.
}

func (a *app) shutDown() {
	a.stop()
	a.running.Wait()
	if a.tray != nil {
		a.tray.Stop()
	}
}

func (a *app) emit(event view.Event) {
	<-a.started
	runtime.EventsEmit(a.window, event.EventName(), event)
}

// reveal brings the window up at the inbox. Only the person's own click or start leads here.
func (a *app) reveal(where view.Reveal) {
	a.model.Reveal(where)
	<-a.started
	runtime.WindowShow(a.window)
	runtime.WindowUnminimise(a.window)
}

func (a *app) quit() {
	<-a.started
	runtime.Quit(a.window)
}

func (a *app) pickFolder(start string) (string, error) {
	return runtime.OpenDirectoryDialog(a.window, runtime.OpenDialogOptions{Title: "Choose a folder", DefaultDirectory: start})
}

// choose acts on a click in the tray or on a notification.
func (a *app) choose(key string, choice glance.Choice) {
	switch {
	case choice.Answer != nil:
		if err := a.model.Answer(*choice.Answer, true); err != nil && !errors.Is(err, client.ErrStale) {
			a.fail("Your answer did nothing", err)
		}
	case choice.TakeBack != nil:
		if err := a.model.TakeBack(choice.TakeBack); err != nil {
			a.fail("It is still saved", err)
		}
	default:
		a.reveal(view.Reveal{Key: key})
	}
}

func (a *app) setMode(mode policy.Mode) {
	if notice, err := a.model.SetMode(mode); err != nil {
		a.fail("The mode stays as it was", err)
	} else if notice != "" {
		a.reveal(view.Reveal{Message: notice})
	}
}

// fail says in the window why a click outside it did nothing.
func (a *app) fail(outcome string, err error) {
	a.reveal(view.Reveal{Message: outcome + ": " + display.Line(err.Error()), Failed: true})
}
