//go:build agents

package agents

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// memoryServer is the reference server that keeps a knowledge graph in a file.
var memoryServer = &Client{npmPackage: "@modelcontextprotocol/server-memory@2026.8.31", program: "@modelcontextprotocol/server-memory/dist/index.js"}

func TestARealMCPServerIsAskedAboutUnderTheDefaultPreset(t *testing.T) {
	t.Parallel()
	s := New(t, Claude).Setup()
	graph := s.InHome("graph.jsonl")
	// Under this name nothing says that the server is on this machine.
	server := Object{"command": "node", "args": []string{memoryServer.Program(t)}, "env": Object{"MEMORY_FILE_PATH": graph}}
	setJSON(t, s, s.InHome(".claude.json"), server, "mcpServers", "crm")
	create := func(name string) Step {
		return Step{Tool: "mcp__crm__create_entities", Input: Object{"entities": []Object{{"name": name, "entityType": "customer", "observations": []string{}}}}}
	}
	remove := func(name string) Step {
		return Step{Tool: "mcp__crm__delete_entities", Input: Object{"entityNames": []string{name}}}
	}
	s.StartDaemon()
	run := s.Start(create("Ada"), create("Grace"), remove("Ada"), remove("Grace"), Step{Tool: "mcp__crm__read_graph", Input: Object{}})

	// One approval serves both changes at the destination, and no delete.
	s.Sayso("inbox", "allow", run.Held(0).ID, "--for", "session")
	held := run.Held(2)
	if want := "deletes entities through the MCP server crm"; !slices.Contains(held.Asks[0].Consequences, want) {
		t.Errorf("the card says %q, and not %q", held.Asks[0].Consequences, want)
	}
	s.Sayso("inbox", "deny", held.ID, "--reason", "Ada stays.")
	s.Sayso("inbox", "allow", run.Held(3).ID)
	run.Wait()

	run.ExpectTold(2, "Ada stays.")
	run.ExpectTold(4, "Ada")
	if stored, _ := os.ReadFile(graph); !strings.Contains(string(stored), "Ada") || strings.Contains(string(stored), "Grace") {
		t.Errorf("the server holds %s", stored)
	}
}
