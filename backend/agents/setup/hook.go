package setup

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported"
)

// InstalledHook returns the hook in an agent's settings, or nil.
func (m Machine) InstalledHook(id string) (*install.Hook, error) {
	d, err := supported.Find(id)
	if err != nil || m.Managed && !d.Folder.HasSystem() {
		return nil, err
	}
	part := d.Install.Parts(m.Job(d))[0]
	return hookIn(part.Path, part)
}

// ManagedHook returns the hook that the administrator installed for an agent, or nil.
func (m Machine) ManagedHook(id string) *install.Hook {
	d, err := supported.Find(id)
	if err != nil || !d.Folder.HasSystem() {
		return nil
	}
	m.Managed = true
	part := d.Install.Parts(m.Job(d))[0]
	for _, file := range append([]string{part.Path}, agent.FilesIn(m.Dir(d), d.Install.ManagedFiles)...) {
		// An agent does not load a file that Sayso cannot read either.
		if hook, _ := hookIn(file, part); hook != nil {
			return hook
		}
	}
	return nil
}

func hookIn(file string, format install.Part) (*install.Hook, error) {
	content, err := install.Read(file)
	if content == nil {
		return nil, err
	}
	argv, err := format.Command(content)
	if argv == nil {
		return nil, err
	}
	hook := &install.Hook{File: file, Argv: argv}
	if format.Line != nil {
		hook.Line = format.Line(content)
	}
	return hook, nil
}

// Job returns an agent's installation as it stands, for those who only look at it.
func (m Machine) Job(d *kit.Descriptor) *install.Job {
	saved, _ := m.readState() // a plan names this error
	return &m.newJob(d, saved).Job
}
