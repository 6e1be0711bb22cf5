package daemon

import (
	"time"

	"sayso/backend/ipc"
)

// supervisorHold is how long an ask waits for its supervisor. With zero it goes straight to the person.
func (d *Daemon) supervisorHold(*ipc.Ask) time.Duration { return 0 }

// serveSupervisors adds the supervisors' requests to d.handlers.
func (d *Daemon) serveSupervisors() {}
