package view

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sayso/app/login"
	"sayso/backend/agents/setup"
	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// API is all that the window can call. frontend/src/lib/bindings.ts is generated from it.
type API struct {
	model   *Model
	home    store.Home
	manager manage.Manager
	window  Window

	// plan is the change to agents' settings that the person was shown last.
	plan atomic.Pointer[setup.Plan]

	previews previews

	mutex sync.Mutex
	// stopWork ends the long call that runs, of which there is one at a time.
	stopWork context.CancelFunc
}

// NewAPI returns the window's calls.
func NewAPI(model *Model, window Window) *API {
	return &API{model: model, home: model.home, manager: model.manager, window: window, stopWork: func() {}}
}

// Start has the whole inbox and the status sent to a page that has just loaded.
func (a *API) Start() { a.model.greetPage() }

// Refresh reads the status anew.
func (a *API) Refresh() { a.model.refresh() }

// Quit ends the app.
func (a *API) Quit() { a.window.Quit() }

// StopWork ends a replay, a test ask, or the joining of an organization.
func (a *API) StopWork() { a.beginWork() }

func (a *API) beginWork() context.Context {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.stopWork()
	var ctx context.Context
	ctx, a.stopWork = context.WithCancel(context.Background())
	return ctx
}

// Unblocks offers the ways forward from a recent deny.
func (a *API) Unblocks(id string) ([]manage.Unblock, error) {
	deny, err := a.deny(id)
	if err != nil {
		return nil, err
	}
	return shown(a.manager.Unblocks(deny.Repository, deny.Blocks)), nil
}

// Unblock takes a way forward from a recent deny.
func (a *API) Unblock(id string, way manage.Way) error {
	deny, err := a.deny(id)
	if err != nil {
		return err
	}
	receipt, err := a.manager.UnblockWithReceipt(way, deny.Repository, deny.Blocks)
	if err == nil {
		a.model.showReceipt(receipt, false)
	}
	return err
}

func (a *API) deny(id string) (inbox.Deny, error) {
	waiting, _ := a.model.current()
	i := slices.IndexFunc(waiting.Denies, func(deny inbox.Deny) bool { return deny.ID == id })
	if i < 0 {
		return inbox.Deny{}, errors.New("the list of denies has changed: pick the call again")
	}
	return waiting.Denies[i], nil
}

// SetMode switches the mode, and returns a line that the person should read, or "".
func (a *API) SetMode(mode policy.Mode) (string, error) { return a.model.SetMode(mode) }

// Config returns the settings.
func (a *API) Config() (store.Config, error) { return show(a.home.Config()) }

// Set changes one setting, by its key in config.toml.
func (a *API) Set(key, value string) error {
	_, err := a.manager.Set(key, value)
	return err
}

// StartsAtLogin reports whether the app starts at login.
func (a *API) StartsAtLogin() bool { return login.Enabled(a.home) }

// StartAtLogin decides whether the app starts at login.
func (a *API) StartAtLogin(on bool) error {
	if !on {
		return login.Disable(a.home)
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("the app cannot find its own program: %w", err)
	}
	return login.Enable(a.home, program)
}

// CloseWizard keeps the wizard from opening at the next start.
func (a *API) CloseWizard() error {
	var file desktopFile
	return a.home.UpdateJSON(desktopName, desktopVersion, &file, func() error {
		file = desktopFile{desktopVersion, true}
		return nil
	})
}

// progress returns a function that tells the window how far a call has come, at a pace that it can draw.
func (a *API) progress() func(done, total int64) {
	const pause = 50 * time.Millisecond
	var sent atomic.Int64
	return func(done, total int64) {
		if now := time.Now().UnixNano(); now-sent.Load() >= int64(pause) {
			sent.Store(now)
			a.model.feed.emit(Progress{done, total})
		}
	}
}
