package program

import "strings"

var infrastructureTools = []program{
	{names: "terraform tofu terragrunt opentofu tf tflocal terramate atmos", flags: "chdir= var= var-file= target= out> state= backend-config= replace=", style: oneDash, do: nothing, rows: []row{
		{when: "... destroy|destroy-all|force-unlock", is: infrastructure}, {when: "... apply|apply-all", is: infrastructure},
		{when: "state rm|push", is: infrastructure}, {when: "workspace delete", is: infrastructure}, {when: "state pull", do: listsSettings},
		{when: "output *password*|*secret*|*token*|*private_key*", is: printsCredentials},
		{when: "validate|fmt", is: everyday}, {when: "version|providers|graph", is: readOnly}, {when: "state|workspace list", is: readOnly}, {when: "init|get", is: installs},
	}},
	{names: "pulumi", flags: "s,stack= C,cwd= y,yes", do: nothing, rows: []row{
		{when: "destroy|down|dn !--preview-only", is: infrastructure}, {when: "up|update --yes|skip-preview|f", is: infrastructure},
		{when: "stack|state rm|delete|import", is: infrastructure}, {when: "--show-secrets", is: printsCredentials},
	}},
	{names: "cdk aws-cdk cdklocal chalice zappa cdktf sst serverless sls sam amplify copilot-cli eb azd", do: nothing, rows: []row{
		{when: "... destroy|remove|delete|terminate|undeploy|down", is: infrastructure}, {when: "deploy --require-approval=never", is: infrastructure}, {when: "deploy --auto-approve", is: infrastructure},
	}},
	{names: "ansible", flags: "m,module-name= a,args= i,inventory= u,user= e,extra-vars= l,limit= private-key=", do: ansible},
	{names: "ansible-playbook", flags: "i,inventory= e,extra-vars= private-key= vault-password-file=", do: nothing},
	{names: "kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh", rows: []row{{when: "--delete", is: database}, {when: "--reset-offsets --execute", is: database}}},
	{names: "dvc mlflow", rows: []row{{when: "gc|destroy", is: volumes}}},
	{names: "ceph rbd rados qm pct govc", rows: []row{{when: "... delete|rm|destroy|purge|rmpool|*.destroy", is: volumes}}},
	{names: "kafka-delete-records kafka-delete-records.sh", is: database},
	{names: "rabbitmqctl rabbitmqadmin rpk nats pulsar-admin kcl kafkactl celery", rows: []row{{when: "... reset|force_reset|purge*|delete*|rm", is: database}}},
	{names: "restic borg kopia duplicity pgbackrest wal-g", do: nothing, rows: []row{{when: "... forget|prune|delete|remove-*|stanza-delete|expire", is: volumes}}},
}

func ansible(c *call) {
	switch module := c.value("module-name"); {
	case module == "" || fitsWord(module, "*shell|*command|*raw"):
		c.spawn(c.onHost().Command, c.value("args"))
	case strings.Contains(c.value("args"), "state=absent") || strings.HasSuffix(module, "reboot"):
		c.is(infrastructure)
	}
}
