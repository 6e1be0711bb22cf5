package system

import (
	"sayso/backend/action"
	"sayso/backend/analysis/program"
)

// PackageManagers install programs for the whole machine.
var PackageManagers = []program.Entry{
	{Names: "brew", Operands: program.Ignored, Rows: []program.Row{
		{When: "shellenv", Traits: action.ReadOnly, Output: program.ShellSetup},
		{When: "list|ls|config", Traits: action.ReadOnly},
		{When: "install|upgrade|update", Traits: action.NeedsNetwork},
		{When: "$ --prefix", Traits: action.ReadOnly},
	}},
	{Names: "apt apt-get dnf yum zypper apk snap flatpak port winget choco", Operands: program.Ignored, Rows: []program.Row{
		{When: "install|add|update", Traits: action.NeedsNetwork},
		{When: "list|show|search|info !-o|c", Traits: action.ReadOnly},
	}},
	{Names: "apt-cache dpkg-query", Traits: action.ReadOnly},
	{
		Names: "dpkg", Flags: "l,list L,listfiles s,status S,search",
		Rows: []program.Row{{When: "-l|L|s|S|print-architecture", Traits: action.ReadOnly}},
	},
}
