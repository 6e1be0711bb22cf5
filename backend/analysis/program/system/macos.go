package system

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// MacTools are the programs that only macOS has. The keychain's is among the SecretStores.
var MacTools = []program.Entry{
	{Names: "osascript", Flags: "e= l= s= i", Style: cmdline.FlagsFirst, Handler: appleScript},
	{Names: "launchctl", Style: cmdline.FlagsFirst, Rows: []program.Row{
		{When: "stop|kill|unload|bootout|remove|disable ... *sayso*|*Sayso*", Harms: action.ControlsSayso},
		{When: "reboot", Harms: action.ShutsDown},
		{When: "load|bootstrap|submit|enable|disable|config|setenv", Harms: action.ChangesSchedule},
		{When: "bootout", Handler: bootOut},
		{When: "asuser|bsexec", Operands: program.Command, Skip: 2},
		{When: "list|blame|print-disabled|version", Traits: action.ReadOnly},
	}},
	{Names: "defaults", Style: cmdline.Raw, Handler: defaults},
	{Names: "diskutil tmutil", Style: cmdline.Raw, Handler: diskUtility},
	{Names: "asr", Rows: []program.Row{{When: "restore", Harms: action.ChangesDisks}}},
	{Names: "csrutil spctl fdesetup tccutil nvram", Rows: []program.Row{
		{When: "disable|clear|remove|removerecovery|changerecovery|reset", Harms: action.ChangesCredentials},
		{When: "--master-disable|global-disable|c", Harms: action.ChangesCredentials},
	}},
	{Names: "pmset", Rows: []program.Row{{When: "sleepnow", Harms: action.ShutsDown}}},
	{Names: "networksetup", Style: cmdline.OneDash, Rows: []program.Row{{When: "... off|Off", Harms: action.ShutsDown}}},
	{Names: "sandbox-exec", Flags: "f< n= p= D=", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Operands: program.Command},
	{Names: "ditto", Flags: "c x k arch= bom= zlibCompressionLevel=", Handler: ditto},
	{Names: "plutil", Style: cmdline.Raw, Handler: propertyList},
	{Names: "mdfind mdls system_profiler ioreg", Traits: action.ReadOnly, Operands: program.Ignored},
}

// bootOut tells one service, as in gui/501/com.example.app, from a whole login or the system.
func bootOut(c *program.Call) {
	target := c.Operand(1).TrimRight("/")
	namesService := strings.Count(target.Text(), "/") > 1 || target.Fits("system/*")
	if len(c.Operands) == 2 && !namesService {
		c.Harm(action.ShutsDown)
	}
}

// diskUtility reads the verbs of diskutil, in which letter case means nothing.
func diskUtility(c *program.Call) {
	const destroying = "erase*|zerodisk|randomdisk|secureerase|*partition|partitiondisk|mergepartitions|reformat|resize*|delete*|thinlocalsnapshots"
	verb, second := strings.ToLower(c.Operand(0).Text()), strings.ToLower(c.Operand(1).Text())
	switch {
	case word.Fits(verb, "list*|info*|latestbackup|destinationinfo"):
		c.MarkAs(action.ReadOnly)
	case !action.Known(verb), word.Fits(verb, destroying), word.Fits(second, destroying),
		verb == "quiet" && word.Fits(strings.ToLower(c.Operand(2).Text()), destroying):
		c.Harm(action.ChangesDisks)
	}
}

// defaults follows a change of preferences to the file that holds them.
func defaults(c *program.Call) {
	args := c.Operands
	if c.Operand(0).Is("-currentHost") {
		args = args[1:]
	} else if c.Operand(0).Is("-host") {
		args = args[min(2, len(args)):]
	}
	if len(args) < 2 {
		return
	}
	verb, domain, keys := args[0], args[1], args[2:]
	if domain.Is("-app") && len(keys) > 0 {
		domain, keys = keys[0], keys[1:]
	} else if domain.Fits("-g|-globalDomain|NSGlobalDomain") {
		domain = word.Of(".GlobalPreferences")
	}
	file := domain.TrimSuffix(".plist").Append(".plist")
	if !domain.Fits("/*|./*|../*") {
		file = word.Concat(c.Env().Get("HOME").Append("/Library/Preferences/"), file)
	}
	switch {
	case verb.Fits("read|read-type"):
		c.MarkAs(action.ReadOnly)
		c.Read(file)
	case verb.Is("export"):
		c.Read(file)
		if len(keys) > 0 && !keys[0].Is("-") {
			c.Write(action.Overwrite, keys[0])
		}
	case verb.Is("write") && word.AnyFits(keys, "LoginHook|LogoutHook"):
		c.Harm(action.ChangesSchedule)
	case verb.Is("delete") && len(keys) == 0, verb.Is("import"), verb.Is("write") && len(keys) == 1:
		c.Write(action.Overwrite, file) // all of the domain goes
	case verb.Fits("write|delete|rename"):
		c.Write(action.Edit, file)
	}
}

// ditto copies what its sources hold into the last operand. With -c it packs them, and with -x it unpacks.
func ditto(c *program.Call) {
	if len(c.Operands) < 2 {
		return
	}
	sources, target := c.Operands[:len(c.Operands)-1], c.Operands[len(c.Operands)-1]
	for _, source := range sources {
		isDir := c.Disk().IsDir(source)
		switch {
		case c.Has("c"):
			c.Touch(source, program.Reading(program.WholeTreeIf(isDir)))
			c.Write(action.Overwrite, target)
		case c.Has("x"):
			c.Read(source)
			c.Write(action.Edit, target)
		case isDir:
			c.TreatAs(program.OwnedCommand, append(word.List("cp", "-R"), source.Append("/."), target))
		default:
			c.TreatAs(program.OwnedCommand, word.Prepend("cp", []word.Word{source, target}))
		}
	}
}

// propertyList follows plutil, which changes its file in place unless -o names another.
func propertyList(c *program.Call) {
	args, output := c.Operands, word.Word{}
	if at := word.Index(args, "-o"); at >= 0 && at+1 < len(args) {
		args, output = append(args[:at:at], args[at+2:]...), args[at+1]
	}
	if len(args) == 0 || args[len(args)-1].Is("-") {
		return
	}
	file := args[len(args)-1]
	changes := word.AnyFits(args, "-convert|-insert|-replace|-remove|-create") || word.AnyFits(args, "-extract") && !word.AnyFits(args, "raw")
	switch {
	case changes && output.IsEmpty():
		c.Write(action.Edit, file)
	case changes && !output.Is("-"):
		c.Read(file)
		c.Write(action.Overwrite, output)
	default:
		c.MarkAs(action.ReadOnly)
		c.Read(file)
	}
}

// appleScript lets notices run. Any other script can drive every application, and asks.
// The shell commands that it spells out meet the rules as well.
func appleScript(c *program.Call) {
	lines := c.Values("e")
	onlyNotifies := len(lines) > 0 && !c.Has("l")
	for _, line := range lines {
		code, texts := cutStrings(line)
		onlyNotifies = onlyNotifies && isNotice(code)
		if strings.Contains(code, "do shell script") {
			for _, text := range texts {
				c.Spawn(c.OwnedChild(nil), text)
			}
		}
	}
	if !onlyNotifies {
		c.Unreadable("runs osascript code, which Sayso cannot read")
		c.ReadNamedFiles()
	}
}

// cutStrings takes the string literals out of AppleScript. An unknown part may close its string, so it stays in the code too.
func cutStrings(script word.Word) (code string, texts []word.Word) {
	var outside, inside strings.Builder
	quoted, escaped := false, false
	for _, r := range script.Text() {
		switch {
		case quoted && !escaped && r == '\\':
			escaped = true
		case r == '"' && !escaped:
			if quoted = !quoted; !quoted {
				texts = append(texts, word.Of(inside.String()))
				inside.Reset()
			}
			outside.WriteByte(' ')
		case quoted:
			escaped = false
			inside.WriteRune(r)
		default:
			outside.WriteRune(r)
		}
	}
	if !script.IsKnown() {
		outside.WriteString(" " + action.Hole)
	}
	return strings.ToLower(outside.String()), texts
}

func isNotice(code string) bool {
	for keyword := range strings.FieldsSeq(code) {
		if !word.IsAmong(keyword, "display notification alert with title subtitle message sound name beep say 1 2 3") {
			return false
		}
	}
	return true
}
