//go:build !linux

package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"sayso/app/glance"
	"sayso/app/notify"
)

func prepareSystem() error { return nil }

// desktop is macOS or Windows, which always have a tray.
type desktop struct{}

func openDesktop() *desktop { return &desktop{} }

func (*desktop) canHaveTray() bool { return true }

func (*desktop) watchTray(context.Context, func(present bool)) {}

func (*desktop) notifications(window context.Context) (notify.Server, error) {
	// This fails on a Mac for a program outside an app bundle.
	if runtime.InitializeNotifications(window) != nil {
		return notify.Plain{Icon: icon}, nil
	}
	server := &native{window: window}
	runtime.OnNotificationResponse(window, server.receive)
	allowed, err := runtime.RequestNotificationAuthorization(window)
	if err == nil && !allowed {
		err = errors.New("they are switched off for Sayso in the system's settings")
	}
	return server, err
}

// native shows notifications through the Wails runtime.
type native struct {
	window context.Context
	// shown maps ids to notifications. Windows cannot withdraw one, so its buttons are disarmed by leaving this map.
	shown sync.Map
	count atomic.Int64
}

// bodyAction is what Wails reports for a click on the body.
const bodyAction = "DEFAULT_ACTION"

func (s *native) Show(n notify.Notification) (func(), error) {
	n = n.Inert()
	var category runtime.NotificationCategory
	for _, choice := range n.Choices {
		category.ID += choice.Label + ";"
		category.Actions = append(category.Actions, runtime.NotificationAction{ID: choice.Label, Title: choice.Label})
	}
	if err := runtime.RegisterNotificationCategory(s.window, category); err != nil {
		return nil, err
	}
	// The time keeps an id apart from those that an earlier run left on the screen.
	id := fmt.Sprint(time.Now().UnixNano(), "-", s.count.Add(1))
	s.shown.Store(id, n)
	err := runtime.SendNotificationWithActions(s.window, runtime.NotificationOptions{ID: id, Title: n.Title, Body: n.Body, CategoryID: category.ID})
	return func() {
		s.shown.Delete(id)
		_ = runtime.RemoveDeliveredNotification(s.window, id) // One that stays can answer nothing.
	}, err
}

func (s *native) receive(result runtime.NotificationResult) {
	value, _ := s.shown.Load(result.Response.ID)
	n, known := value.(notify.Notification)
	if !known || result.Error != nil {
		return
	}
	action := result.Response.ActionIdentifier
	if i := slices.IndexFunc(n.Choices, func(choice glance.Choice) bool { return choice.Label == action }); i >= 0 {
		n.Choose(n.Choices[i])
	} else if action == bodyAction {
		n.Choose(glance.Open)
	}
}
