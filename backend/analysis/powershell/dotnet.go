package powershell

import (
	"strconv"
	"strings"

	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// pureTypes have no constructor or static method that touches anything outside the process.
const pureTypes words.Set = "string char int int16 int32 int64 uint16 uint32 uint64 long short byte double float single decimal bool " +
	"boolean bigint math convert bitconverter regex text.regularexpressions.regex text.regularexpressions.regexoptions guid " +
	"datetime datetimeoffset timespan timezoneinfo version semver uri random array enum ref object psobject pscustomobject " +
	"hashtable xml xml.xmldocument scriptblock securestring pscredential management.automation.pscredential " +
	"text.encoding text.utf8encoding text.unicodeencoding text.asciiencoding text.stringbuilder text.json.jsondocument " +
	"io.path io.memorystream io.stringreader io.stringwriter diagnostics.stopwatch threading.thread linq.enumerable " +
	"globalization.cultureinfo cultureinfo net.webutility web.httputility net.webclient net.ipaddress ipaddress net.dns " +
	"net.securityprotocoltype security.cryptography.sha1 security.cryptography.sha256 security.cryptography.sha512 " +
	"security.cryptography.md5 security.principal.windowsidentity security.principal.windowsprincipal " +
	"security.principal.windowsbuiltinrole runtime.interopservices.runtimeinformation io.driveinfo exception " +
	"management.automation.psparser stringcomparison stringsplitoptions"

// typeName is in lower case and without "System.", which PowerShell adds by itself.
func typeName(written string) string { return strings.TrimPrefix(strings.ToLower(written), "system.") }

func isPureType(name string) bool {
	return pureTypes.Has(strings.TrimSuffix(name, "[]")) || strings.HasPrefix(name, "collections.") && !strings.Contains(name, "io.")
}

// dotNetCall says what some methods do, as the PowerShell that does the same.
type dotNetCall struct {
	// owner is empty for the methods of any object.
	owner string
	names words.Set
	// does has the object in $this and the arguments in $0, $1 and $2. $a and $b are the first two as paths.
	does string
}

var dotNetCalls = [...]dotNetCall{
	{"io.file", "readalltext readalllines readallbytes readlines openread opentext", "Get-Content -LiteralPath $a"},
	{"io.file", "writealltext writealllines writeallbytes", "Set-Content -LiteralPath $a -Value $1"},
	{"io.file", "appendalltext appendalllines appendtext", "Add-Content -LiteralPath $a -Value $1"},
	{"io.file", "create createtext openwrite", "Set-Content -LiteralPath $a -Value $null; $unknown"},
	{"io.file", "delete", "Remove-Item -LiteralPath $a"},
	{"io.file", "copy", "Copy-Item -LiteralPath $a -Destination $b"},
	{"io.file", "move", "Move-Item -LiteralPath $a -Destination $b"},
	{"io.file", "exists getattributes getlastwritetime getlastwritetimeutc getcreationtime", "Test-Path -LiteralPath $a"},
	{"io.directory", "exists", "Test-Path -LiteralPath $a"},
	{"io.directory", "delete", "Remove-Item -LiteralPath $a -Recurse:$1"},
	{"io.directory", "createdirectory", "New-Item -Path $a -ItemType Directory -Force"},
	{"io.directory", "move", "Move-Item -LiteralPath $a -Destination $b"},
	{"io.directory", "getfiles enumeratefiles", "(Get-ChildItem -LiteralPath $a -Filter $1 -Recurse:$2 -File).FullName"},
	{"io.directory", "getdirectories enumeratedirectories", "(Get-ChildItem -LiteralPath $a -Filter $1 -Recurse:$2 -Directory).FullName"},
	{"io.fileinfo", "new", "Get-Item -LiteralPath $a"},
	{"io.directoryinfo", "new", "Get-Item -LiteralPath $a"},
	{"io.streamreader", "new", "Get-Content -LiteralPath $a"},
	{"io.streamwriter", "new", "Set-Content -LiteralPath $a -Value $unknown; $unknown"},
	{"io.path", "gettemppath", `"$env:TEMP/"`},
	{"io.path", "gettempfilename", "(New-TemporaryFile).FullName"},
	{"io.path", "getfullpath", "$a"},
	{"io.path", "getdirectoryname", "Split-Path $0"},
	{"io.path", "getfilename", "Split-Path $0 -Leaf"},
	{"io.compression.zipfile", "extracttodirectory", "Expand-Archive -LiteralPath $a -DestinationPath $b"},
	{"io.compression.zipfile", "createfromdirectory", "Compress-Archive -LiteralPath $a -DestinationPath $b"},
	{"io.compression.zipfile", "openread", "Get-Content -LiteralPath $a"},
	{"management.automation.language.parser", "parsefile", "Get-Content -LiteralPath $a"},
	{"management.automation.language.parser", "parseinput", "$unknown"},
	{"environment", "getenvironmentvariable", "Get-Content env:$0"},
	{"environment", "getenvironmentvariables", "Get-ChildItem env:"},
	{"environment", "setenvironmentvariable", "Set-Item env:$0 $1"},
	{"console", "write writeline", "Write-Host $0 $1 $2"},
	{"diagnostics.process", "start", "Start-Process -FilePath $0 -ArgumentList $1"},

	{"", "delete", "Remove-Item -LiteralPath $this -Recurse:$0"},
	{"", "moveto", "Move-Item -LiteralPath $this -Destination $a"},
	{"", "copyto", "Copy-Item -LiteralPath $this -Destination $a"},
	{"", "openread opentext", "Get-Content -LiteralPath $this"},
	{"", "getfiles enumeratefiles", "Get-ChildItem -LiteralPath $this -Filter $0 -Recurse:$1 -File"},
	{"", "load", "Get-Content -LiteralPath $a"},
	{"", "save", "Set-Content -LiteralPath $a -Value $this"},
	{"", "kill", "$this | Stop-Process"},
	{"", "invoke invokereturnasis", "& $this $0 $1 $2"},
	{"", "downloadstring downloaddata", "Invoke-WebRequest -Uri $0"},
	{"", "downloadfile", "Invoke-WebRequest -Uri $0 -OutFile $b"},
	{"", "uploadfile", "Invoke-WebRequest -Uri $0 -Method Post -InFile $b"},
}

func findDotNetCall(owner, name string) *dotNetCall {
	for i := range dotNetCalls {
		if call := &dotNetCalls[i]; call.owner == owner && call.names.Has(name) {
			return call
		}
	}
	return nil
}

func (e *evaluator) callStatic(f frame, owner, name string, arguments []value) value {
	switch method := owner + "::" + name; {
	case method == "guid::newguid", method == "io.path::getrandomfilename":
		return random()
	case method == "io.path::combine":
		return e.combine(arguments)
	case method == "environment::getfolderpath" && len(arguments) > 0:
		return textValue(word.Of(e.Workspace.SpecialFolder(arguments[0].text().Text())).Or(word.Unknown))
	case method == "environment::setenvironmentvariable" && len(arguments) > 2 && !strings.EqualFold(arguments[2].text().Text(), "Process"):
		return e.run(f, "setx", arguments[0], arguments[1])
	case findDotNetCall(owner, name) != nil || !isPureType(owner):
		return e.callDotNet(f, owner, name, value{}, arguments)
	case measures.Has(name):
		return unknown()
	case owner == "array":
		for _, argument := range arguments {
			e.mutate(nil, argument, derived(arguments...))
		}
	}
	input := derived(arguments...)
	for i, argument := range arguments {
		arguments[i] = e.callBlocks(f, argument, input)
	}
	return derived(arguments...)
}

func (e *evaluator) callDotNet(f frame, owner, name string, this value, arguments []value) value {
	call := findDotNetCall(owner, name)
	if call == nil {
		return e.unsupported(f, "the method "+strings.TrimPrefix(owner+"."+name, "."))
	}
	script, err := syntax.Parse(call.does)
	if err != nil {
		panic(err)
	}
	arguments = append(arguments, value{}, value{}, value{})
	f.isNested = true
	return e.inScope(func() value {
		for i, argument := range arguments[:3] {
			e.setLocal(strconv.Itoa(i), argument)
		}
		e.setLocal("a", e.fromProcessDir(arguments[0]))
		e.setLocal("b", e.fromProcessDir(arguments[1]))
		e.setLocal("this", this)
		e.setLocal("unknown", unknown())
		// The call's own functions and aliases have no say in what .NET does.
		f.seesOnlyCmdlets = true
		return e.statements(f, script.End)
	})
}

// fromProcessDir returns paths as .NET reads them.
func (e *evaluator) fromProcessDir(paths value) value {
	process := e.process(frame{})
	process.Dir = e.processDir
	return paths.mapItems(func(it item) item { return item{text: process.Abs(e.path(it.text))} })
}

// combine follows Path.Combine, in which an absolute part starts the path anew.
func (e *evaluator) combine(parts []value) value {
	var joined word.Word
	for _, part := range parts {
		if text := part.text(); joined.IsEmpty() || text.IsListed() || text.Fits(`/*|?:*`) || text.HasPrefix(`\`) {
			joined = text
		} else {
			joined = joinPath(joined, text)
		}
	}
	return textValue(joined)
}
