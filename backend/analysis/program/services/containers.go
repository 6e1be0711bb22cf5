package services

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

const containerExecFlags = "e,env= env-file= u,user= w,workdir= detach-keys= index= i,interactive t,tty d,detach T,no-TTY,no-tty privileged "

const containerRunFlags = containerExecFlags + "v,volume= mount= p,publish= name= entrypoint= network,net= h,hostname= l,label= m,memory= cpus= gpus= platform= " +
	"pull= restart= add-host= cap-add= cap-drop= device= dns= expose= ipc= pid= link= log-driver= log-opt= " +
	"security-opt= shm-size= tmpfs= ulimit= userns= volumes-from= group-add= health-cmd= stop-signal= runtime= " +
	"a,attach= rm init"

const composeFlags = "f,file= p,project-name= profile= env-file= project-directory= progress= ansi= parallel="

var composeSubs = []program.Entry{
	{Names: "down", Flags: "v,volumes t,timeout= rmi=", Operands: program.Ignored, Rows: []program.Row{
		{When: "--volumes", Harms: action.DestroysVolumes, Operands: program.Ignored},
	}},
	{Names: "rm", Flags: "v,volumes f,force s,stop", Operands: program.Ignored, Rows: []program.Row{
		{When: "--volumes", Harms: action.DestroysVolumes, Operands: program.Ignored},
	}},
	{Names: "exec", Flags: containerExecFlags, Style: cmdline.FlagsFirst, Handler: inContainer},
	{Names: "run", Flags: containerRunFlags, Style: cmdline.FlagsFirst, Handler: inContainer},
	{Names: "ps logs ls images top version port", Flags: "f,follow", Traits: action.ReadOnly},
	{Names: "cp", Handler: secureCopy},
	{Names: "config convert", Flags: "q,quiet format= o,output>", Handler: composeConfig, Rows: []program.Row{
		{When: "--quiet|output|services|volumes|networks|images|profiles|no-interpolate", Operands: program.Ignored},
	}},
}

// pushRows send an image to its registry.
var pushRows = []program.Row{
	{When: "push", Operands: program.Ignored, Reaches: registry, Outward: program.Changes},
	{When: "pull", Operands: program.Ignored, Outward: program.Changes},
	{When: "build --push", Operands: program.Ignored, Reaches: registry, Outward: program.Changes},
}

// Containers run containers and virtual machines.
var Containers = []program.Entry{
	{
		Names: "docker podman nerdctl finch",
		Flags: "H,host= context= config= log-level= tlscacert= tlscert= tlskey=", Operands: program.Ignored,
		Reaches: engine, Rows: pushRows,
		Subs: []program.Entry{
			{Names: "compose", Flags: composeFlags, Operands: program.Ignored, Subs: composeSubs, Rows: pushRows},
			{
				Names: "container", Style: cmdline.Raw, Traits: action.Wrapper,
				Handler: func(c *program.Call) { c.Start(c.OwnedChild(append(c.Argv[:1:1], c.Operands...))) },
			},
			{Names: "run create", Flags: containerRunFlags, Style: cmdline.FlagsFirst, Handler: inContainer},
			{Names: "exec", Flags: containerExecFlags, Style: cmdline.FlagsFirst, Handler: inContainer},
			{Names: "ps ls", Flags: "f,filter= n,last= l,latest format=", Traits: action.ReadOnly, Rows: []program.Row{
				{When: "!--filter|last|latest", Traits: action.ReadOnly, Handler: listContainers},
			}},
			{Names: "kill stop", Flags: "s,signal= t,time,timeout=", Handler: endContainers},
			{Names: "inspect", Traits: action.ReadOnly, Output: program.Settings},
			{Names: "images logs version info top stats port history diff events", Traits: action.ReadOnly},
			{Names: "cp", Handler: secureCopy},
			{Names: "rm remove", Flags: "v,volumes f,force", Handler: endContainers, Rows: []program.Row{
				{When: "--volumes", Harms: action.DestroysVolumes, Operands: program.Ignored},
			}},
			{Names: "volume", Flags: "filter=", Operands: program.Ignored, Rows: []program.Row{
				{When: "rm|remove|prune", Harms: action.DestroysVolumes},
				{When: "ls|list|inspect", Traits: action.ReadOnly},
			}},
			{Names: "system", Flags: "a,all f,force filter=", Operands: program.Ignored, Rows: []program.Row{
				{When: "prune --volumes", Harms: action.DestroysVolumes},
				{When: "reset", Harms: action.DestroysVolumes},
				{When: "df|info", Traits: action.ReadOnly},
			}},
			{
				Names: "image network context", Operands: program.Ignored,
				Rows: []program.Row{
					{When: "ls|list|inspect|history|show", Traits: action.ReadOnly},
					{When: "use", Outward: program.StaysHere, Handler: usesEngine},
					{When: "push", Operands: program.Ignored, Reaches: registry, Outward: program.Changes},
				},
			},
			{Names: "stack service swarm secret node", Operands: program.Ignored, Rows: []program.Row{
				{When: "rm|remove|down|leave", Harms: action.DestroysInfrastructure},
				{When: "ls|ps|logs", Traits: action.ReadOnly},
			}},
			{Names: "machine", Rows: []program.Row{{When: "rm|reset", Harms: action.DestroysVolumes}}},
			{Names: "manifest", Rows: []program.Row{
				{When: "push", Reaches: registry, Outward: program.Changes},
			}},
			{Names: "buildx", Operands: program.Ignored, Rows: []program.Row{
				{When: "ls|inspect|version", Traits: action.ReadOnly},
				{When: "--push", Operands: program.Ignored, Reaches: registry, Outward: program.Changes},
				{When: "imagetools create", Reaches: registry, Outward: program.Changes},
			}},
			{Names: "logout", Harms: action.ChangesCredentials},
		},
	},
	{Names: "docker-compose podman-compose", Flags: composeFlags, Operands: program.Ignored, Reaches: engine, Subs: composeSubs, Rows: pushRows},
	{Names: "crane skopeo oras regctl buildah", Rows: []program.Row{
		{When: "... push|copy|cp|sync", Reaches: registry, Outward: program.Changes},
		{When: "tag|mutate|append", Reaches: reach.Account, Outward: program.Changes},
		{When: "... delete|rm", Harms: action.ChangesRegistry},
		{When: "auth get|token", Harms: action.PrintsCredentials},
	}},
	{Names: "vagrant multipass limactl colima lxc incus orb orbctl virsh VBoxManage vboxmanage", Rows: []program.Row{
		{When: "destroy|delete|purge|undefine|unregistervm|vol-delete|factory-reset|reset", Harms: action.DestroysVolumes},
		{When: "ssh|exec|shell|run", Operands: program.MayBeAnything},
	}},
	{Names: "ddev lando", Operands: program.MayBeAnything, Rows: []program.Row{
		{When: "delete|destroy", Harms: action.DestroysVolumes},
		{When: "stop -R|remove-data", Harms: action.DestroysVolumes},
	}},
	{Names: "sail", Reaches: engine, Operands: program.MayBeAnything, Subs: composeSubs},
}

// composeConfig prints a Compose file with its variables filled in, and with those of its env_file.
func composeConfig(c *program.Call) {
	_, text := c.Disk().Nearest("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
	if c.Has("file") {
		text = word.Join(outward.ScriptTexts(c, c.Values("file")), "\n").Text()
	}
	hasEnvFile := strings.Contains(text, "env_file")
	var secrets word.Builder
	for _, token := range word.Of(text).Fields(" \t\r\n\"'[],:=@?}") {
		if !c.Spend(1) {
			break
		}
		if _, variable, isUsed := token.Cut("$"); isUsed {
			secrets.Add(c.Env().Get(variable.TrimPrefix("{").Text()).Taint())
		} else if strings.HasPrefix(path.Base(token.Text()), ".env") && hasEnvFile && c.Disk().Exists(token) {
			file, _ := c.Disk().Resolve(token)
			secrets.Add(word.From(word.Secret{File: file}))
		}
	}
	c.Stdout().Add(secrets.Word())
}

// inContainer follows the command that follows the image or the container's name.
func inContainer(c *program.Call) {
	argv := c.OperandsFrom(1)
	if len(argv) > 0 && argv[0].Is("--") {
		argv = argv[1:]
	}
	// An image that is named after a program, such as hashicorp/terraform, starts it.
	image, _, _ := strings.Cut(path.Base(c.Operand(0).Text()), ":")
	switch image = strings.TrimSuffix(image, "-cli"); {
	case c.Has("entrypoint"):
		argv = append([]word.Word{c.Value("entrypoint")}, argv...)
	case c.Entry().Name() == "run" && len(argv) > 0 && c.Lookup(image) != nil && c.Lookup(path.Base(argv[0].Text())) == nil:
		argv = word.Prepend(image, argv)
	}
	machine := &command.Machine{IsContainer: true, Mounts: mounts(c)}
	inside := c.Elsewhere(machine, c.Value("workdir").Or(word.Unknown))
	for _, variable := range c.Values("env") {
		if name, value, isSet := variable.Cut("="); isSet && name.Fits("*_URL|*_URI|*HOST|*_ENV") {
			inside.Env().Export(name.Text(), value) // these say where it connects to
		}
	}
	to := reach.Destination(c)
	if c.Entry().Name() == "run" && !to.Local {
		reach.Add(c, action.Contact{To: to, Effect: action.Changes, Does: "starts a container"})
	}
	reach.At(c, to, func() { c.Start(inside.Child(argv)) })
}

func mounts(c *program.Call) (found []command.Mount) {
	add := func(source, target word.Word) {
		if source.ContainsAny("/."+action.Hole) && !target.IsEmpty() && c.Machine() == nil {
			found = append(found, command.Mount{Inside: path.Clean(target.Text()), Outside: c.Disk().Abs(source)})
		}
	}
	for _, volume := range c.Values("volume") {
		source, rest, _ := volume.Cut(":")
		target, _, _ := rest.Cut(":")
		add(source, target)
	}
	for _, mount := range c.Values("mount") {
		fields := map[string]word.Word{}
		for field := range mount.Split(",") {
			key, value, _ := field.Cut("=")
			fields[key.Text()] = value
		}
		add(fields["source"].Or(fields["src"]), fields["target"].Or(fields["dst"]).Or(fields["destination"]))
	}
	return found
}

// everyContainer is the pattern of the ids that an unfiltered "docker ps" prints.
const everyContainer = "every container"

func listContainers(c *program.Call) {
	c.Stdout().PrintLine(word.From(word.Processes{Pattern: everyContainer}))
}

func endContainers(c *program.Call) {
	if slices.Contains(word.Find[word.Processes](word.Concat(c.Operands...)), word.Processes{Pattern: everyContainer}) {
		c.HarmBy(action.KillsBroadly, "ends "+everyContainer)
	}
}
