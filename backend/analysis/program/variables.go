package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// How the secrets in variables are followed until something prints them.

// showsSecrets notes that text is printed, which may hold a variable that is a credential.
func (c *call) showsSecrets(text string) {
	for _, secret := range c.sh.Secrets(text) {
		if secret.File != "" {
			c.read(secret.File)
		} else if secret.Variable != "" {
			c.does(printsCredentials, "prints "+secret.Variable)
		}
	}
}

// passSecrets carries the secrets on a filter's input to its output, and notes an output that shows one.
func (c *call) passSecrets() {
	c.passSecretsIf(c.showsInput)
	if !c.State.Captured() {
		c.showsSecrets(c.output.Text)
	}
}

func (c *call) passSecretsIf(showsInput func() bool) {
	if secrets := c.sh.SecretsOf(c.Stdin.Text); secrets != "" && c.output.Text == action.Hole && showsInput() {
		c.output.Text = secrets
	}
}

// environment is text that holds each secret among the variables that the call has set.
func (c *call) environment() string {
	var values []string
	for _, value := range c.state.Assigned() {
		if c.sh.Spend(1) {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return action.Hole + c.sh.SecretsOf(strings.Join(values, " "))
}

// withEnvFile sets the file's variables without learning their values, so that printing one counts as reading the file.
func (c *call) withEnvFile(name string) *shell.State {
	file, _ := c.resolve(name)
	text, _ := c.content(name)
	state := c.state
	for line := range strings.Lines(text) {
		variable, _, assigns := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if assigns && !strings.ContainsAny(variable, "# ") && c.sh.Spend(1) {
			state = state.Export(variable, c.sh.Conceal(shell.Secret{File: file}))
		}
	}
	return state
}

func (c *call) loadEnvFiles() {
	for _, file := range c.values("env-file", "env-file-if-exists") {
		c.state = c.withEnvFile(file)
	}
}

func printenv(c *call) {
	if len(c.operands) == 0 {
		listsEnvironment(c)
		return
	}
	c.output.Text = ""
	for _, name := range c.operands {
		c.output.Text += c.sh.Value(c.state, name) + "\n"
	}
}

// listsEnvironment is the do of a command that prints every variable. By itself that shows no credential for certain.
func listsEnvironment(c *call) {
	c.showsSecrets(c.environment())
	c.output.Text = c.sh.Conceal(shell.Secret{})
}

// listsSettings is the do of a command that prints settings, among which a search may find credentials.
func listsSettings(c *call) { c.output.Text = c.sh.Conceal(shell.Secret{}) }

// searchesEnvironment knows "env | grep TOKEN" for a way to print credentials.
func (c *call) searchesEnvironment(patterns []string, prints func(line string) bool) {
	if !slices.Contains(c.sh.Secrets(c.Stdin.Text), shell.Secret{}) || !c.showsInput() {
		return
	}
	pattern := strings.Join(patterns, " ")
	commonCredentials := []string{"ANTHROPIC_API_KEY=", "OPENAI_API_KEY=", "AWS_SECRET_ACCESS_KEY=", "STRIPE_SECRET_KEY="}
	if fitsWord(strings.ToLower(pattern), "*token*|*secret*|*passw*|*_key*") || prints != nil && slices.ContainsFunc(commonCredentials, prints) {
		c.output.Text = c.sh.Conceal(shell.Secret{Variable: "the variables that match " + pattern})
	}
}
