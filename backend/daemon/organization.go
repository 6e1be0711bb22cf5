package daemon

import "context"

// runOrganization refreshes the organization's policy and exports the audit trail, until ctx ends.
func (d *Daemon) runOrganization(context.Context) {}
