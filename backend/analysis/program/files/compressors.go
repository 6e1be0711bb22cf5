package files

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

const compressorFlags = "c,stdout,to-stdout l,list t,test r,recursive S,suffix= o,output> d,decompress,uncompress k,keep f,force j,rm"

// Compressors pack and unpack single files.
var Compressors = []program.Entry{
	{
		Names: "gzip gunzip pigz unpigz", Flags: compressorFlags, Traits: action.Plain,
		Handler: func(c *program.Call) { compress(c, ".gz", !c.Has("keep")) },
	},
	{
		Names: "bzip2 bunzip2", Flags: compressorFlags, Traits: action.Plain,
		Handler: func(c *program.Call) { compress(c, ".bz2", !c.Has("keep")) },
	},
	{
		Names: "xz unxz", Flags: compressorFlags + " T,threads=", Traits: action.Plain,
		Handler: func(c *program.Call) { compress(c, ".xz", !c.Has("keep")) },
	},
	{
		Names: "zstd unzstd", Flags: compressorFlags, Traits: action.Plain,
		Handler: func(c *program.Call) { compress(c, ".zst", c.Has("rm")) },
	},
	{
		Names: "lz4", Flags: compressorFlags, Traits: action.Plain,
		Handler: func(c *program.Call) { compress(c, ".lz4", c.Has("rm")) },
	},
	{
		Names: "brotli", Flags: compressorFlags, Traits: action.Plain,
		Handler: func(c *program.Call) { compress(c, ".br", c.Has("rm")) },
	},
}

// compress follows a program that puts a packed or unpacked file beside each operand, and may remove the operand.
func compress(c *program.Call, suffix string, removes bool) {
	tree := program.WholeTreeIf(c.Has("recursive"))
	for _, name := range c.Operands {
		c.Touch(name, program.Reading(tree))
		if c.Has("stdout", "list", "test") || name.Is("-") {
			continue
		}
		source, known := c.Disk().Resolve(name)
		if removes && (!known || c.Disk().IsDir(name) && tree != nil) {
			c.Touch(name, program.Removing(action.Move, tree))
			continue
		}
		// Unlike a move this loses nothing, since the file stays where it is in another form.
		c.Touch(name, program.Writing(action.Edit, command.UnknownStream))
		if !known || c.Disk().IsDir(name) {
			continue
		}
		result := c.Value("output").Or(compressedName(c, name, cmp.Or(c.Value("suffix").Text(), suffix)))
		if c.Has("force") && c.Disk().Exists(result) {
			c.Touch(result, program.Writing(action.Overwrite, command.UnknownStream))
		}
		c.Plan().Note(command.CopiedFile, result, word.Of(source))
		if removes {
			c.Plan().NoteMove(name, result)
		}
	}
}

func compressedName(c *program.Call, name word.Word, suffix string) word.Word {
	unpacks := c.Has("decompress") || strings.Contains(action.ProgramName(c.Argv[0].Text()), "un") // as in gunzip and unxz
	switch extension := path.Ext(name.Text()); {
	case !unpacks:
		return name.Append(suffix)
	case word.IsAmong(extension, ".tgz .tbz .tbz2 .txz .tzst"):
		return name.TrimSuffix(extension).Append(".tar")
	default:
		return name.TrimSuffix(extension)
	}
}
