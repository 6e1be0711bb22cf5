// Package kit is what an agent's folder is built from. A Descriptor holds all
// that Sayso knows about one agent, and no other code names any.
package kit

import (
	"path/filepath"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/install"
	"sayso/backend/store"
)

// Descriptor describes one coding agent.
type Descriptor struct {
	// ID stands in commands and stored files. Name is what people call the agent.
	ID, Name string
	// Programs are its commands. The first is the one that sayso run starts.
	Programs []string
	// Untested is set where Sayso follows the agent's documentation but has not been run with it.
	Untested bool

	// Adapter is the type Adapter of the folder's package adapter, which is all that the hook links.
	Adapter   agent.Adapter
	Folder    Folder
	Footprint Footprint
	ToolNames ToolNames
	Install   install.Installer
	Checkup   Checkup
	Launch    Launch
	// Transcripts is nil where Sayso cannot read them.
	Transcripts *Transcripts
	Rules       codec.Codec
}

// Folder is where an agent keeps its settings.
type Folder struct {
	// InHome is its place in the home folder.
	InHome string
	// Variable, where the person sets it, moves it to InVariable below the variable's value.
	Variable, InVariable string
	// Traces are paths in it that show that the agent has been used.
	Traces []string
	System agent.SystemDirs
}

// Personal returns the folder of the person's own settings.
func (f Folder) Personal(home store.Home, getenv func(name string) string) string {
	if moved := getenv(f.Variable); filepath.IsAbs(moved) {
		return filepath.Join(moved, f.InVariable)
	}
	return filepath.Join(string(home), f.InHome)
}

// HasSystem reports whether an administrator can give the agent settings for all users.
func (f Folder) HasSystem() bool { return f.System.Here() != "" }

// Footprint is what the guards must know about an agent, whichever agent makes the call.
// It reaches them through the generated package footprint.
type Footprint struct {
	// Settings are globs of the files that install or switch off its hooks, beside its Folder's System.
	Settings []string
	// Credentials are globs of the files that hold its tokens.
	Credentials []string
	// Commands start the agent, beside the first of its Programs. Package runners call it by its package's name.
	Commands []string
	// IsEditor is set where the first of its Programs opens the files that it is given, and so is judged as any other program.
	IsEditor bool
	// Processes are names that it has in a list of processes, beside its ID.
	Processes []string
	// SkipFlags are globs of the arguments that start it without its hooks.
	SkipFlags []string
	// SkipSettings are globs of the settings that switch its hooks off from the command line.
	SkipSettings []string
	// SkipVariables keep it from loading its hooks, beside its Folder's Variable.
	SkipVariables []string
	// ReadsThroughShell is set where it has no tool that reads but its shell.
	ReadsThroughShell bool
}

// ToolNames are what an agent calls the common tools, in lower case, so that a profile may use any agent's names.
type ToolNames struct {
	Bash, Read, Glob, Grep, Edit, Write, WebFetch, WebSearch []string
	// Subagent, Todo and Question are bookkeeping tools.
	Subagent, Todo, Question []string
}
