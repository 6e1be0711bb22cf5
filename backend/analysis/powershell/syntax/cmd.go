package syntax

import (
	"slices"
	"strings"

	"sayso/backend/text/words"
)

// ParseCmd reads simple cmd.exe text, and returns the tree of the PowerShell that does the same.
func ParseCmd(text string) (*Script, error) {
	return parse(text, func(p *parser, script *Script) { p.cmdList(&script.End) })
}

func (p *parser) skipBlanks() { p.takeWhile(func(c rune) bool { return c == ' ' }) }

func (p *parser) cmdList(list *[]Node) {
	for {
		p.takeWhile(func(c rune) bool { return isOneOf(c, " \n&@") })
		if p.peek() == endOfText || p.peek() == ')' {
			return
		}
		*list = append(*list, p.cmdChain())
	}
}

func (p *parser) cmdChain() Node {
	defer p.descend()()
	left := p.cmdPipeline()
	for p.sees("&&") || p.sees("||") {
		onSuccess := p.sees("&&")
		p.at += len("&&")
		left = &Chain{Left: left, Right: p.cmdPipeline(), OnSuccess: onSuccess}
	}
	return left
}

func (p *parser) cmdPipeline() Node {
	pipeline := &Pipeline{}
	for more := true; more; more = !p.sees("||") && p.accept("|") {
		var stage Stage
		stage.Node = p.cmdCommand(&stage)
		pipeline.Stages = append(pipeline.Stages, stage)
	}
	return pipeline
}

// cmdWord reads up to a space or an operator. ^ takes the meaning from the next character.
func (p *parser) cmdWord() string {
	var text strings.Builder
	p.skipBlanks()
	for inQuotes := false; p.peek() != endOfText && p.peek() != '\n'; {
		switch c := p.peek(); {
		case p.accept(`"`):
			inQuotes = !inQuotes
			continue
		case inQuotes:
		case isOneOf(c, " &|<>") || c == ')' && p.cmdGroups > 0:
			return text.String()
		case c == '^':
			p.next()
		}
		text.WriteString(p.next())
	}
	return text.String()
}

func (p *parser) cmdFields(stage *Stage) []string {
	var fields []string
	for p.skipBlanks(); p.peek() != endOfText && !isOneOf(p.peek(), "\n&|") && (p.peek() != ')' || p.cmdGroups == 0); p.skipBlanks() {
		switch {
		case p.peek() == '<':
			p.fail("input from a file is not followed")
		case p.startsRedirect():
			redirect, hasFile := p.redirectOperator()
			if hasFile {
				redirect.File = cmdValue(p.cmdWord())
			}
			stage.Redirects = append(stage.Redirects, redirect)
		default:
			fields = append(fields, p.cmdWord())
		}
	}
	return fields
}

func (p *parser) cmdCommand(stage *Stage) Node {
	p.takeWhile(func(c rune) bool { return isOneOf(c, " @") })
	if p.accept("(") {
		group := &Group{}
		p.cmdGroups++
		p.cmdList(&group.Body)
		p.cmdGroups--
		if !p.accept(")") {
			p.fail(") is missing")
		}
		if ahead := *p; !strings.EqualFold(ahead.cmdWord(), "else") {
			p.cmdFields(stage)
		}
		return group
	}
	ahead := *p
	switch first := strings.ToLower(ahead.cmdWord()); {
	case first == "rem" || strings.HasPrefix(first, ":"):
		p.takeWhile(func(c rune) bool { return c != '\n' })
		return &Group{}
	case first == "if":
		p.at = ahead.at
		return p.cmdIf()
	case first == "for":
		p.takeWhile(func(c rune) bool { return c != '\n' })
		return &Unsupported{What: "a for loop of cmd"}
	default:
		return cmdStatement(p.cmdFields(stage))
	}
}

func (p *parser) cmdIf() Node {
	test := strings.ToLower(p.cmdWord())
	for test == "/i" || test == "not" {
		test = strings.ToLower(p.cmdWord())
	}
	if !strings.Contains(test, "==") {
		if !words.Set("exist defined errorlevel").Has(test) {
			p.cmdWord()
		}
		p.cmdWord()
	}
	statement := &If{Condition: &Literal{}, Then: []Node{p.cmdChain()}}
	if ahead := *p; strings.EqualFold(ahead.cmdWord(), "else") {
		p.at = ahead.at
		statement.Else = []Node{p.cmdChain()}
	}
	return statement
}

// cmdValue also reads %~dp0, which is the folder of a batch file, and its arguments, which are not followed.
func cmdValue(text string) Node {
	if rest, found := strings.CutPrefix(text, "%~dp0"); found {
		return &Text{Parts: []Node{&Variable{Name: "PSScriptRoot"}, &Literal{Text: "/"}, cmdValue(rest)}}
	}
	if at := strings.IndexAny(text, "%!"); at >= 0 && at+1 < len(text) &&
		(text[at] == '%' && isOneOf(rune(text[at+1]), "0123456789*~") || text[at] == '!' && strings.Contains(text[at+1:], "!")) {
		return &Text{Parts: []Node{&Literal{Text: text[:at]}, &Variable{Name: "?"}}}
	}
	return WithPercentVariables(text)
}

// cmdBuiltin is a command of cmd's own, as a cmdlet.
type cmdBuiltin struct {
	names  words.Set
	cmdlet string
	// hasTarget is set where the last operand is no source.
	hasTarget bool
}

var cmdBuiltins = [...]cmdBuiltin{
	{"cd chdir", "Set-Location", false}, {"pushd", "Push-Location", false}, {"popd", "Pop-Location", false},
	{"dir", "Get-ChildItem", false}, {"type", "Get-Content", false}, {"md mkdir", "mkdir", false},
	{"rd rmdir del erase", "Remove-Item", false},
	{"copy", "Copy-Item", true}, {"move", "Move-Item", true}, {"ren rename", "Rename-Item", true},
	{"exit goto cls title pause ver vol color setlocal endlocal shift", "Out-Null", false},
}

func cmdlet(name string, arguments ...Argument) *Command {
	return &Command{Name: &Literal{Text: name}, Arguments: arguments}
}

func cmdStatement(fields []string) Node {
	if len(fields) == 0 {
		return &Group{}
	}
	// A builtin's name ends at a switch or a path, as in rd/s and cd\.
	name := strings.ToLower(fields[0])
	end := strings.IndexAny(name+"/", `/\.,;=`)
	for _, builtin := range cmdBuiltins {
		if builtin.names.Has(name[:end]) && (end == len(name) || name[end] != '.' || name[end:] == "..") {
			return builtin.call(name[:end], append([]string{fields[0][end:]}, fields[1:]...))
		}
	}
	switch rest := strings.Join(fields[1:], " "); name {
	case "echo", "echo.":
		return cmdlet("Write-Output", Argument{Value: cmdValue(rest)})
	case "set":
		return cmdSet(rest)
	case "call", "start":
		started := slices.DeleteFunc(slices.Clone(fields[1:]), func(field string) bool {
			return name == "start" && (field == "" || words.Set("/b /min /max /wait").Has(strings.ToLower(field)))
		})
		if name == "start" && len(started) > 1 && strings.ContainsAny(started[0], " /") {
			return &Unsupported{What: "cmd's start with a title or options"}
		}
		return cmdStatement(started)
	}
	if strings.HasPrefix(fields[0], "%") && !strings.Contains(fields[0], `\`) && !strings.HasPrefix(fields[0], "%~") {
		return &Unsupported{What: "a command in a variable of cmd"}
	}
	program := &Command{Name: cmdValue(fields[0]), IsProgram: true}
	for _, field := range fields[1:] {
		program.Arguments = append(program.Arguments, Argument{Value: cmdValue(field)})
	}
	return program
}

func cmdSet(text string) Node {
	name, value, assigns := strings.Cut(text, "=")
	switch {
	case !assigns:
		return cmdlet("Get-ChildItem", Argument{Value: &Literal{Text: "env:" + name + "*"}})
	case strings.HasPrefix(name, "/"):
		_, name, _ = strings.Cut(name, " ")
		return &Assignment{Target: &Variable{Name: "env:" + name}, Value: &Variable{Name: "?"}}
	default:
		return &Assignment{Target: &Variable{Name: "env:" + name}, Value: cmdValue(value)}
	}
}

func (b cmdBuiltin) call(name string, fields []string) Node {
	var operands []Node
	isRecursive := false
	for _, field := range fields {
		if isSwitches(field) {
			isRecursive = isRecursive || strings.Contains(strings.ToLower(field)+"/", "/s/")
		} else if field = strings.TrimLeft(field, ",;="); field != "" {
			operands = append(operands, cmdValue(field))
		}
	}
	call := cmdlet(b.cmdlet)
	switch last := len(operands) - 1; {
	case b.cmdlet == "Set-Location" && last < 0:
		return cmdlet("Get-Location")
	case b.hasTarget && last > 0:
		call.Arguments = []Argument{{Value: &List{Items: operands[:last]}}, {Value: operands[last]}}
	case last >= 0:
		call.Arguments = []Argument{{Value: &List{Items: operands}}}
	}
	if isRecursive {
		call.Arguments = append(call.Arguments, Argument{Name: "Recurse"})
	}
	if name != "del" && name != "erase" {
		return call
	}
	// del takes the files in a folder, and with /s those of that name in every folder below.
	listing := cmdlet("Get-ChildItem", append(call.Arguments, Argument{Name: "File"})...)
	return &Pipeline{Stages: []Stage{{Node: listing}, {Node: cmdlet(b.cmdlet)}}}
}

// isSwitches tells /s/q and /a:h from a path.
func isSwitches(field string) bool {
	switches, found := strings.CutPrefix(field, "/")
	return found && !slices.ContainsFunc(strings.Split(switches, "/"), func(name string) bool {
		letter, _, _ := strings.Cut(name, ":")
		return letter == "" || len(letter) > 2
	})
}
