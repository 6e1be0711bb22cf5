package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
)

// Infrastructure provisions machines, and manages queues, storage and backups.
var Infrastructure = []program.Entry{
	{
		Names: "terraform tofu terragrunt opentofu tf tflocal terramate atmos",
		Flags: "chdir= var= var-file= target= out> state= backend-config= replace=", Style: cmdline.OneDash,
		Operands: program.Ignored, Reaches: terraform,
		Rows: []program.Row{
			{When: "workspace select|new", Outward: program.StaysHere, Handler: usesWorkspace},
			{When: "console|hclfmt|hcl", Operands: program.Ignored, Outward: program.StaysHere},
			{When: "... destroy|destroy-all|force-unlock", Harms: action.DestroysInfrastructure},
			{When: "... apply|apply-all", Harms: action.DestroysInfrastructure},
			{When: "state rm|push", Harms: action.DestroysInfrastructure},
			{When: "workspace delete", Harms: action.DestroysInfrastructure},
			{When: "state pull", Output: program.Settings},
			{When: "output *", Handler: printsNamedValue},
			{When: "validate|fmt", Traits: action.Everyday},
			{When: "version|providers|graph", Traits: action.ReadOnly},
			{When: "state|workspace list", Traits: action.ReadOnly},
			{When: "init|get", Traits: action.NeedsNetwork},
		},
	},
	{Names: "pulumi", Flags: "s,stack= C,cwd= y,yes", Operands: program.Ignored, Reaches: reach.Account, Rows: []program.Row{
		{When: "--preview-only !--show-secrets", Outward: program.Looks},
		{When: "destroy|down|dn !--preview-only", Harms: action.DestroysInfrastructure},
		{When: "up|update --yes|skip-preview|f", Harms: action.DestroysInfrastructure},
		{When: "stack|state rm|delete|import", Harms: action.DestroysInfrastructure},
		{When: "--show-secrets", Harms: action.PrintsCredentials},
		{When: "stack|about|install", Outward: program.Looks},
		{When: "update", Outward: program.Changes},
	}},
	// A template's builders mostly start machines in a cloud, and leave images there.
	{Names: "packer", Operands: program.MayBeFiles, Reaches: reach.Account, Rows: []program.Row{{When: "build", Outward: program.Changes}}},
	{
		Names:    "cdk aws-cdk cdklocal chalice zappa cdktf sst serverless sls sam amplify copilot-cli eb azd",
		Operands: program.Ignored, Reaches: reach.Account,
		Rows: []program.Row{
			{When: "watch|update", Outward: program.Changes},
			{When: "offline|synthesize|mock|acknowledge", Outward: program.StaysHere},
			{When: "... destroy|remove|delete|terminate|undeploy|down", Harms: action.DestroysInfrastructure},
			{When: "deploy --require-approval=never", Harms: action.DestroysInfrastructure},
			{When: "deploy --auto-approve", Harms: action.DestroysInfrastructure},
		},
	},
	{
		Names: "ansible", Flags: "m,module-name= a,args= i,inventory= u,user= e,extra-vars= l,limit= private-key= c,connection= C,check", Reaches: inventory, Outward: program.Changes, Handler: ansible, Rows: ansibleRows,
	},
	{
		Names: "ansible-playbook", Flags: "i,inventory= e,extra-vars= private-key= vault-password-file= l,limit= c,connection= C,check", Operands: program.Ignored, Reaches: inventory, Outward: program.Changes, Rows: ansibleRows,
	},
	{Names: "kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh kafka-configs kafka-configs.sh kafka-acls kafka-acls.sh", Reaches: localUnlessNamed, Outward: program.Changes, Rows: []program.Row{
		{When: "--delete", Harms: action.DestroysData},
		{When: "--reset-offsets --execute", Harms: action.DestroysData},
		{When: "--list|describe|reset-offsets", Outward: program.Looks},
	}},
	{Names: "dvc mlflow", Rows: []program.Row{
		{When: "gc|destroy", Harms: action.DestroysVolumes},
		{When: "push", Reaches: reach.Account},
	}},
	{Names: "ceph rbd rados qm pct govc", Rows: []program.Row{
		{When: "... delete|rm|destroy|purge|rmpool|*.destroy", Harms: action.DestroysVolumes},
	}},
	{Names: "kafka-delete-records kafka-delete-records.sh", Reaches: localUnlessNamed, Harms: action.DestroysData},
	{Names: "rabbitmqctl rabbitmqadmin rpk nats pulsar-admin kcl kafkactl celery", Flags: "H,host= s,server=",
		Reaches: localUnlessNamed, Rows: []program.Row{
			{When: "... reset|force_reset|purge*|delete*|rm", Harms: action.DestroysData},
		}},
	{Names: "restic borg kopia duplicity pgbackrest wal-g", Operands: program.Ignored, Rows: []program.Row{
		{When: "... forget|prune|delete|remove-*|stanza-delete|expire", Harms: action.DestroysVolumes},
	}},
}

var ansibleRows = []program.Row{
	{When: "--check|syntax-check|list-hosts|list-tasks|list-tags", Operands: program.Ignored, Outward: program.Looks},
	{When: "--module-name=*ping|*setup|*stat|*debug|*_facts|*_info", Operands: program.Ignored, Outward: program.Looks},
}

func ansible(c *program.Call) {
	switch module := c.Value("module-name"); {
	case module.IsEmpty() || module.Fits("*shell|*command|*raw"):
		spawnOnHost(c, c.Value("args"))
	case c.Value("args").Contains("state=absent") || module.HasSuffix("reboot"):
		c.Harm(action.DestroysInfrastructure)
	}
}
