package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gen2brain/beeep"
	"github.com/spf13/cobra"

	"sayso/backend/agents/setup"
	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/text/display"
)

func (s *session) daemonCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "daemon",
		Short: "Hold asks with no window, until they are answered from a terminal",
		Long: `Hold asks with no window, until they are answered with "sayso inbox".

If the app or another command hosts the daemon already, this one stands by and
takes over when that exits.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			announcer := announcer{out: cmd.OutOrStdout(), popUp: s.popUp()}
			for snapshot := range client.NewHost(s.home, setup.Mirror).Watch(ctx, inbox.Watch{}) {
				if snapshot.Failed && !announcer.last.Connected {
					return errors.New(snapshot.Notices[0])
				}
				announcer.announce(snapshot)
			}
			return nil
		},
	}
}

// announcer tells what is new in each snapshot.
type announcer struct {
	out   io.Writer
	popUp func(text string)
	last  inbox.Snapshot
}

func (a *announcer) announce(now inbox.Snapshot) {
	switch {
	case !now.Connected || a.last.Connected && now.Hosting == a.last.Hosting:
	case now.Hosting:
		fmt.Fprintln(a.out, `The daemon is running. Answer asks with "sayso inbox".`)
	default:
		fmt.Fprintln(a.out, "Another process hosts the daemon. This one takes over when that exits.")
	}
	for _, notice := range now.Notices {
		if !slices.Contains(a.last.Notices, notice) {
			fmt.Fprintln(a.out, notice)
		}
	}
	known := map[string]bool{}
	for _, group := range a.last.Groups {
		known[group.Key] = !group.Supervised
	}
	var news []string
	for _, group := range now.Groups {
		if !group.Supervised && !known[group.Key] {
			news = append(news, group.Asks[0].Agent+" asks: "+group.Title)
			fmt.Fprintf(a.out, "%s  %s  %s\n", time.Now().Format(time.TimeOnly), group.ID, news[len(news)-1])
		}
	}
	// The app has notifications of its own, with buttons.
	if len(news) > 0 && now.Hosting && !now.Window {
		if len(now.Groups) > 1 {
			news[0] += " (" + display.Count(now.Waiting(), "ask") + " in all)"
		}
		a.popUp(news[0])
	}
	a.last = now
}

// popUpPause turns a burst of asks into one notification.
const popUpPause = 3 * time.Second

// popUp returns a function that shows a desktop notification, and never waits for it.
func (s *session) popUp() func(text string) {
	latest := make(chan string, 1)
	go func() {
		beeep.AppName = "Sayso"
		for text := range latest {
			if config, _ := s.home.Config(); config.Notifications && canPopUp() {
				_ = beeep.Notify(`Waiting in "sayso inbox"`, withoutMarkup.Replace(text), "") // The ask is printed too.
				time.Sleep(popUpPause)
			}
		}
	}()
	return func(text string) {
		select {
		case <-latest:
		default:
		}
		latest <- text
	}
}

// withoutMarkup leaves nothing that a notification server, or the script through which beeep reaches one, would act on.
var withoutMarkup = strings.NewReplacer("<", "‹", ">", "›", "&", "＆", "$", "＄", "`", "‵", `"`, "″", `\`, "⧵")

// canPopUp keeps beeep from starting a session bus on a server.
func canPopUp() bool { return runtime.GOOS != "linux" || os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" }
