package cmdlets

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

const (
	literalPath = "LiteralPath,PSPath,LP= "
	pipedPath   = "Path,0,piped= " + literalPath
	filters     = "Filter= Include= Exclude= Force Credential= "
	encoding    = "Encoding= AsByteStream Stream= "
	style       = cmdline.OneDash | cmdline.Abbreviates | cmdline.Unordered
)

// items read and change files and folders.
var items = []program.Entry{
	{
		Names: "Get-ChildItem",
		Flags: "Path,0,piped,keepsWildcard= " + literalPath + "Filter,1= Include= Exclude= Recurse,s,r Depth= Force Name " +
			"Attributes= FollowSymlink Directory,ad File,af Hidden,ah,h ReadOnly,ar System,as",
		Style: style, Traits: action.ReadOnly, Handler: listChildren,
	},
	{Names: "Get-Item Resolve-Path Convert-Path", Flags: pipedPath + filters + "Relative Stream=", Style: style, Traits: action.ReadOnly, Handler: nameItems},
	{
		Names: "Get-Content", Flags: pipedPath + filters + encoding + "ReadCount= TotalCount,First,Head= Tail,Last= Delimiter= Wait Raw",
		Style: style, Traits: action.ReadOnly, Handler: getContent,
	},
	{
		Names: "Select-String",
		Flags: "Pattern,0= Path,1,pipedFiles= " + literalPath + "InputObject= Culture= Raw SimpleMatch CaseSensitive Quiet List " +
			"NoEmphasis Include= Exclude= NotMatch AllMatches Encoding= Context=",
		Style: style, Traits: action.ReadOnly, Handler: selectString,
	},
	{
		Names: "Get-FileHash Get-Acl Get-AuthenticodeSignature Get-ItemProperty Get-ItemPropertyValue", Flags: pipedPath + "Algorithm,1= Name= InputStream=",
		Style: style, Traits: action.ReadOnly, Prepare: leaveOutOtherDrives, Operands: program.Measured,
	},
	{
		Names: "Import-Csv Import-Clixml Import-PowerShellDataFile Format-Hex",
		Flags: "Path,0,pipedFiles= " + literalPath + "Delimiter,1= Header= Encoding= InputObject= Count= Offset=",
		Style: style, Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
	},
	{
		Names: "Select-Xml", Flags: "XPath,0= Path,1,pipedFiles= " + literalPath + "Content= Xml= Namespace=",
		Style: style, Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
	},

	{
		Names: "Remove-Item", Flags: pipedPath + filters + "Recurse,r Stream=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: removeItem,
	},
	{
		Names: "Copy-Item", Flags: pipedPath + filters + "Destination,1= Container Recurse,r PassThru FromSession= ToSession=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: copyItem,
	},
	{
		Names: "Move-Item", Flags: pipedPath + filters + "Destination,1= PassThru",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: moveItem,
	},
	{
		Names: "Rename-Item", Flags: pipedPath + "NewName,1= Force PassThru Credential=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: renameItem,
	},
	{
		Names: "New-Item", Flags: "Path,0= Name= ItemType,Type= Value,Target= Force Credential=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: newItem,
	},
	{Names: "New-TemporaryFile", Style: style, Traits: action.ReadOnly, Handler: func(c *program.Call) { actAs(c, "mktemp") }},
	{
		Names: "Set-Content", Flags: "Path,0= Value,1= " + literalPath + filters + encoding + "PassThru NoNewline",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: func(c *program.Call) { write(c, false) },
	},
	{
		Names: "Add-Content", Flags: "Path,0= Value,1= " + literalPath + filters + encoding + "PassThru NoNewline",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: func(c *program.Call) { write(c, true) },
	},
	{
		Names: "Out-File Tee-Object",
		Flags: "Path,0,FilePath,File= " + literalPath + "Encoding,1= Append Force NoClobber,NoOverwrite Width= NoNewline InputObject= Variable=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: func(c *program.Call) { write(c, c.Has("Append")) },
	},
	{
		Names: "Export-Csv Export-Clixml Start-Transcript",
		Flags: "Path,0= " + literalPath + "Delimiter,1= InputObject= Encoding= Depth= Append Force NoClobber NoTypeInformation UseQuotes=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives, Handler: export,
	},
	{
		Names: "Clear-Content", Flags: pipedPath + filters + "Stream=", Style: style, Traits: action.Plain, Prepare: refuseOtherDrives,
		Handler: func(c *program.Call) { actAs(c, "truncate -s 0 --", picked(c)...) },
	},
	{
		Names: "Set-Item Clear-Item Set-ItemProperty New-ItemProperty Remove-ItemProperty Clear-ItemProperty Rename-ItemProperty " +
			"Set-Acl Unblock-File",
		Flags: pipedPath + filters + "Value,1= Name= PropertyType,Type= AclObject=",
		Style: style, Traits: action.Plain, Prepare: refuseOtherDrives,
		Handler: func(c *program.Call) { actAs(c, "chmod --reference . --", c.Operands...) },
	},
	{
		Names: "Compress-Archive", Flags: pipedPath + "DestinationPath,1= CompressionLevel= Update Force PassThru",
		Style: style, Traits: action.Plain, Handler: compress,
	},
	{
		Names: "Expand-Archive", Flags: pipedPath + "DestinationPath,1= Force PassThru",
		Style: style, Traits: action.Plain, Handler: expand,
	},
	{Names: "Clear-RecycleBin", Style: style, Handler: func(c *program.Call) { c.Remove(word.Of("/$Recycle.Bin/files"), &action.Tree{}) }},
}

// isOnOtherDrive reports whether a path lies in the registry, among the variables or on another drive that holds no files.
func isOnOtherDrive(name word.Word) bool {
	drive, _, found := name.Cut(":")
	return found && drive.Len() > 1 && !drive.ContainsAny("/."+action.Hole)
}

// setOperands leaves the line that rules see as it is.
func setOperands(c *program.Call, operands []word.Word) {
	line := *c.Line
	line.Operands, c.Line = operands, &line
}

func leaveOutOtherDrives(c *program.Call) {
	setOperands(c, slices.DeleteFunc(slices.Clone(c.Operands), isOnOtherDrive))
}

func refuseOtherDrives(c *program.Call) {
	for _, name := range slices.Concat(c.Operands, c.Values("Destination")) {
		if isOnOtherDrive(name) {
			c.Unreadable("changes " + name.String() + ", which is no file, so Sayso cannot tell what follows from that")
		}
	}
	leaveOutOtherDrives(c)
}

// copyItem and the others act once for each destination, of which there are several where it depends on a branch.
func copyItem(c *program.Call) {
	if c.Has("FromSession", "ToSession") {
		c.Unreadable("copies files between machines, which Sayso does not follow")
	}
	transfer(c, "cp"+flagIf(c, "Recurse", "-r"))
}

func moveItem(c *program.Call) { transfer(c, "mv"+keepsExisting(c)) }

func keepsExisting(c *program.Call) string {
	if c.Has("Force") {
		return ""
	}
	return " -n"
}

func transfer(c *program.Call, start string) {
	for _, destination := range program.OrHere(c.Values("Destination")) {
		// Unlike cp, they take several sources for a destination that is no folder.
		for _, source := range picked(c) {
			actAs(c, start+" --", source, destination)
		}
	}
}

func removeItem(c *program.Call) { actAs(c, "rm"+flagIf(c, "Recurse", "-r")+" --", picked(c)...) }

func renameItem(c *program.Call) {
	for _, name := range c.Operands {
		if newName := only(c, "NewName"); name.IsKnown() {
			actAs(c, "mv -n -T --", name, word.Concat(word.Of(path.Dir(name.Text())+"/"), newName.Map(baseName)))
		} else {
			c.Touch(name, program.Opening())
			c.Touch(name, program.Removing(action.Move, nil))
		}
	}
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

func newItem(c *program.Call) {
	names := slices.Clone(c.Operands)
	if c.Has("Name") {
		names = program.OrHere(names)
		for i, folder := range names {
			names[i] = word.Concat(folder.Append("/"), only(c, "Name").ReplaceAll(`\`, word.Of("/")))
		}
	}
	// The type may be cut short.
	switch kind := strings.ToLower(only(c, "ItemType").Text()); {
	case word.Fits(kind, "d*|c*"):
		actAs(c, "mkdir -p --", names...)
	case word.Fits(kind, "s*|j*|h*"):
		for _, name := range names {
			actAs(c, "ln -s -T"+flagIf(c, "Force", "-f")+" --", only(c, "Value").ReplaceAll(`\`, word.Of("/")), name)
		}
	default:
		// Without -Force a file that is there stays as it is.
		setOperands(c, names)
		write(c, !c.Has("Force"))
	}
	c.Stdout().PrintLine(word.Join(names, "\n"))
}

func write(c *program.Call, appends bool) {
	if values := c.Values("Value"); len(values) > 0 {
		c.Stdin = command.Stream{Text: word.Join(values, "\n").Append("\n")}
	}
	if c.Stdin.Closed || c.Stdin.Text.Is("\n") {
		c.Stdin = command.Stream{}
	}
	start := "tee"
	if appends {
		start += " -a"
	}
	actAs(c, start+" --", c.Operands...)
	if !c.Has("PassThru") && !c.Argv[0].Is("Tee-Object") {
		c.Stdout().Produce(program.NoOutput)
	}
}

func export(c *program.Call) {
	c.Stdin = command.Stream{Text: word.Either(c.Stdin.Text)}
	write(c, c.Has("Append"))
}

func compress(c *program.Call) {
	actAs(c, "zip -r --", append([]word.Word{only(c, "DestinationPath")}, c.Operands...)...)
}

func expand(c *program.Call) {
	for _, archive := range c.Operands {
		actAs(c, "unzip"+flagIf(c, "Force", "-o"), append([]word.Word{archive}, flagsFor(c, "-d", "DestinationPath")...)...)
	}
}
