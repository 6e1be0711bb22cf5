package analysis_test

import (
	"math/rand/v2"
	"strings"
)

// Whatever this spells stays in the working folder, and ends: only $p and $_ in a
// <removal> ever name what is deleted, and only a <path> is put into them.
var powerShellGrammar = grammar{
	"list": {
		"<command>", "<command>; <command>", "<simple> && <simple>", "<simple> || <simple>", "<state>; <list>", "<state>\n<state>\r\n<list>",
		"<state>; <state>; <simple>", "<change>; <list>", "<state>; <change>",
	},
	"command": {
		"<simple>", "<simple>", "<simple> <redirect>", "<simple> | <simple>", "<value> | Out-Null", "<change>", "$null = <simple>",
		"if (<condition>) { <list> }", "if (<condition>) { <state> } elseif (<condition>) { <state> }\nelse { <list> }",
		"foreach ($x in <values>) { <body> }", "for ($i = 0; $i -lt 2; $i++) { $null = $i; <state>; <simple> }",
		"do { <body> } while ($false)", "while ($n++ -lt 2) { <simple>; <state> }",
		"switch (<value>) { a { <list> } 'b' { <state>; break } default { <list> } }",
		"try { <state>; <failure>; <state> } catch { <list> }", "try { <list> } finally { <simple> }",
		"<values> | ForEach-Object { <program> $_; <state> }", "<values> | % { <state> } { $x = $_ } { <simple> }",
		"<values> | Where-Object { $_ -ne 'a' } | % { <program> $_ }", "foreach ($x in (<values>), (<values>)) { <program> $x }", "<values> | Select-Object -Last 1 | % { <program> $_ }",
		"function f($x, $y = <plain>) { <list> }; f <arguments>", "function f { param([switch]$On, $x) <state>; <program> $x $On @args }; f <arguments>",
		"function g { <state>; if (<condition>) { return <plain> }; <state>; <plain> }; $x = g", "filter h { <program> $_ }; <values> | h",
		"& { <list> }", ". { <list> }", "& { <program> $args } <arguments>", "$b = { <simple> }; <state>; & $b",
		"Invoke-Command { param($x) <simple> } -ArgumentList <plain>", "Invoke-Expression \"alpha $x <bare>\"", "'beta <bare>' | iex",
		"@'\nparam($x)\n<state>; <simple>\n'@ > made.ps1; <runs> <arguments>",
		"$t = @{ x = <value> }; $t.y = <plain>; & { param($x, $y) <program> $x $y } @t", "$l = <values>; <program> @l",
		"$l = @(<values>); if (<condition>) { $l += <plain> }; <program> @l; <program> $l $l[1]", "Set-Alias delta beta; delta <arguments>", "@(<values>).ForEach({ <program> $_ })",
		"(Start-Process alpha -ArgumentList <plain>, 'b c' -PassThru).WaitForExit()",
	},
	"runs":    {"./made.ps1", `& .\made.ps1`, ". ./made.ps1"},
	"body":    {"<list>", "<list>", "if (<condition>) { break }; <list>", "<state>; if (<condition>) { continue }; <state>", "<simple>; <state>"},
	"simple":  {"<program> <argument>", "<program> <arguments>", "<program>"},
	"program": {"alpha", "beta", "& 'alpha'", "al`pha", "& ('al' + 'pha')", "& \"gamma\"", ". beta"},
	"state": {
		"$x = <value>", "$y = <value>", "$x += <plain>", "$X = <values>", "$script:y = <plain>", "$x, $y = <values>", "$env:X = <plain>", "$x = $null",
		"[string]$y = <value>", "$x ??= <plain>", "Set-Variable x <plain>", "$p = <path>", "$p = <path>, <path>", "$y = $x", "$x = @(<values>); $y = $x; $y[0] = <plain>",
		"cd <folder>", "Set-Location -Path <folder>", "Push-Location <folder>", "Pop-Location", "$null = mkdir new -Force",
	},
	"failure":   {"throw 'x'", "Get-Item missing -ErrorAction Stop", "<simple>"},
	"condition": {"<simple>", "$x", "$x -eq <plain>", "-not $y", "Test-Path <path>", "$x -and ($y = <plain>)", "$true"},
	"redirect":  {"> <file>", ">> <file>", "2> <file>", "*> <file>", "2>&1", "><file>", "> $null", "| Out-File <file>", "| Tee-Object <file>"},
	"change": {
		"<removal>", "<removal>", "Set-Content <file> x", "Set-Content -Value x -Pa <file>", "'x' | Add-Content <file>", "$null = New-Item <file> -Force",
		"Copy-Item <path> <file>", "Copy-Item -Dest new -Recurse <path>", "Move-Item <path> <file> -Force", "Rename-Item <path> renamed",
		"Clear-Content <path>", "[IO.File]::WriteAllText('out', 'x')", "[System.IO.File]::Delete('a.txt')",
	},
	"removal": {
		"Remove-Item <path> -Recurse", "ri -r -fo <path>", "if ($p) { del $p -Rec }", "Remove-Item -LiteralPath <path> -Recurse",
		"Get-ChildItem <listed> | Remove-Item -Recurse", "gci <listed> | ForEach-Object { ri $_.FullName -Recurse }",
		"gci <listed> | Where-Object { $_.Name -like '*.TXT' } | ri -Recurse", "<path>, <path> | Remove-Item -Recurse",
		"Remove-Item * -Include c* -Recurse", "Remove-Item * -Exclude a*, link -Recurse", "(Get-Item <path>).Delete()",
	},
	"listed": {"sub", "-File", "-Recurse -File", "*.txt", "*.txt -Recurse", "-Filter c* -Recurse", "sub -Include d* -Recurse", "-Directory -Filter sub", "c.txt -r", "sub/* -Force"},
	"path":   {"'a.txt'", `'sub\c.txt'`, "'sub'", "'*.txt'", "'sub/*'", "'B*'", "'missing'", `".\b.txt"`, "'[ab].txt'", "(Join-Path sub deep)", "'.hid*'"},
	"file":   {"out", `sub\out`, "'o ut'", "\"o-$env:X\"", "link/out", "new/out", "~/out", "b.txt"},
	"folder": {"sub", "missing", `sub\deep`, "new", "~", "link", "sub/../sub", "s*"},

	"arguments": {"<argument>", "<argument> <argument>", "<argument> `\n<argument> <argument>", "<argument> <# c #> <argument>"},
	"argument": {
		"<bare>", "<bare>", "<plain>", "$x", "$y", "$env:X", "(<value>)", "$(<value>)", "@(<values>)", "a$x", "$x/b", "${y}z", "$x.Length", "$x[0]",
		"-x <plain>", "-x:<plain>", "-On", "a,b", "a, 'b'", "*.txt", "~/x", "\"<inside>\"", "a\"<inside>\"b",
	},
	"bare":   {"a", "b.txt", "--long=1", "-f", "1", "0x10", "a#b", "a@b", "a=b", "-a.b", "a>b", "x:y", "--", "1.50"},
	"plain":  {"'a'", "'b'", "'c d'", "\"b.txt\"", "'it''s'", "\"q`\"t\"", "‘curly’", "2", "''"},
	"inside": {"a", "$x", "$x $y", "$($x)-${y}", "$(<simple>)", "`$x", "$env:X.txt", "$x.Length", "$ a", "$PWD", "a\"\"b"},
	"values": {"<plain>, <plain>", "@(<value>)", "<plain>, (<value>), <plain>", "@()", "1..2", "(<simple>)"},
	"value": {
		"<plain>", "<plain>", "$x", "$y", "\"<inside>\"", "(<simple>)", "$x + <plain>", "<plain> + $y", "('{0}-{1}' -f <plain>, $y)", "((<values>) -join '+')",
		"(<plain>).ToString().ToUpper()", "\"$x\".Trim()", "\"$y\".Replace('a', 'z')", "($x -replace 'A', 'z')", "(<values>)[-1]", "@{ k = <plain> }.k",
		"$(if (<condition>) { <plain> } else { <plain> })", "($x ? <plain> : <plain>)", "($y ?? <plain>)", "[string]$x", "(Join-Path sub <plain>)",
		"(Split-Path sub/c.txt -Leaf)", "($x -eq 'a')", "(Write-Output <argument>)", "(Get-Location).Path",
	},
}

func powerShellCommand(number int) string {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	text := powerShellGrammar.generate(random, "list", 3)
	if number%8 == 0 {
		return text
	}
	return "$x = " + powerShellGrammar.generate(random, "plain", 1) + "; $y = $null; $p = 'b.txt'; $env:X = 'e'; " + text
}

// garbledPowerShell returns a command with a few characters put in or taken out. It is only ever parsed.
func garbledPowerShell(number int) string {
	pieces := strings.Split("` ' \" $ @ # ( ) { } [ ] , ; | & . : - > = ! ? \n \t \r – “ 1 a $( <# #> :: .. % \\ * +", " ")
	random := rand.New(rand.NewPCG(uint64(number), 1))
	text := []rune(powerShellGrammar.generate(random, "command", 2))
	for range 1 + random.IntN(2) {
		at := random.IntN(len(text))
		text = []rune(string(text[:at]) + pieces[random.IntN(len(pieces))] + string(text[at+random.IntN(2):]))
	}
	return string(text)
}
