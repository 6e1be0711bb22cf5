// Package task remembers the person's latest request to each session of an
// agent. The hook writes it, the checker holds calls against it, and cards show it.
package task

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/store"
	"sayso/backend/text/mask"
)

// Folder is where requests lie, in Sayso's folder.
const Folder = "prompts"

const (
	version = 1
	life    = 7 * 24 * time.Hour
	// maxLength keeps a pasted log from filling a small model's context.
	maxLength = 4000
	// minTopic is the length in bytes of a request that stands by itself.
	minTopic = 24
)

// Task is one request. A new request begins a new task, even in the same words.
type Task struct {
	Version int       `json:"version"`
	Request string    `json:"request"`
	Since   time.Time `json:"since"`
	// Topic is the latest request that says what the work is, which a reply such as "yes, go on" does not.
	Topic string `json:"topic,omitempty"`
}

func file(home store.Home, call *action.Call) string {
	sum := sha256.Sum256([]byte(call.Agent + "\x00" + call.Session))
	return home.Path(Folder, hex.EncodeToString(sum[:16])+".json")
}

// Begin records a request, with its tokens masked, and clears away those of old sessions.
func Begin(home store.Home, call *action.Call, request string) error {
	old, _ := os.ReadDir(home.Path(Folder))
	for _, entry := range old {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > life {
			_ = os.Remove(filepath.Join(home.Path(Folder), entry.Name()))
		}
	}
	request = mask.Text(request)
	if len(request) > maxLength {
		request = strings.ToValidUTF8(request[:maxLength/2]+" … "+request[len(request)-maxLength/2:], "")
	}
	topic := request
	if earlier, _ := Of(home, call); earlier.Topic != "" && len(request) < minTopic {
		topic = earlier.Topic
	}
	return store.WriteJSON(file(home, call), Task{version, request, time.Now(), topic}, 0o600)
}

// End forgets the session's request.
func End(home store.Home, call *action.Call) { _ = os.Remove(file(home, call)) }

// Of returns the task that a call belongs to. Its Request is "" where none is known.
func Of(home store.Home, call *action.Call) (Task, error) {
	var t Task
	err := store.ReadJSON(file(home, call), version, &t)
	return t, err
}
