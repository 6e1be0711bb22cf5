package powershell

import (
	"slices"
	"strings"

	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/words"
)

// standardAliases are those of PowerShell 5.1 and 7 on Windows. They include the bare nouns, before which PowerShell tries Get-.
var standardAliases = [...]struct {
	cmdlet string
	names  words.Set
}{
	{"Set-Location", "cd chdir sl"}, {"Get-Location", "pwd gl location"}, {"Push-Location", "pushd"}, {"Pop-Location", "popd"},
	{"Get-ChildItem", "ls dir gci childitem"}, {"Get-Item", "gi item"}, {"Get-Content", "cat type gc content"},
	{"Set-Content", "sc"}, {"Add-Content", "ac"}, {"Clear-Content", "clc"}, {"Tee-Object", "tee"},
	{"Remove-Item", "rm rmdir rd del erase ri"}, {"Copy-Item", "cp copy cpi"}, {"Move-Item", "mv move mi"},
	{"Rename-Item", "ren rni"}, {"New-Item", "ni mkdir md"}, {"Set-Item", "si"}, {"Clear-Item", "cli"}, {"Invoke-Item", "ii"},
	{"Get-ItemProperty", "gp"}, {"Get-ItemPropertyValue", "gpv"}, {"Set-ItemProperty", "sp"}, {"Remove-ItemProperty", "rp"},
	{"Clear-ItemProperty", "clp"}, {"Rename-ItemProperty", "rnp"}, {"Move-ItemProperty", "mp"},
	{"Resolve-Path", "rvpa"}, {"Convert-Path", "cvpa"}, {"Select-String", "sls"}, {"Format-Hex", "fhx"},
	{"ForEach-Object", "% foreach"}, {"Where-Object", "? where"}, {"Select-Object", "select"}, {"Sort-Object", "sort"},
	{"Group-Object", "group"}, {"Measure-Object", "measure"}, {"Compare-Object", "compare diff"}, {"Get-Unique", "gu"},
	{"Write-Output", "echo write"}, {"Out-Host", "oh"}, {"Clear-Host", "cls clear"}, {"Get-Member", "gm"},
	{"Format-Table", "ft"}, {"Format-List", "fl"}, {"Format-Wide", "fw"}, {"Format-Custom", "fc"},
	{"Import-Csv", "ipcsv"}, {"Export-Csv", "epcsv"}, {"Import-Module", "ipmo"}, {"Get-Module", "gmo"}, {"Remove-Module", "rmo"},
	{"Invoke-Expression", "iex"}, {"Invoke-Command", "icm"}, {"Invoke-History", "r ihy"}, {"Get-History", "h history ghy"},
	{"Invoke-WebRequest", "iwr curl wget"}, {"Invoke-RestMethod", "irm"},
	{"Start-Process", "start saps"}, {"Get-Process", "ps gps"}, {"Stop-Process", "kill spps"}, {"Start-Sleep", "sleep"},
	{"Start-Job", "sajb"}, {"Get-Job", "gjb"}, {"Receive-Job", "rcjb"}, {"Wait-Job", "wjb"}, {"Stop-Job", "spjb"}, {"Remove-Job", "rjb"},
	{"Get-Service", "gsv"}, {"Start-Service", "sasv"}, {"Stop-Service", "spsv"}, {"Get-Command", "gcm"}, {"Get-Help", "help"},
	{"Set-Variable", "set sv"}, {"New-Variable", "nv"}, {"Get-Variable", "gv variable"}, {"Remove-Variable", "rv"}, {"Clear-Variable", "clv"},
	{"Set-Alias", "sal"}, {"New-Alias", "nal"}, {"Get-Alias", "gal"}, {"Import-Alias", "ipal"},
	{"New-PSDrive", "ndr mount"}, {"Get-PSDrive", "gdr"}, {"Enter-PSSession", "etsn"}, {"New-PSSession", "nsn"},
	{"Get-CimInstance", "gcim"}, {"Remove-CimInstance", "rcim"}, {"Invoke-CimMethod", "icim"},
	{"Get-WmiObject", "gwmi"}, {"Remove-WmiObject", "rwmi"}, {"Invoke-WmiMethod", "iwmi"},
	{"Get-Clipboard", "gcb"}, {"Set-Clipboard", "scb"},
}

// standardAlias returns the cmdlet that a lower-case name stands for, or "".
func standardAlias(name string) string {
	for i := range standardAliases {
		if standardAliases[i].names.Has(name) {
			return standardAliases[i].cmdlet
		}
	}
	return ""
}

// meansProgram decides about a name that is an alias on some systems or in some versions,
// and a program in others. It is the program where the arguments suit only that.
func (c *invocation) meansProgram(name string, b *binding) bool {
	isSpelledOut := slices.ContainsFunc(c.arguments, func(a argument) bool { return len(a.name) > 2 })
	hasLongFlag := slices.ContainsFunc(c.arguments, func(a argument) bool { return a.isBare && a.value.text().HasPrefix("--") })
	switch name {
	case "curl", "wget":
		return b.isFaulty || hasLongFlag || !isSpelledOut
	case "sort", "diff":
		return c.input == nil && !isSpelledOut && !c.e.Workspace.System.Is(workspace.Windows)
	case "mkdir":
		return b.isFaulty || hasLongFlag || !c.e.Workspace.System.Is(workspace.Windows)
	case "ls", "cat", "rm", "rmdir", "cp", "mv", "tee", "ps", "kill", "mount":
		return b.isFaulty || hasLongFlag
	case "sc":
		first := strings.ToLower(b.value("Path").text().Text())
		return word.IsAmong(first, "query queryex qc start stop create delete config")
	default:
		return false
	}
}
