package supported_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
)

const awkward = "Say \"hi\" \\ <b>\n\t\x7f ü 😀"

func command(t *testing.T, name string, env map[string]string, args ...string) *kit.Command {
	t.Helper()
	p, err := supported.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := p.Launch.Command(kit.LaunchOptions{Instructions: awkward, Model: "big", Sayso: `/my "bin"/sayso`, Dir: "/launch", Args: args, Getenv: func(name string) string { return env[name] }})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCodexGetsValidTOMLAndNoSharedServer(t *testing.T) {
	c := command(t, "Codex", nil, "exec", "task")
	var config struct {
		Instructions string `toml:"developer_instructions"`
		Model        string
		Servers      map[string]struct{ Command string } `toml:"mcp_servers"`
	}
	for i, arg := range c.Args {
		if arg == "-c" {
			if err := toml.Unmarshal([]byte(c.Args[i+1]), &config); err != nil {
				t.Fatal(err)
			}
		}
	}
	if config.Instructions != awkward || config.Model != "big" || config.Servers["sayso"].Command != `/my "bin"/sayso` || c.Args[0] != "--no-daemon" {
		t.Errorf("got %+v from %q", config, c.Args)
	}
}

func TestCallersOwnSettingsStay(t *testing.T) {
	if c := command(t, "gemini-cli", nil, "-m", "small"); !slices.Equal(c.Args, []string{"-m", "small"}) {
		t.Errorf("gemini: %q", c.Args)
	}
	c := command(t, "claude", nil, "--append-system-prompt", "Mine.", "-p", "task")
	if want := []string{"--append-system-prompt", awkward + "\n\nMine.", "--model", "big", "-p", "task"}; !slices.Equal(c.Args[1:], want) {
		t.Errorf("claude: %q", c.Args)
	}
	c = command(t, "copilot", map[string]string{"COPILOT_CUSTOM_INSTRUCTIONS_DIRS": "/mine"})
	if !slices.Equal(c.Env, []string{"COPILOT_CUSTOM_INSTRUCTIONS_DIRS=/mine,/launch"}) || len(c.Files) != 1 {
		t.Errorf("copilot: %+v", c)
	}
	c = command(t, "opencode", map[string]string{"OPENCODE_CONFIG_CONTENT": `{"instructions": ["mine.md"], "mcp": {"notes": {}}}`})
	_, config, _ := strings.Cut(c.Env[0], "=")
	if got := gjson.Get(config, "[instructions.#,mcp.@keys,model]").Raw; got != `[2,["notes","sayso"],"big"]` {
		t.Errorf("opencode: %s", config)
	}
}
