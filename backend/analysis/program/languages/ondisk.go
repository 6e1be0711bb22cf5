package languages

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// installFolders are where package managers put the programs that they install.
const installFolders = "*node_modules/.bin|*venv/bin|*vendor/bin|*/go/bin|*.cargo/bin|*.local/bin"

// ProgramOnDisk follows a program that is named by its path, and so need not be what its name says.
func ProgramOnDisk(c *program.Call) {
	name := c.Argv[0]
	folder, base := path.Dir(name.Text()), path.Base(name.Text())
	if len(c.Chain) > 0 && word.Fits(folder, installFolders) || c.Program().IsLauncher(base) {
		c.Unmark(action.ReadOnly | action.Plain)
		return
	}
	c.Unmark(^action.Traits(0))
	text, written := c.Disk().Source(name)
	if !text.IsKnown() && !written {
		return
	}
	first, _, _ := strings.Cut(text.Text(), "\n")
	switch language := inline.ByShebang(first); {
	case language != nil:
		runFile(c, language, name, c.Argv[1:])
	case strings.HasPrefix(first, "#!") && strings.Contains(first, "zsh"):
		c.Scripts().RunShellFile("zsh", name, c.Argv[1:])
	case !strings.HasPrefix(first, "#!") || strings.Contains(first, "sh"):
		c.Scripts().RunShellFile("sh", name, c.Argv[1:])
	}
}
