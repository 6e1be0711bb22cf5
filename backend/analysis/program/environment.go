package program

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// steeringVariables change which code a command runs.
const steeringVariables = "PATH HOME BASH_ENV ENV SHELLOPTS PS4 PROMPT_COMMAND XDG_CONFIG_HOME RIPGREP_CONFIG_PATH GOFLAGS RUSTC_WRAPPER CC CXX " +
	"NODE_OPTIONS PYTHONSTARTUP PERL5OPT PERL5LIB RUBYOPT JAVA_TOOL_OPTIONS _JAVA_OPTIONS MAKEFLAGS MAKEFILES TAR_OPTIONS npm_config_script_shell " +
	"RUSTC RUSTC_WORKSPACE_WRAPPER PYTEST_PLUGINS LESS AWKLIBPATH npm_config_node_options GIT_EXEC_PATH GIT_TEMPLATE_DIR GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE"

// commandVariables hold a command that other programs start.
const commandVariables = "PAGER GIT_PAGER GH_PAGER MANPAGER BAT_PAGER AWS_PAGER EDITOR VISUAL GIT_EDITOR GIT_SEQUENCE_EDITOR BROWSER LESSOPEN LESSCLOSE SYSTEMD_PAGER DELTA_PAGER PSQL_PAGER " +
	"GIT_SSH GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_ASKPASS SSH_ASKPASS GIT_PROXY_COMMAND"

// checkEnvironment marks a command that runs with a variable that changes what runs.
func (c *call) checkEnvironment() {
	if isAmong(c.Argv[0], shell.Builtins) {
		return
	}
	var commands []string
	for name, value := range c.state.Assigned() {
		switch {
		case isAmong(name, commandVariables) && !isHarmlessCommand(value):
			commands = append(commands, name)
			c.is(altered)
		case name == "NODE_OPTIONS" && action.Known(value) && !fitsWord(value, "*-r*|*import*|*loader*"):
		case isAmong(name, steeringVariables), fitsWord(name, "LD_*|DYLD_*|GIT_CONFIG*|CARGO_TARGET_*_RUNNER|CARGO_TARGET_*_LINKER"), fitsWord(name+"="+value, "GIT_TRACE*=/*"):
			c.is(altered)
		}
	}
	slices.Sort(commands)
	for _, name := range commands {
		if c.Via == "" {
			c.script("$"+name, c.state.Env(name))
		}
	}
}

func isHarmlessCommand(command string) bool {
	return command == "" || isAmong(command, "cat true : less more")
}
