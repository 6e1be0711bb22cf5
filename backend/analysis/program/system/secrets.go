package system

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// SecretStores print or change credentials.
var SecretStores = []program.Entry{
	{Names: "security", Rows: []program.Row{
		{When: "-i $", Harms: action.ChangesCredentials}, // it takes its commands from its input
		{When: "find-*-password -g !-w", Handler: logPassword},
		{When: "find-*-password|dump-keychain|export", Harms: action.PrintsCredentials},
		{
			When: "delete-*|add-*-password|set-keychain-password|*-trusted-cert|authorizationdb", Harms: action.ChangesCredentials,
			Operands: program.Ignored,
		},
	}},
	{Names: "secret-tool keyring kwallet-query", Rows: []program.Row{
		{When: "lookup|search|get", Harms: action.PrintsCredentials},
		{When: "-r", Harms: action.PrintsCredentials},
		{When: "store|clear|set|del", Harms: action.ChangesCredentials},
	}},
	{Names: "pass gopass", Harms: action.PrintsCredentials, Rows: []program.Row{
		{When: "ls|list|find|git|version|help|sync"},
		{When: "insert|edit|generate|rm|remove|delete|mv|cp|init", Harms: action.ChangesCredentials},
	}},
	{Names: "op bw bws rbw lpass keepassxc-cli dcli", Rows: []program.Row{
		{When: "run", Operands: program.CommandAfterDashes},
		{When: "read|inject|get|show|export", Harms: action.PrintsCredentials},
		{When: "... create|grant|revoke|suspend|provision|share|move", Reaches: reach.Account},
		{When: "item|document|secret get", Harms: action.PrintsCredentials},
		{When: "list items", Harms: action.PrintsCredentials},
		{When: "... delete|edit|rm", Harms: action.ChangesCredentials},
	}},
	{Names: "vault bao", Style: cmdline.OneDash, Reaches: reach.ServerOrAccount, Rows: []program.Row{
		{When: "read|print", Harms: action.PrintsCredentials},
		{When: "auth enable|tune", Outward: program.Changes},
		{When: "server|agent", Outward: program.StaysHere},
		{When: "kv get", Harms: action.PrintsCredentials},
		{When: "token create|lookup", Harms: action.PrintsCredentials},
		{When: "... delete|destroy|disable|revoke|put|patch|write|seal", Harms: action.ChangesCredentials},
	}},
	{Names: "doppler infisical chamber aws-vault", Rows: []program.Row{
		{When: "run|exec", Operands: program.CommandAfterDashes},
		{When: "... set|delete|write|upload|remove", Harms: action.ChangesCredentials},
		{When: "secrets|export|read|env !--only-names", Harms: action.PrintsCredentials},
	}},
	{Names: "gpg", Flags: "o,output> r,recipient= u,local-user= homedir=", Rows: []program.Row{
		{When: "--export-secret-keys|export-secret-key|export-secret-subkeys", Harms: action.PrintsCredentials},
		{
			When:  "--delete-secret-keys|delete-secret-key|delete-secret-and-public-key|delete-secret-and-public-keys",
			Harms: action.ChangesCredentials,
		},
	}},
	{Names: "sops", Flags: "d,decrypt output>", Rows: []program.Row{
		{When: "--output|in-place|i"},
		{When: "--decrypt", Harms: action.PrintsCredentials},
		{When: "decrypt", Harms: action.PrintsCredentials},
	}},
	{Names: "wg", Rows: []program.Row{
		{When: "showconf", Harms: action.PrintsCredentials},
		{When: "show * private-key|dump", Harms: action.PrintsCredentials},
	}},
	{Names: "systemd-creds", Rows: []program.Row{{When: "cat|decrypt", Harms: action.PrintsCredentials}}},
	{Names: "ansible-vault", Rows: []program.Row{{When: "view|decrypt", Harms: action.PrintsCredentials}}},
	{
		Names: "docker-credential-desktop docker-credential-osxkeychain docker-credential-pass docker-credential-secretservice",
		Rows:  []program.Row{{When: "get", Harms: action.PrintsCredentials}},
	},
	{Names: "openssl", Flags: "in< out> keyout> key= inkey= config=", Style: cmdline.OneDash, Operands: program.Ignored},
}

// logPassword follows a command that prints a password on standard error, past any pipe.
func logPassword(c *program.Call) {
	c.Log(word.From(word.Secret{About: "a password from the keychain"}))
}
