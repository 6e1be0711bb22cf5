package program

import (
	"strings"

	"sayso/backend/action"
)

// destroyingVerbs are how the clouds' command lines spell what cannot be undone.
const destroyingVerbs = "delete|destroy|terminate|purge|wipe"

var clouds = []program{
	{
		names: "aws awslocal awscli", flags: "profile= region= output= query= endpoint-url= exclude= include= cli-input-json= ca-bundle= color= command= parameters=",
		rows: []row{
			{when: "... help", is: readOnly},
			{when: "configure export-credentials", is: printsCredentials}, {when: "configure get *secret*|*token*", is: printsCredentials},
			{when: "configure set *secret*|*token*|*key_id", is: changesCredentials},
			{when: "secretsmanager get-secret-value|batch-get-secret-value", is: printsCredentials}, {when: "ssm get-parameter* --with-decryption", is: printsCredentials},
			{when: "* get-login-password|get-login|get-authorization-token|get-session-token|get-federation-token|get-token|get-role-credentials|generate-db-auth-token", is: printsCredentials},
			{when: "* create-access-key|assume-role*", is: printsCredentials}, {when: "kms decrypt", is: printsCredentials},
			{when: "secretsmanager put-secret-value|update-secret|rotate-secret", is: changesCredentials},
			{when: "configure list|list-profiles", is: readOnly}, {when: "* describe-*|list-*|ls|get-caller-identity|head-*|tail", is: readOnly},
			{when: "s3 rm|rb", is: infrastructure}, {when: "s3 sync --delete", is: infrastructure, do: uploadOperands}, {when: "s3 mv --recursive", is: infrastructure, do: uploadOperands},
			{when: "s3 cp|sync|mv", do: uploadOperands},
			{when: "* delete-message*|delete-item|delete-tags|delete-change-set"},
			{when: "* delete*|terminate-*|batch-delete-*|purge-*|deregister-*|schedule-key-deletion|disable-key|close-account|remove-*|release-*|destroy*", is: infrastructure},
			{when: "ecs execute-command", do: onCloudHost}, {when: "ssm send-command", do: sendCommands},
			{when: "rds-data|athena|redshift-data|dynamodb *execute-statement|start-query-execution", do: func(c *call) { c.query(strings.Join(c.operands, ";")) }},
		},
	},
	{names: "gcloud", flags: "project= zone= region= format= filter= account= configuration= secret= key-file= command,sql=", rows: []row{
		{when: "... print-access-token|print-identity-token|print-refresh-token|config-helper", is: printsCredentials},
		{when: "... secrets versions access", is: printsCredentials}, {when: "auth revoke", is: changesCredentials},
		{when: "... " + destroyingVerbs + "|rm", is: infrastructure}, {when: "... storage rsync --delete-unmatched-destination-objects", is: infrastructure},
		{when: "... backups restore", is: database}, {when: "storage cp|rsync|mv", do: uploadOperands},
		{when: "... ssh --command", do: onCloudHost}, {when: "... ssh", do: onHostAfterDashes}, {when: "... execute-sql", do: sqlFlags},
		{when: "... set-iam-policy", is: infrastructure},
		{when: "* list|describe", is: readOnly}, {when: "* * list|describe", is: readOnly},
	}},
	{names: "gsutil s3cmd mc mcli s5cmd azcopy b2", flags: "h= o= n,dry-run", rows: []row{
		{when: "rm|rb|del|remove|delete*", is: infrastructure}, {when: "rsync -d", is: infrastructure}, {when: "sync|mirror --delete-removed|remove|delete|delete-destination", is: infrastructure},
		{when: "cp|put|copy|rsync|sync|mirror", do: uploadOperands}, {when: "ls|du|stat", is: readOnly},
	}},
	{names: "hdfs hadoop", style: oneDash, rows: []row{{when: "-rm -r|R", is: volumes}, {when: "-rmr|expunge|format", is: volumes}}},
	{names: "bq", flags: "project_id= location= format= dry_run,dry-run", rows: []row{
		{when: "rm|truncate", is: database}, {when: "load|query --replace", is: database}, {when: "query", do: sqlOperands}, {when: "ls|show", is: readOnly},
	}},
	{names: "az", flags: "g,resource-group= n,name= subscription= o,output= query= l,location= m,method= mode= delete-destination= command,scripts= status=", rows: []row{
		{when: "account get-access-token", is: printsCredentials}, {when: "--expose-token", is: printsCredentials}, {when: "keyvault secret show|download", is: printsCredentials},
		{when: "... keys list", is: printsCredentials}, {when: "... credential show|reset", is: printsCredentials},
		{when: "... show-connection-string|create-for-rbac|list-publishing-*", is: printsCredentials},
		{when: "... " + destroyingVerbs + "|delete-batch|remove", is: infrastructure}, {when: "rest --method=delete", is: infrastructure},
		{when: "deployment ... create --mode=complete", is: infrastructure}, {when: "--delete-destination=true", is: infrastructure},
		{when: "repos pr update --status=completed", do: func(c *call) { c.mergesIntoDefault("a pull request") }},
		{when: "... run-command invoke", do: onCloudHost},
		{when: "* list|show", is: readOnly}, {when: "* * list|show", is: readOnly},
	}},
	{names: "doctl hcloud linode-cli vultr-cli scw oci openstack ibmcloud aliyun civo exo cf databricks confluent ccloud aiven avn yc hf huggingface-cli modal runpodctl stripe twilio certbot sentry-cli auth0", rows: []row{
		{when: "... " + destroyingVerbs + "|rm|del|delete-*|*-delete|rebuild|Delete*", is: infrastructure}, {when: "auth token", is: printsCredentials},
		{when: "... oauth-token*", is: printsCredentials}, {when: "token issue", is: printsCredentials},
	}},
}

// uploadOperands reads the local sources of a copy to or from a bucket.
func uploadOperands(c *call) {
	for i, name := range c.operands[1:max(1, len(c.operands)-1)] {
		if !strings.Contains(name, "://") && (i > 0 || c.exists(name)) {
			c.touch(name, reading(&action.Tree{Exclude: c.values("exclude"), ExcludeFlag: "--exclude %s"}))
		}
	}
}

func onCloudHost(c *call) { c.spawn(c.onHost().Command, c.value("command")) }

func onHostAfterDashes(c *call) {
	if c.dashes >= 0 {
		c.spawn(c.onHost().Command, strings.Join(c.from(c.dashes), " "))
	}
}

// sendCommands follows the quoted commands in a value such as commands=["a","b"].
func sendCommands(c *call) {
	for i, text := range strings.Split(c.value("parameters"), `"`) {
		if i%2 == 1 {
			c.spawn(c.onHost().Command, text)
		}
	}
}
