package notify

import "github.com/gen2brain/beeep"

// Plain shows notifications that have no buttons and cannot be withdrawn.
type Plain struct {
	// Icon is a PNG image.
	Icon []byte
}

// Show implements Server.
func (p Plain) Show(n Notification) (func(), error) {
	n = n.Inert()
	return func() {}, beeep.Notify(n.Title, n.Body, p.Icon)
}
