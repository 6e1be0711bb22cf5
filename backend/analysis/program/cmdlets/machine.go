package cmdlets

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// machine holds the cmdlets for processes, tools, and the system as a whole.
var machine = []program.Entry{
	{
		Names: "Start-Process",
		Flags: "FilePath,0,Path,PSPath= ArgumentList,1,Args= WorkingDirectory= RedirectStandardInput,RSI< RedirectStandardOutput,RSO> " +
			"RedirectStandardError,RSE> Verb= WindowStyle= Credential,RunAs= Environment= Wait NoNewWindow,nnw PassThru",
		Style: cmdline.OneDash, Traits: action.Wrapper, Handler: startProcess,
	},
	{Names: "Invoke-Item", Flags: pipedPath, Style: style, Traits: action.Wrapper, Handler: open},
	{Names: "Get-Process", Flags: "Name,0,ProcessName= Id,PID=", Style: style, Traits: action.ReadOnly, Handler: findProcesses},
	{Names: "Get-CimInstance Get-WmiObject", Flags: "ClassName,0,Class= Filter= Query=", Style: style, Traits: action.ReadOnly, Handler: queryInstances},
	{Names: "Stop-Process", Flags: "Id,0= Name,ProcessName= InputObject= Force PassThru", Style: style, Handler: stopProcess},

	{
		Names: "Invoke-Pester Invoke-ScriptAnalyzer New-PesterConfiguration New-PesterContainer Test-ModuleManifest",
		Style: cmdline.OneDash, Traits: action.Everyday, Operands: program.MayBeFiles,
	},
	{
		Names: "Install-Module Install-PSResource Update-Module Save-Module Find-Module Install-PackageProvider Update-Help",
		Style: cmdline.OneDash, Traits: action.NeedsNetwork,
	},
	{Names: "Invoke-Build Invoke-psake", Style: cmdline.OneDash, Operands: program.MayBeFiles, Handler: judgeTasks},
	{Names: "Start-Service Stop-Transcript Set-Clipboard", Style: cmdline.OneDash},
	{Names: "Add-Type", Flags: "AssemblyName,AN=", Style: cmdline.OneDash, Handler: addType},
	{Names: "Set-ExecutionPolicy", Flags: "ExecutionPolicy,0= Scope,1= Force", Style: cmdline.OneDash, Rows: []program.Row{
		{When: "--Scope=Process", Traits: action.ReadOnly},
		{When: "", Harms: action.ChangesSchedule},
	}},
	{
		Names: "Publish-Module Publish-Script Publish-PSResource", Style: cmdline.OneDash, Harms: action.ChangesRegistry,
		Reaches: func(*program.Call) action.Destination { return destination.Account("PowerShell Gallery") },
	},

	{Names: "Format-Volume Clear-Disk Initialize-Disk Remove-Partition Resize-Partition", Style: cmdline.OneDash, Harms: action.ChangesDisks},
	{Names: "Stop-Computer Restart-Computer Disable-NetAdapter", Style: cmdline.OneDash, Harms: action.ShutsDown},
	{
		Names: "Register-ScheduledTask Set-ScheduledTask Unregister-ScheduledTask Register-ScheduledJob New-Service",
		Style: cmdline.OneDash, Harms: action.ChangesSchedule,
	},
	{
		Names: "Set-Secret Remove-Secret New-LocalUser Set-LocalUser Remove-LocalUser Add-LocalGroupMember",
		Style: cmdline.OneDash, Harms: action.ChangesCredentials,
	},
	{
		Names: "Get-Secret Get-StoredCredential Get-AzAccessToken Get-AzKeyVaultSecret Get-AzStorageAccountKey Get-SECSecretValue",
		Style: cmdline.OneDash, Harms: action.PrintsCredentials,
	},
}

func startProcess(c *program.Call) {
	// The arguments are joined into one line, which the program cuts up again.
	argv := []word.Word{only(c, "FilePath")}
	for _, field := range syntax.SplitCommandLine(c.StandIns().Hide(word.Join(c.Values("ArgumentList"), " "))) {
		argv = append(argv, c.StandIns().Reveal(field))
	}
	if argv[0].Fits("http://*|https://*") {
		c.Unmark(action.Wrapper)
		c.Fetch(argv[0])
		return
	}
	for _, assignment := range c.Values("Environment") {
		name, value, _ := assignment.Cut("=")
		c.Env().Export(name.String(), value)
	}
	if dir := only(c, "WorkingDirectory"); !dir.IsEmpty() {
		c.Env().EnterDir(dir)
	}
	child := c.Child(argv)
	if input := c.Value("RedirectStandardInput"); !input.IsEmpty() {
		child.Stdin = c.Disk().Open(input)
	}
	child.Process = child.Muted()
	c.Start(child)
	c.Env().LeaveDir()
}

// open starts each file, which for a script means running it.
func open(c *program.Call) {
	for _, name := range c.Operands {
		if !c.Disk().IsDir(name) && word.Fits(strings.ToLower(name.Text()), "*.exe|*.cmd|*.bat|*.ps1|*.sh|*.py|*.js|*"+action.Hole) {
			c.Start(c.Child([]word.Word{c.Disk().Abs(name)}))
		}
	}
	c.Unmark(action.Wrapper)
}

// processesNamed stands for the processes whose names fit a wildcard.
func processesNamed(wildcard word.Word) word.Word {
	if !wildcard.IsKnown() {
		return word.From(word.Processes{Pattern: action.Hole})
	}
	return word.From(word.Processes{Pattern: "(?i)^" + wildcardExpression(wildcard) + "$"})
}

func findProcesses(c *program.Call) {
	if c.Has("Id") {
		return
	}
	names := c.Values("Name")
	if names == nil {
		names = word.List("*")
	}
	for i, name := range names {
		names[i] = processesNamed(name)
	}
	c.Stdout().PrintLine(word.Join(names, "\n"))
	c.CannotFail()
}

// queryInstances knows a query for processes that goes by nothing but their name.
func queryInstances(c *program.Call) {
	query := strings.ToLower(word.Join(c.Values("ClassName", "Query", "Filter"), " ").Text())
	if !strings.Contains(query, "win32_process") || word.Fits(query, "*processid*|*commandline*") {
		return
	}
	name := "*"
	if quoted := strings.FieldsFunc(query, func(c rune) bool { return c == '\'' || c == '"' }); len(quoted) == 2 {
		name = strings.TrimSuffix(strings.ReplaceAll(quoted[1], "%", "*"), ".exe")
	}
	c.Stdout().PrintLine(processesNamed(word.Of(name)))
	c.CannotFail()
}

func stopProcess(c *program.Call) {
	targets := slices.Concat(c.Values("Id"), []word.Word{c.Stdin.Text.Or(word.Of("0"))})
	for _, name := range c.Values("Name") {
		targets = append(targets, processesNamed(name))
	}
	actAs(c, "kill", targets...)
}

func judgeTasks(c *program.Call) { outward.JudgeByWords(c, c.Argv...) }

func addType(c *program.Call) {
	if len(c.Operands) > 0 || !c.Has("AssemblyName") {
		c.Unreadable("compiles C#, which Sayso cannot read")
	}
}

func runScript(c *program.Call) {
	name := c.Operand(0)
	if word.Fits(strings.ToLower(name.Text()), "*/activate.ps1") && !c.Disk().WasWritten(name) {
		c.MarkAs(action.Everyday)
		return
	}
	c.ReadNamedFiles()
	c.Scripts().SourceShellFile(name, nil)
	outward.JudgeByWords(c, c.Argv...)
}

const (
	readingVerbs = "get find search show test measure compare select resolve read format convert convertfrom convertto " +
		"write watch wait assert debug trace ping join split group sort where foreach out"
	// verbs are those that PowerShell approves for the names of cmdlets.
	verbs = readingVerbs + " tee add clear close copy enter exit hide lock move new open optimize pop push redo remove rename reset " +
		"resize set skip step switch undo unlock connect disconnect receive send backup checkpoint compress dismount edit expand " +
		"export import initialize limit merge mount publish restore save sync unpublish update repair approve build complete confirm " +
		"deny deploy disable enable install invoke register request restart resume start stop submit suspend uninstall unregister " +
		"block grant protect revoke unblock unprotect use"
	deletingVerbs = "remove clear revoke disable reset unregister uninstall unpublish"
)

// services are told by the start of the noun in the cmdlets of their modules.
var services = [...]struct{ nouns, name string }{
	{"az*", "Azure"}, {"mg*|pnp*|spo*|exo*", "Microsoft 365"}, {"aduser*|adgroup*|adcomputer*|adobject*|adaccount*", "Active Directory"},
	{"s3*|ec2*|rds*|iam*|cfn*|ddb*|lmfunction*|r53*|sqs*|sns*|ecs*|eks*|ssm*", "AWS"},
}

// judgeByName follows a cmdlet without an entry. Unless its verb only reads, it asks.
func judgeByName(c *program.Call) {
	verb, noun, _ := strings.Cut(strings.ToLower(c.Argv[0].Text()), "-")
	c.ReadNamedFiles()
	c.Stdout().Set(command.Stream{Text: word.Either(given(c))})
	if word.IsAmong(verb, readingVerbs) && (verb != "write" || !word.Fits(noun, "s3*|ssm*|iam*")) {
		return
	}
	for _, service := range services {
		if word.Fits(noun, service.nouns) {
			contact := action.Contact{To: destination.Account(service.name), Effect: action.Changes, Does: "runs " + word.Join(c.Argv, " ").String()}
			if word.IsAmong(verb, deletingVerbs) {
				contact.Effect = action.Deletes
			}
			reach.Add(c, contact)
			return
		}
	}
	c.Unreadable("runs " + c.Argv[0].Text() + ", a cmdlet that Sayso does not know")
}
