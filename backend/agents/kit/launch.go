package kit

import (
	"encoding/json"
	"slices"
	"strings"
)

// Launch says how an agent takes instructions, a model and an MCP server for a
// single launch, without a change to its settings.
type Launch struct {
	// Configure puts the options into the agent's own terms. It may take arguments out of the caller's.
	Configure func(*LaunchOptions, *Command) error
	// BriefedByHook is set for an agent with no option for instructions, which gets them when its session starts.
	BriefedByHook bool
	// PicksOwnModel is set where the command line cannot name a model.
	PicksOwnModel bool
	// AddServer, for an agent with no option for an MCP server, says how to add Sayso's to its settings.
	AddServer string
}

// LaunchOptions are what a launch gives an agent. Any may be empty.
type LaunchOptions struct {
	Instructions, Model string
	// Sayso is the program whose MCP server the agent gets.
	Sayso string
	// Dir is a folder that lasts as long as the launch.
	Dir string
	// Args are the caller's own.
	Args   []string
	Getenv func(string) string
}

// Command is how to start the agent.
type Command struct {
	Args []string
	// Env is added to the environment, as NAME=VALUE.
	Env []string
	// Files maps paths in the launch's folder to their content.
	Files map[string]string
}

// Command returns how to start the agent with the options.
func (l Launch) Command(o LaunchOptions) (*Command, error) {
	if slices.ContainsFunc(o.Args, namesModel) {
		o.Model = ""
	}
	c := &Command{Files: map[string]string{}}
	err := l.Configure(&o, c)
	c.Args = append(c.Args, o.Args...)
	return c, err
}

func namesModel(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return flag == "--model" || flag == "-m"
}

// Option adds a flag with its value, unless that is empty.
func (c *Command) Option(flag, value string) {
	if value != "" {
		c.Args = append(c.Args, flag, value)
	}
}

// ModelFlag configures an agent that takes only --model.
func ModelFlag(o *LaunchOptions, c *Command) error {
	c.Option("--model", o.Model)
	return nil
}

// Quote spells text as a string of JSON, which is one of TOML too.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always has a spelling
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}
