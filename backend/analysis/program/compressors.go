package program

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

const compressorFlags = "c,stdout,to-stdout l,list t,test r,recursive S,suffix= o,output> d,decompress,uncompress k,keep f,force j,rm"

var compressors = []program{
	{names: "gzip gunzip pigz unpigz", flags: compressorFlags, is: plain, do: func(c *call) { c.compress(".gz", !c.has("keep")) }},
	{names: "bzip2 bunzip2", flags: compressorFlags, is: plain, do: func(c *call) { c.compress(".bz2", !c.has("keep")) }},
	{names: "xz unxz", flags: compressorFlags + " T,threads=", is: plain, do: func(c *call) { c.compress(".xz", !c.has("keep")) }},
	{names: "zstd unzstd", flags: compressorFlags, is: plain, do: func(c *call) { c.compress(".zst", c.has("rm")) }},
	{names: "lz4", flags: compressorFlags, is: plain, do: func(c *call) { c.compress(".lz4", c.has("rm")) }},
	{names: "brotli", flags: compressorFlags, is: plain, do: func(c *call) { c.compress(".br", c.has("rm")) }},
}

// compress follows a program that puts a packed or unpacked file beside each operand, and may remove that.
func (c *call) compress(suffix string, removes bool) {
	for _, name := range c.operands {
		if c.touch(name, reading(wholeTreeIf(c.has("recursive")))); c.has("stdout", "list", "test") || name == "-" {
			continue
		}
		source, known := c.resolve(name)
		if removes && (!known || c.isDir(name) && c.has("recursive")) {
			c.touch(name, removing(action.Move, wholeTreeIf(c.has("recursive"))))
			continue
		}
		// Unlike a move this loses nothing, since the file stays where it is in another form.
		if c.touch(name, writing(action.Edit, shell.UnknownStream)); !known || c.isDir(name) {
			continue
		}
		result := cmp.Or(c.value("output"), c.compressedName(name, cmp.Or(c.value("suffix"), suffix)))
		if c.has("force") && c.exists(result) {
			c.touch(result, writing(action.Overwrite, shell.UnknownStream))
		}
		if c.plan(shell.CopiedFile, result, source); removes {
			c.planMove(name, result)
		}
	}
}

func (c *call) compressedName(name, suffix string) string {
	switch extension := path.Ext(name); {
	case !c.has("decompress") && !strings.Contains(action.ProgramName(c.Argv[0]), "un"):
		return name + suffix
	case isAmong(extension, ".tgz .tbz .tbz2 .txz .tzst"):
		return strings.TrimSuffix(name, extension) + ".tar"
	default:
		return strings.TrimSuffix(name, extension)
	}
}
