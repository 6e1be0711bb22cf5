package supported_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/adapters"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/agents/setup"
	"sayso/backend/agents/supported"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// The contract is what every agent's folder must hold, so that a forgotten part fails here.
func TestContract(t *testing.T) {
	for _, d := range supported.All {
		for name, check := range map[string]func(*testing.T, *kit.Descriptor){
			"names": checkNames, "payloads": checkPayloads, "replies": checkReplies, "installation": checkInstallation,
			"launch": checkLaunch, "optional parts": checkOptionalParts, "manual": checkManual,
		} {
			t.Run(d.ID+"/"+name, func(t *testing.T) { check(t, d) })
		}
	}
}

func TestEveryFolderIsListed(t *testing.T) {
	folders, _ := filepath.Glob("*/adapter")
	for _, folder := range folders {
		if id := filepath.Dir(folder); supported.ByID(id) == nil {
			t.Errorf("%s is missing from supported.All", id)
		}
	}
}

func checkNames(t *testing.T, d *kit.Descriptor) {
	if len(d.Programs) == 0 || d.Folder.InHome == "" || len(d.Folder.Traces) == 0 || len(d.ToolNames.Bash) == 0 {
		t.Fatal("Programs, Folder or ToolNames is missing")
	}
	for _, name := range append([]string{d.ID, d.Name}, d.Programs...) {
		if found, _ := supported.Find(name); found != d {
			t.Errorf("the name %q does not lead to it", name)
		}
	}
	if adapters.Find(d.ID) != d.Adapter || d.Adapter.Traits().HoldLimit == 0 {
		t.Error("the hook has no adapter for it, or that has no HoldLimit")
	}
}

// checkPayloads wants a sample of each of the main kinds of call.
func checkPayloads(t *testing.T, d *kit.Descriptor) {
	files, _ := filepath.Glob(d.ID + "/testdata/*.json")
	seen := map[action.Op]bool{}
	for _, file := range files {
		payload, _ := os.ReadFile(file)
		event, err := d.Adapter.Parse(payload, origin())
		if err != nil || event.Type != agent.ToolCall {
			continue // TestPayloads knows which event each is for
		}
		for _, request := range event.Call.Requests {
			seen[request.Op] = true
			namesBoth := strings.HasPrefix(request.Target, wire.MCPPrefix) && strings.Count(request.Target, "__") == 2
			if request.Op == action.OpMCP && (!namesBoth || !gjson.Parse(request.Detail).IsObject()) {
				t.Errorf("%s: an MCP call needs its server, its tool and its arguments, and has %+v", file, request)
			}
		}
	}
	for _, op := range []action.Op{action.OpShell, action.OpWrite, action.OpMCP} {
		if !seen[op] {
			t.Errorf("testdata has no payload of the kind %s", op)
		}
	}
	call := &action.Call{Tool: "BrandNewTool", Dir: "/home/dev/app"}
	if err := d.Adapter.Describe(call, "{}"); err != nil || summary(call) != `other "BrandNewTool", in /home/dev/app` {
		t.Errorf("an unknown tool is %s, %v", summary(call), err)
	}
}

func checkReplies(t *testing.T, d *kit.Descriptor) {
	payload, err := json.Marshal(d.Checkup.Probe(t.TempDir()))
	testkit.Check(t, err)
	event, err := d.Adapter.Parse(payload, origin())
	testkit.Check(t, err)
	if call := event.Call; event.Type != agent.ToolCall || call.Agent != d.ID || call.Session != agent.ProbeSession || !strings.HasSuffix(call.Text(), "true") {
		t.Errorf("doctor's probe is %+v", event)
	}
	// A payload that did not parse must be refused too.
	for _, refused := range []*agent.Event{event, nil} {
		reply := d.Adapter.Reply(refused, agent.Answer{Decision: policy.Deny, Reason: `the "reason"`}).Stdout
		if !gjson.ValidBytes(reply) || !bytes.Contains(reply, []byte(`"deny"`)) || !bytes.Contains(reply, []byte(`the \"reason\"`)) {
			t.Errorf("a deny is %s", reply)
		}
	}
	rewritten := d.Adapter.Reply(event, agent.Answer{Decision: policy.Allow, Command: "confined"}).Stdout
	if d.Adapter.Traits().Rewrites && !bytes.Contains(rewritten, []byte(`"confined"`)) {
		t.Errorf("a rewrite is %s", rewritten)
	}
}

// checkInstallation wants setup to be found again, guarded, and taken back.
func checkInstallation(t *testing.T, d *kit.Descriptor) {
	m := testkit.New(t)
	machine := setup.Machine{Home: m.Home, Hook: "/opt/sayso-hook", Getenv: func(string) string { return "" }, Root: t.TempDir()}
	plan, err := machine.PlanInstall(setup.Choice{Agents: []string{d.ID}, EndPrompts: map[string]bool{d.ID: true}})
	testkit.Check(t, err)
	testkit.Check(t, plan.Apply())
	hook, err := machine.InstalledHook(d.ID)
	if hook == nil || hook.Argv[1] != d.ID {
		t.Fatalf("the installed hook is %+v, %v, %q", hook, err, plan.Problems)
	}
	if endsPrompts := d.Install.Offer != "" && !d.Install.AnswersPrompts; slices.Contains(hook.Argv, agent.KeepsRulesFlag) != endsPrompts {
		t.Errorf("the hook's command is %q", hook.Argv)
	}
	for _, change := range plan.Changes {
		call := &action.Call{Dir: m.Repo, StartDir: m.Repo, Requests: []action.Request{{Op: action.OpEdit, Target: change.Path}}}
		if j := engine.New(engine.NewEnv(m.Home)).Judge(call); j.Decision < policy.Ask {
			t.Errorf("an agent may edit %s: add it to the Footprint", change.Path)
		}
	}
	removal, err := machine.PlanUninstall(nil)
	testkit.Check(t, err)
	testkit.Check(t, removal.Apply())
	for _, change := range plan.Changes {
		if _, err := os.Stat(change.Path); err == nil {
			t.Errorf("uninstall leaves %s", change.Path)
		}
	}
}

// checkLaunch wants each option to arrive, or the descriptor to say how else it does.
func checkLaunch(t *testing.T, d *kit.Descriptor) {
	c, err := d.Launch.Command(kit.LaunchOptions{
		Instructions: "the-instructions", Model: "the-model", Sayso: "the-server", Dir: "/launch", Args: []string{"the-prompt"},
		Getenv: func(string) string { return "" },
	})
	testkit.Check(t, err)
	for option, wanted := range map[string]bool{
		"the-instructions": !d.Launch.BriefedByHook, "the-server": d.Launch.AddServer == "", "the-model": !d.Launch.PicksOwnModel, "the-prompt": true,
	} {
		if strings.Contains(fmt.Sprint(c), option) != wanted {
			t.Errorf("%s should arrive: %v. The command is %+v", option, wanted, c)
		}
	}
}

// checkOptionalParts wants each part that is there to be whole.
func checkOptionalParts(t *testing.T, d *kit.Descriptor) {
	if format := d.Transcripts; format != nil && (len(format.Folders) == 0 || format.Holds == nil || format.NewParser == nil) {
		t.Error("Transcripts is not whole")
	}
	if rules := d.Rules; rules.Decode != nil && (len(rules.PersonalFiles) == 0 || len(rules.ProjectFiles) == 0 || len(rules.Signs) == 0) {
		t.Error("Rules can decode files, but does not say which")
	}
	if d.Rules.NewEncoder != nil && d.Rules.Decode == nil {
		t.Error("Rules cannot decode what it encodes")
	}
	if versions := d.Checkup.Versions; (versions.From == "") != (versions.Because == "") || len(d.Checkup.Gaps) == 0 {
		t.Error("Checkup is not whole")
	}
}

func checkManual(t *testing.T, d *kit.Descriptor) {
	manual, err := os.ReadFile("../../../docs/agents.md")
	testkit.Check(t, err)
	if !bytes.Contains(manual, []byte(d.Name)) {
		t.Error("docs/agents.md does not name it")
	}
}
