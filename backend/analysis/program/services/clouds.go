// Package services knows the programs that work on something other than this machine's
// files: clouds, clusters, containers, databases, forges, hosting services and other hosts.
package services

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
	"sayso/backend/text/mask"
)

// destroyingVerbs are how the clouds' command lines spell what cannot be undone.
const destroyingVerbs = "delete|destroy|terminate|purge|wipe"

// Clouds are the command lines of the cloud providers.
var Clouds = []program.Entry{
	{
		Names:  "aws awslocal awscli",
		Flags:  "profile= region= output= query= endpoint-url= exclude= include= cli-input-json= ca-bundle= color= command= parameters= sql= query-string= statement=",
		Habits: program.NounFirst, Reaches: aws,
		Rows: []program.Row{
			{When: "eks update-kubeconfig", Outward: program.Looks, Handler: usesNewContext},
			{When: "* presign|start-query|stop-query|start-live-tail|decode-*|encrypt|package", Outward: program.Looks},
			{When: "... help", Traits: action.ReadOnly},
			{When: "configure export-credentials", Harms: action.PrintsCredentials},
			{When: "configure get *", Handler: printsNamedValue},
			{When: "configure set *", Handler: setsNamedValue},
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
				When: "rds-data|athena|redshift-data|dynamodb *execute-statement|start-query-execution",
				Handler: func(c *program.Call) {
					outward.Query(c, reach.Destination(c), c.Value("sql", "query-string", "statement").Or(word.Unknown))
				},
			},
		},
	},
	{
		Names:  "gcloud",
		Flags:  "project= zone= region= format= filter= account= configuration= secret= key-file= command,sql=",
		Habits: program.NounFirst, Reaches: googleCloud,
		Rows: []program.Row{
			{When: "config set project|core/project", Handler: usesProject},
			{When: "... clusters get-credentials", Handler: usesNewContext},
			{When: "... scp", Handler: secureCopyAfterVerb},
			{When: "... start-iap-tunnel|proxy|du", Outward: program.Looks},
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
	{Names: "gsutil s3cmd mc mcli s5cmd azcopy b2", Flags: "h= o=", Reaches: reach.Account, Rows: []program.Row{
		{When: "alias|signurl|hash", Outward: program.StaysHere},
		{When: "rsync -n", Outward: program.Looks},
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
	{Names: "bq", Flags: "project_id= location= format= dry_run,dry-run", Reaches: googleCloud, Rows: []program.Row{
		{When: "rm|truncate", Harms: action.DestroysData},
		{When: "load|query --replace", Harms: action.DestroysData},
		{When: "query !--destination_table", Handler: sqlOperands},
		{When: "query|extract", Outward: program.Changes},
		{When: "ls|show", Traits: action.ReadOnly},
	}},
	{
		Names: "az",
		Flags: "g,resource-group= n,name= subscription= o,output= query= l,location= m,method= mode= delete-destination= " +
			"command,scripts= status= u,url,uri= b,body=",
		Habits: program.NounFirst, Reaches: azure,
		Rows: []program.Row{
			{When: "account set", Outward: program.StaysHere, Handler: usesSubscription},
			{When: "aks get-credentials", Handler: usesNewContext},
			{When: "bicep", Outward: program.StaysHere},
			{When: "... what-if", Outward: program.Looks},
			{When: "account get-access-token", Harms: action.PrintsCredentials},
			{When: "--expose-token", Harms: action.PrintsCredentials},
			{When: "keyvault secret show|download", Harms: action.PrintsCredentials},
			{When: "... keys list", Harms: action.PrintsCredentials},
			{When: "... credential show|reset", Harms: action.PrintsCredentials},
			{When: "... show-connection-string|create-for-rbac|list-publishing-*", Harms: action.PrintsCredentials},
			{When: "... " + destroyingVerbs + "|delete-batch|remove", Harms: action.DestroysInfrastructure},
			{When: "rest", Handler: azureRequest},
			{When: "deployment ... create --mode=complete", Harms: action.DestroysInfrastructure},
			{When: "--delete-destination=true", Harms: action.DestroysInfrastructure},
			{
				When: "repos pr update --status=completed", Outward: program.Routine,
				Handler: func(c *program.Call) { git.MergeIntoDefault(c, "a pull request") },
			},
			{When: "repos|boards pr|work-item create|update|set-vote", Outward: program.Routine},
			{When: "... run-command invoke", Handler: onCloudHost},
			{When: "* list|show", Traits: action.ReadOnly},
			{When: "* * list|show", Traits: action.ReadOnly},
		},
	},
	{
		Names: "doctl hcloud linode-cli vultr-cli scw oci openstack ibmcloud aliyun civo exo cf databricks confluent ccloud " +
			"aiven avn yc hf huggingface-cli modal runpodctl stripe twilio certbot sentry-cli auth0",
		Reaches: reach.ServerOrAccount,
		Rows: []program.Row{
			{When: "cache|*-cache|env|target|samples", Outward: program.StaysHere},
			{When: "listen", Outward: program.Looks},
			{When: "... " + destroyingVerbs + "|rm|del|delete-*|*-delete|rebuild|Delete*", Harms: action.DestroysInfrastructure},
			{When: "auth token", Harms: action.PrintsCredentials},
			{When: "... oauth-token*", Harms: action.PrintsCredentials},
			{When: "token issue", Harms: action.PrintsCredentials},
		},
	},
}

// uploadOperands follows a copy to or from a bucket.
func uploadOperands(c *program.Call) {
	target := c.LastOperand()
	// Where buckets go by an alias and have no URL, only a path that is spelled as one is surely local.
	isDownload := !target.Contains("://") && !target.StartsUnknown() &&
		(word.AnyFits(c.Operands, "*://*") || target.Fits(".*|/*|-") || c.Disk().Exists(target))
	switch {
	case c.Has("delete", "delete-removed", "delete-unmatched-destination-objects"), word.AnyFits(c.Operands[:min(2, len(c.Operands))], "mv"):
	case isDownload:
		reach.Add(c, action.Contact{To: reach.Destination(c), Does: "downloads files"})
	case strings.HasPrefix(reach.Option(c, "acl"), "public"):
		reach.Add(c, action.Contact{To: reach.Destination(c), Effect: action.Sends, Does: "makes files public"})
	default:
		reach.Add(c, action.Contact{To: reach.Destination(c), Effect: action.Changes, Does: "uploads files"})
	}
	for i, name := range c.Operands[1:max(1, len(c.Operands)-1)] {
		if !name.Contains("://") && (i > 0 || c.Disk().Exists(name)) {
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

// printsNamedValue follows a command that prints the setting or the output that its last operand names.
func printsNamedValue(c *program.Call) {
	if mask.IsSecretName(c.LastOperand().Text()) {
		c.Harm(action.PrintsCredentials)
	}
}

func setsNamedValue(c *program.Call) {
	if name := c.Operand(2); mask.IsSecretName(name.Text()) || name.HasSuffix("key_id") {
		c.Harm(action.ChangesCredentials)
	}
}

func secureCopyAfterVerb(c *program.Call) {
	if at := word.Index(c.Operands, "scp"); at+2 < len(c.Operands) {
		for _, source := range c.Operands[at+1 : len(c.Operands)-1] {
			send(c, source, c.LastOperand(), &action.Tree{})
		}
	}
}

func azureRequest(c *program.Call) {
	url := c.Value("url")
	if !url.Contains("://") {
		url = word.Concat(word.Of("https://management.azure.com"), url)
	}
	outward.Send(c, outward.Request{Method: c.Value("method").Or(word.Of("GET")), URL: url, Body: c.Value("body")})
}
