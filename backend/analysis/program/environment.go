package program

import (
	"slices"
	"strings"

	"sayso/backend/analysis/word"
	"sayso/backend/text/dotenv"
)

// Env is the working folder and the variables of a command, which what it starts inherits.
type Env struct{ call *Call }

func (c *Call) Env() Env { return Env{c} }

// Dir is the working folder as it was spelled, which may be unknown.
func (e Env) Dir() word.Word { return e.call.process.Dir }

// EnterDir makes the rest of the command work in another folder.
func (e Env) EnterDir(dir word.Word) { e.call.process.Dir = e.call.Disk().Abs(dir) }

// LeaveDir goes back to the folder in which the command started.
func (e Env) LeaveDir() { e.call.process.Dir = e.call.start.Dir }

// Get returns what a variable holds, whether the call has set it or inherits it.
func (e Env) Get(name string) word.Word { return e.call.process.Getenv(name) }

// Assigned returns the value that the call has given a variable, or the empty word.
func (e Env) Assigned(name string) word.Word { return e.call.process.Env.Assigned(name) }

// Export sets a variable for the rest of the command, and for what it starts.
func (e Env) Export(name string, value word.Word) {
	e.call.process.Env = e.call.process.Env.Export(name, value)
}

// LoadFile sets the variables of a .env file without learning their
// values, so that showing one of them counts as reading the file.
func (e Env) LoadFile(name word.Word) {
	file, _ := e.call.Disk().Resolve(name)
	text, _ := e.call.Disk().Content(name)
	for _, entry := range dotenv.Entries(text.Text()) {
		if e.call.Spend(1) {
			e.Export(entry.Name, word.From(word.Secret{Variable: entry.Name, File: file}))
		}
	}
}

// LoadWords follows "export $(cat .env)" and its kind. It reports whether the words assign a .env file's variables.
func (e Env) LoadWords(assignments ...word.Word) bool {
	loads := false
	for _, assignment := range assignments {
		for _, secret := range word.Find[word.Secret](assignment) {
			if secret.IsLoose() && secret.File != "" && assignment.StartsUnknown() {
				e.LoadFile(word.Of(secret.File))
				loads = true
			}
		}
	}
	return loads
}

// Listing is a listing of the variables: those that the call has set, and the credentials of the agent's own.
func (e Env) Listing() word.Word {
	var names []string
	for name := range e.call.process.Env.All() {
		if e.call.Spend(1) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	parts := []word.Part{word.Settings{}}
	for _, name := range names {
		for _, secret := range word.Find[word.Secret](e.Assigned(name)) {
			secret.Variable, secret.IsContent = name, false
			parts = append(parts, secret.WithLines(name+"="+word.SampleSecret))
		}
	}
	if e.call.Machine() != nil {
		return word.From(parts...)
	}
	for _, variable := range e.call.Workspace().Credentials() {
		name, _, _ := strings.Cut(variable, "=")
		if _, isChanged := e.call.process.Env.Lookup(name); !isChanged {
			parts = append(parts, word.Secret{Variable: name, About: "$" + name}.WithLines(variable))
		}
	}
	return word.From(parts...)
}

const (
	// steeringVariables change which code a command runs.
	steeringVariables = "PATH HOME BASH_ENV ENV SHELLOPTS PS4 PROMPT_COMMAND XDG_CONFIG_HOME RIPGREP_CONFIG_PATH " +
		"GOFLAGS RUSTC RUSTC_WRAPPER RUSTC_WORKSPACE_WRAPPER CC CXX MAKEFLAGS MAKEFILES TAR_OPTIONS LESS AWKLIBPATH " +
		"NODE_OPTIONS npm_config_node_options npm_config_script_shell PYTHONSTARTUP PYTEST_PLUGINS PERL5OPT PERL5LIB RUBYOPT " +
		"JAVA_TOOL_OPTIONS _JAVA_OPTIONS GIT_EXEC_PATH GIT_TEMPLATE_DIR GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE"
	// steeringAssignments do the same, as patterns for NAME=value.
	steeringAssignments = "LD_*|DYLD_*|GIT_CONFIG*|CARGO_TARGET_*_RUNNER=*|CARGO_TARGET_*_LINKER=*|GIT_TRACE*=/*"
	// commandVariables hold a command that other programs start.
	commandVariables = "PAGER GIT_PAGER GH_PAGER MANPAGER BAT_PAGER AWS_PAGER SYSTEMD_PAGER DELTA_PAGER PSQL_PAGER " +
		"EDITOR VISUAL GIT_EDITOR GIT_SEQUENCE_EDITOR BROWSER LESSOPEN LESSCLOSE " +
		"GIT_SSH GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_ASKPASS SSH_ASKPASS GIT_PROXY_COMMAND"
)

// checkEnvironment marks a command that runs with a variable that changes what runs.
func (c *Call) checkEnvironment() {
	if c.Program().Habits.Has(IgnoresEnvironment) && !c.Argv[0].Contains("/") {
		return
	}
	var commands []string
	for name, value := range c.process.Env.All() {
		switch {
		case word.IsAmong(name, commandVariables) && !IsHarmlessCommand(value):
			commands = append(commands, name)
			c.MarkAltered()
		case name == "NODE_OPTIONS" && value.IsKnown() && !value.Fits("*-r*|*import*|*loader*"):
			// Most uses only raise a memory limit.
		case word.IsAmong(name, steeringVariables), word.Fits(name+"="+value.Text(), steeringAssignments):
			c.MarkAltered()
		}
	}
	if c.IsInScript() {
		return
	}
	slices.Sort(commands)
	for _, name := range commands {
		c.Scripts().Run("$"+name, c.Env().Assigned(name))
	}
}

// IsHarmlessCommand reports whether the command of a pager or an editor does no more than show text.
func IsHarmlessCommand(text word.Word) bool {
	return text.IsEmpty() || text.Fits("cat|true|:|less|more")
}
