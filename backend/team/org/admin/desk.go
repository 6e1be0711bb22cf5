package admin

import (
	"sayso/backend/store"
	"sayso/backend/team/org"
)

const (
	deskName    = "administrator.json"
	deskVersion = 1
)

// desk is what an administrator's machine remembers between commands.
type desk struct {
	Version int `json:"version"`
	// File is the policy file that was last started or signed.
	File string `json:"file"`
	// Publications holds the last one of each policy, by its key.
	Publications map[string]publication `json:"publications"`
}

type publication struct {
	Destination string `json:"destination"`
	// Local is set for a file on a disk or a share. OncePushed is where members find one that lies in a checkout.
	Local      bool       `json:"local,omitempty"`
	OncePushed string     `json:"once_pushed,omitempty"`
	Signature  string     `json:"signature"`
	Terms      []org.Term `json:"terms"`
}

func readDesk(home store.Home) (desk, error) {
	var d desk
	err := store.ReadJSON(home.Path(deskName), deskVersion, &d)
	return d, err
}

func updateDesk(home store.Home, change func(*desk)) error {
	var d desk
	return home.UpdateJSON(deskName, deskVersion, &d, func() error {
		d.Version = deskVersion
		if d.Publications == nil {
			d.Publications = map[string]publication{}
		}
		change(&d)
		return nil
	})
}
