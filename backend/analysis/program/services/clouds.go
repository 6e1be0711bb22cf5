// Package services knows the programs that work on something other than this machine's
// files: clouds, clusters, containers, databases, forges, hosting services and other hosts.
package services

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// destroyingVerbs are how the clouds' command lines spell what cannot be undone.
const destroyingVerbs = "delete|destroy|terminate|purge|wipe"

// Clouds are the command lines of the cloud providers.
var Clouds = []program.Entry{
	{
		Names:  "aws awslocal awscli",
		Flags:  "profile= region= output= query= endpoint-url= exclude= include= cli-input-json= ca-bundle= color= command= parameters=",
		Habits: program.NounFirst,
		Rows: []program.Row{
			{When: "... help", Traits: action.ReadOnly},
			{When: "configure export-credentials", Harms: action.PrintsCredentials},
			{When: "configure get *secret*|*token*", Harms: action.PrintsCredentials},
			{When: "configure set *secret*|*token*|*key_id", Harms: action.ChangesCredentials},
			{When: "secretsmanager get-secret-value|batch-get-secret-value", Harms: action.PrintsCredentials},
			{When: "ssm get-parameter* --with-decryption", Harms: action.PrintsCredentials},
			{
				When: "* get-login-password|get-login|get-authorization-token|get-session-token|get-federation-token|get-token|" +
					"get-role-credentials|generate-db-auth-token",
				Harms: action.PrintsCredentials,
			},
			{When: "* create-access-key|assume-role*", Harms: action.PrintsCredentials},
			{When: "kms decrypt", Harms: action.PrintsCredentials},
			{When: "secretsmanager put-secret-value|update-secret|rotate-secret", Harms: action.ChangesCredentials},
			{When: "configure list|list-profiles", Traits: action.ReadOnly},
			{When: "* describe-*|list-*|ls|get-caller-identity|head-*|tail", Traits: action.ReadOnly},
			{When: "s3 rm|rb", Harms: action.DestroysInfrastructure},
			{When: "s3 sync --delete", Harms: action.DestroysInfrastructure, Handler: uploadOperands},
			{When: "s3 mv --recursive", Harms: action.DestroysInfrastructure, Handler: uploadOperands},
			{When: "s3 cp|sync|mv", Handler: uploadOperands},
			{When: "* delete-message*|delete-item|delete-tags|delete-change-set"},
			{
				When: "* delete*|terminate-*|batch-delete-*|purge-*|deregister-*|schedule-key-deletion|disable-key|close-account|" +
					"remove-*|release-*|destroy*",
				Harms: action.DestroysInfrastructure,
			},
			{When: "ecs execute-command", Handler: onCloudHost},
			{When: "ssm send-command", Handler: sendCommands},
			{
				When:    "rds-data|athena|redshift-data|dynamodb *execute-statement|start-query-execution",
				Handler: func(c *program.Call) { outward.Query(c, word.Join(c.Operands, ";")) },
			},
		},
	},
	{
		Names:  "gcloud",
		Flags:  "project= zone= region= format= filter= account= configuration= secret= key-file= command,sql=",
		Habits: program.NounFirst,
		Rows: []program.Row{
			{When: "... print-access-token|print-identity-token|print-refresh-token|config-helper", Harms: action.PrintsCredentials},
			{When: "... secrets versions access", Harms: action.PrintsCredentials},
			{When: "auth revoke", Harms: action.ChangesCredentials},
			{When: "... " + destroyingVerbs + "|rm", Harms: action.DestroysInfrastructure},
			{When: "... storage rsync --delete-unmatched-destination-objects", Harms: action.DestroysInfrastructure},
			{When: "... backups restore", Harms: action.DestroysData},
			{When: "storage cp|rsync|mv", Handler: uploadOperands},
			{When: "... ssh --command", Handler: onCloudHost},
			{When: "... ssh", Handler: onHostAfterDashes},
			{When: "... execute-sql", Handler: sqlFlags},
			{When: "... set-iam-policy", Harms: action.DestroysInfrastructure},
			{When: "* list|describe", Traits: action.ReadOnly},
			{When: "* * list|describe", Traits: action.ReadOnly},
		},
	},
	{Names: "gsutil s3cmd mc mcli s5cmd azcopy b2", Flags: "h= o= n,dry-run", Rows: []program.Row{
		{When: "rm|rb|del|remove|delete*", Harms: action.DestroysInfrastructure},
		{When: "rsync -d", Harms: action.DestroysInfrastructure},
		{When: "sync|mirror --delete-removed|remove|delete|delete-destination", Harms: action.DestroysInfrastructure},
		{When: "cp|put|copy|rsync|sync|mirror", Handler: uploadOperands},
		{When: "ls|du|stat", Traits: action.ReadOnly},
	}},
	{Names: "hdfs hadoop", Style: cmdline.OneDash, Rows: []program.Row{
		{When: "-rm -r|R", Harms: action.DestroysVolumes},
		{When: "-rmr|expunge|format", Harms: action.DestroysVolumes},
	}},
	{Names: "bq", Flags: "project_id= location= format= dry_run,dry-run", Rows: []program.Row{
		{When: "rm|truncate", Harms: action.DestroysData},
		{When: "load|query --replace", Harms: action.DestroysData},
		{When: "query", Handler: sqlOperands},
		{When: "ls|show", Traits: action.ReadOnly},
	}},
	{
		Names: "az",
		Flags: "g,resource-group= n,name= subscription= o,output= query= l,location= m,method= mode= delete-destination= " +
			"command,scripts= status=",
		Habits: program.NounFirst,
		Rows: []program.Row{
			{When: "account get-access-token", Harms: action.PrintsCredentials},
			{When: "--expose-token", Harms: action.PrintsCredentials},
			{When: "keyvault secret show|download", Harms: action.PrintsCredentials},
			{When: "... keys list", Harms: action.PrintsCredentials},
			{When: "... credential show|reset", Harms: action.PrintsCredentials},
			{When: "... show-connection-string|create-for-rbac|list-publishing-*", Harms: action.PrintsCredentials},
			{When: "... " + destroyingVerbs + "|delete-batch|remove", Harms: action.DestroysInfrastructure},
			{When: "rest --method=delete", Harms: action.DestroysInfrastructure},
			{When: "deployment ... create --mode=complete", Harms: action.DestroysInfrastructure},
			{When: "--delete-destination=true", Harms: action.DestroysInfrastructure},
			{When: "repos pr update --status=completed", Handler: func(c *program.Call) { git.MergeIntoDefault(c, "a pull request") }},
			{When: "... run-command invoke", Handler: onCloudHost},
			{When: "* list|show", Traits: action.ReadOnly},
			{When: "* * list|show", Traits: action.ReadOnly},
		},
	},
	{
		Names: "doctl hcloud linode-cli vultr-cli scw oci openstack ibmcloud aliyun civo exo cf databricks confluent ccloud " +
			"aiven avn yc hf huggingface-cli modal runpodctl stripe twilio certbot sentry-cli auth0",
		Rows: []program.Row{
			{When: "... " + destroyingVerbs + "|rm|del|delete-*|*-delete|rebuild|Delete*", Harms: action.DestroysInfrastructure},
			{When: "auth token", Harms: action.PrintsCredentials},
			{When: "... oauth-token*", Harms: action.PrintsCredentials},
			{When: "token issue", Harms: action.PrintsCredentials},
		},
	},
}

// uploadOperands reads the local sources of a copy to or from a bucket.
func uploadOperands(c *program.Call) {
	for i, name := range c.Operands[1:max(1, len(c.Operands)-1)] {
		if !name.Contains("://") && (i > 0 || c.Exists(name)) {
			c.Touch(name, program.Reading(&action.Tree{Exclude: word.Texts(c.Values("exclude")), ExcludeFlag: "--exclude %s"}))
		}
	}
}

func onCloudHost(c *program.Call) { spawnOnHost(c, c.Value("command")) }

func onHostAfterDashes(c *program.Call) {
	if c.Dashes >= 0 {
		spawnOnHost(c, word.Join(c.OperandsFrom(c.Dashes), " "))
	}
}

// sendCommands follows the quoted commands in a value such as commands=["a","b"].
func sendCommands(c *program.Call) {
	for i, text := range slices.Collect(c.Value("parameters").Split(`"`)) {
		if i%2 == 1 {
			spawnOnHost(c, text)
		}
	}
}
