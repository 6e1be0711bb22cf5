// Package catalog gathers the tables of every family of programs.
package catalog

import (
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/projects"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/program/services"
	"sayso/backend/analysis/program/shells"
	"sayso/backend/analysis/program/system"
)

// New returns the catalog. It is a function, since a variable would be filled in at start-up.
func New() *program.Catalog {
	return &program.Catalog{
		// The tables of the most used programs come first.
		Tables: [][]program.Entry{
			shells.Builtins, git.Programs, files.Readers, files.Searchers, files.Changers, languages.Editors,
			shells.Wrappers, shells.Shells, services.Forges,
			projects.JavaScriptTools, projects.BuildTools, projects.PythonTools, languages.Interpreters, projects.TaskRunners,
			services.NetworkClients, services.RemoteTools, system.ProcessTools, files.Archivers, files.Compressors,
			system.PackageManagers, services.Containers, services.Clusters, services.Infrastructure, services.Clouds,
			services.Hosting, services.DatabaseClients, services.Migrations, system.Tools, system.SecretStores, system.Agents,
			services.Messengers, outward.LocalTools, system.MacTools, system.WindowsTools,
		},
		Unknown:    outward.UnknownProgram,
		Finish:     reach.Finish,
		MayHarm:    reach.MayHarm,
		Redirected: reach.WriteToSocket,
		OnDisk:     onDisk,
	}
}

func onDisk(c *program.Call) {
	if !shells.WindowsScript(c) {
		languages.ProgramOnDisk(c)
	}
}
