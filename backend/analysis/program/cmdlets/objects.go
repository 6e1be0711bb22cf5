package cmdlets

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// objects work on objects and on the shell, and touch nothing else.
var objects = []program.Entry{
	// The shell follows these itself, and needs only their parameters.
	{Names: "Select-Object Sort-Object Get-Unique", Flags: "Property,0= InputObject= ExcludeProperty= ExpandProperty= " +
		"First= Last= Skip= SkipLast= Index= Top= Bottom= Culture= Unique Descending"},
	{Names: "Get-Random New-Guid", Flags: "Maximum,0= Minimum= InputObject= Count="},
	{Names: "Write-Output", Flags: "InputObject= NoEnumerate"},
	{Names: "Set-Location Push-Location Pop-Location Get-Location", Flags: "Path,0= LiteralPath,PSPath,LP= PassThru StackName="},
	{Names: "ForEach-Object", Flags: "Process,0= Begin= End= InputObject= MemberName= ArgumentList,Args= Parallel= " +
		"ThrottleLimit= TimeoutSeconds= AsJob"},
	{Names: "Where-Object", Flags: "FilterScript,0,Property= InputObject="},
	{Names: "Join-Path", Flags: "Path,0,PSPath= ChildPath,1= AdditionalChildPath= Resolve"},
	{Names: "Split-Path", Flags: "Path,0= LiteralPath,PSPath,LP= Leaf Parent Resolve"},
	{Names: "ConvertTo-Json", Flags: "InputObject,0= Depth= Compress"},
	{Names: "Invoke-Expression", Flags: "Command,0="},
	{Names: "Invoke-Command", Flags: "ScriptBlock,0,Command= ArgumentList,Args= InputObject= NoNewScope"},
	{Names: "Start-Job Start-ThreadJob", Flags: "ScriptBlock,0,Command= ArgumentList,Args= Name= WorkingDirectory="},
	{Names: "Measure-Command", Flags: "Expression,0="},
	{Names: "New-Object", Flags: "TypeName,0= ArgumentList,1,Args= ComObject= Property="},
	{Names: "Import-Module", Flags: "Name,0= Force Global PassThru MinimumVersion,Version= RequiredVersion= MaximumVersion= Scope="},
	{
		Names: "Set-Variable New-Variable Get-Variable Clear-Variable Remove-Variable Set-Alias New-Alias",
		Flags: "Name,0= Value,1= Scope= Option= Description= Force ValueOnly",
	},

	{Names: "Out-Null", Style: cmdline.OneDash, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Output: program.NoOutput},
	{
		Names: "Write-Host Write-Warning Write-Error Write-Verbose Write-Debug Write-Information Write-Progress Out-Host Out-Default",
		Style: cmdline.OneDash, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Output: program.NoOutput,
		Handler: func(c *program.Call) { c.Show(given(c)) },
	},
	{Names: "Out-String", Style: cmdline.OneDash, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Handler: passAsText},
	{
		Names: "Format-Table Format-List Format-Wide Format-Custom Group-Object Compare-Object Join-String Add-Member " +
			"ConvertFrom-Json ConvertFrom-Csv ConvertFrom-StringData ConvertFrom-Markdown ConvertTo-Csv ConvertTo-Html ConvertTo-Xml " +
			"ConvertTo-SecureString ConvertFrom-SecureString",
		Style: cmdline.OneDash, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Handler: passScrambled,
	},
	{
		Names: "Measure-Object Get-Member Get-Date New-TimeSpan Start-Sleep Get-Help Get-Module Get-Alias Get-Host " +
			"Get-Job Wait-Job Receive-Job Stop-Job Remove-Job Remove-Module Export-ModuleMember Set-StrictMode Clear-Host Read-Host " +
			"Get-Service Get-PSDrive Get-ComputerInfo Get-ExecutionPolicy Get-NetTCPConnection " +
			"Get-Culture Get-TimeZone Get-Uptime Get-Error Get-History Wait-Process Test-Path Test-Json Get-InstalledModule",
		Style: cmdline.OneDash, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Output: program.Summary,
	},
	{Names: "Get-Command", Flags: "Name,0=", Style: cmdline.OneDash, Traits: action.ReadOnly, Handler: findCommand},
}

func passAsText(c *program.Call) {
	c.Stdout().Produce(program.Lines)
	if c.Stdin.Closed {
		passScrambled(c)
	} else {
		c.Stdout().Set(c.Stdin)
	}
}

func passScrambled(c *program.Call) {
	c.Stdout().Produce(program.Input)
	c.Stdout().Set(command.Stream{Text: word.Either(given(c).CutValues())})
}

// findCommand prints a name that stands for the program, as in & (Get-Command git).Source.
func findCommand(c *program.Call) {
	if name := only(c, "Name"); !name.IsEmpty() && !name.ContainsAny("*?") {
		c.Stdout().PrintLine(name)
	}
}
