package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

const (
	containerExecFlags = "e,env= env-file= u,user= w,workdir= detach-keys= index= i,interactive t,tty d,detach T,no-TTY,no-tty privileged "
	containerRunFlags  = containerExecFlags + "v,volume= mount= p,publish= name= entrypoint= network,net= h,hostname= l,label= m,memory= cpus= gpus= platform= " +
		"pull= restart= add-host= cap-add= cap-drop= device= dns= expose= ipc= pid= link= log-driver= log-opt= security-opt= shm-size= tmpfs= ulimit= " +
		"userns= volumes-from= group-add= health-cmd= stop-signal= runtime= a,attach= rm init"
	composeFlags = "f,file= p,project-name= profile= env-file= project-directory= progress= ansi= parallel="
)

var composeSubs = []program{
	{names: "down", flags: "v,volumes t,timeout= rmi=", do: nothing, rows: []row{{when: "--volumes", is: volumes, do: nothing}}},
	{names: "rm", flags: "v,volumes f,force s,stop", do: nothing, rows: []row{{when: "--volumes", is: volumes, do: nothing}}},
	{names: "exec", flags: containerExecFlags, style: stops, do: inContainer},
	{names: "run", flags: containerRunFlags, style: stops, do: inContainer},
	{names: "ps logs ls images top version port", flags: "f,follow", is: readOnly},
	{names: "cp", do: secureCopy},
	{names: "config convert", flags: "q,quiet format= o,output>", do: composeConfig, rows: []row{
		{when: "--quiet|output|services|volumes|networks|images|profiles|no-interpolate", do: nothing},
	}},
}

var containerTools = []program{
	{
		names: "docker podman nerdctl finch", flags: "H,host= context= config= log-level= tlscacert= tlscert= tlskey=", do: nothing,
		subs: []program{
			{names: "compose", flags: composeFlags, subs: composeSubs, do: nothing},
			{names: "container", style: raw, is: wrapper, do: func(c *call) { c.start(c.owned(append(c.Argv[:1:1], c.operands...))) }},
			{names: "run create", flags: containerRunFlags, style: stops, do: inContainer},
			{names: "exec", flags: containerExecFlags, style: stops, do: inContainer},
			{names: "ps ls", flags: "f,filter= n,last= l,latest format=", is: readOnly, rows: []row{{when: "!--filter|last|latest", is: readOnly, do: listContainers}}},
			{names: "kill stop", flags: "s,signal= t,time,timeout=", do: endContainers},
			{names: "inspect", is: readOnly, do: listsSettings},
			{names: "images logs version info top stats port history diff events", is: readOnly},
			{names: "cp", do: secureCopy},
			{names: "rm remove", flags: "v,volumes f,force", do: endContainers, rows: []row{{when: "--volumes", is: volumes, do: nothing}}},
			{names: "volume", flags: "filter=", do: nothing, rows: []row{{when: "rm|remove|prune", is: volumes}, {when: "ls|list|inspect", is: readOnly}}},
			{names: "system", flags: "a,all f,force filter=", do: nothing, rows: []row{
				{when: "prune --volumes", is: volumes}, {when: "reset", is: volumes}, {when: "df|info", is: readOnly},
			}},
			{names: "image network context", do: nothing, rows: []row{{when: "ls|list|inspect|history|show", is: readOnly}}},
			{names: "stack service swarm secret node", do: nothing, rows: []row{{when: "rm|remove|down|leave", is: infrastructure}, {when: "ls|ps|logs", is: readOnly}}},
			{names: "machine", rows: []row{{when: "rm|reset", is: volumes}}},
			{names: "manifest", rows: []row{{when: "rm", is: registry}}},
			{names: "buildx", rows: []row{{when: "ls|inspect|version", is: readOnly}}, do: nothing},
			{names: "logout", is: changesCredentials},
		},
	},
	{names: "docker-compose podman-compose", flags: composeFlags, subs: composeSubs, do: nothing},
	{names: "crane skopeo oras regctl", rows: []row{{when: "... delete|rm", is: registry}, {when: "auth get|token", is: printsCredentials}}},
	{names: "vagrant multipass limactl colima lxc incus orb orbctl virsh VBoxManage vboxmanage wsl", rows: []row{
		{when: "destroy|delete|purge|undefine|unregistervm|vol-delete|factory-reset|reset", is: volumes}, {when: "--unregister", is: volumes},
		{when: "ssh|exec|shell|run", do: unknownProgram},
	}},
	{names: "ddev lando", do: unknownProgram, rows: []row{{when: "delete|destroy", is: volumes}, {when: "stop -R|remove-data", is: volumes}}},
	{names: "sail", subs: composeSubs, do: unknownProgram},
}

// composeConfig prints a Compose file with its variables filled in, and with those of its env_file.
func composeConfig(c *call) {
	_, text := c.nearest("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
	if c.has("file") {
		text = strings.Join(c.scriptTexts(c.values("file")), "\n")
	}
	hasEnvFile := strings.Contains(text, "env_file")
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'[],:=@?}", r) }) {
		if !c.sh.Spend(1 + len(c.output.Text)/64) {
			return
		}
		if _, variable, isUsed := strings.Cut(word, "$"); isUsed {
			c.output.Text += c.sh.SecretsOf(c.sh.Value(c.state, strings.TrimPrefix(variable, "{")))
		} else if strings.HasPrefix(path.Base(word), ".env") && hasEnvFile && c.exists(word) {
			file, _ := c.resolve(word)
			c.output.Text += c.sh.Conceal(shell.Secret{File: file})
		}
	}
}

// inContainer follows the command that follows the image or the container's name.
func inContainer(c *call) {
	machine := &shell.Machine{IsContainer: true}
	for _, volume := range c.values("volume") {
		if parts := strings.Split(volume, ":"); len(parts) > 1 {
			c.mount(machine, parts[0], parts[1])
		}
	}
	for _, mount := range c.values("mount") {
		fields := map[string]string{}
		for field := range strings.SplitSeq(mount, ",") {
			key, value, _ := strings.Cut(field, "=")
			fields[key] = value
		}
		c.mount(machine, cmp.Or(fields["source"], fields["src"]), cmp.Or(fields["target"], fields["dst"], fields["destination"]))
	}
	argv := c.from(1)
	if len(argv) > 0 && argv[0] == "--" {
		argv = argv[1:]
	}
	// An image that is named after a program, such as hashicorp/terraform, starts it.
	image, _, _ := strings.Cut(path.Base(c.operand(0)), ":")
	switch image = strings.TrimSuffix(image, "-cli"); {
	case c.has("entrypoint"):
		argv = append([]string{c.value("entrypoint")}, argv...)
	case c.leaf().name() == "run" && len(argv) > 0 && c.lookup(image) != nil && c.lookup(path.Base(argv[0])) == nil:
		argv = append([]string{image}, argv...)
	}
	c.start(c.elsewhere(machine, cmp.Or(c.value("workdir"), action.Hole), argv))
}

func (c *call) mount(machine *shell.Machine, source, target string) {
	if strings.ContainsAny(source, "/."+action.Hole) && target != "" && c.Machine == nil {
		machine.Mounts = append(machine.Mounts, [2]string{path.Clean(target), c.state.Abs(source)})
	}
}

// everyContainer is the pattern of the ids that an unfiltered "docker ps" prints.
const everyContainer = "every container"

func listContainers(c *call) {
	c.output.Text = c.sh.Identify(shell.Process{Pattern: everyContainer}) + "\n"
}

func endContainers(c *call) {
	if slices.Contains(c.sh.Processes(strings.Join(c.operands, " ")), shell.Process{Pattern: everyContainer}) {
		c.does(harm*marks(action.KillsBroadly), "ends "+everyContainer)
	}
}
