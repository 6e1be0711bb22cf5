package program

// secretTools print or change credentials.
var secretTools = []program{
	{names: "security", rows: []row{
		{when: "find-*-password|dump-keychain|export", is: printsCredentials}, {when: "delete-*|add-*-password|set-keychain-password", is: changesCredentials},
	}},
	{names: "secret-tool keyring kwallet-query", rows: []row{
		{when: "lookup|search|get", is: printsCredentials}, {when: "-r", is: printsCredentials}, {when: "store|clear|set|del", is: changesCredentials},
	}},
	{names: "pass gopass", is: printsCredentials, rows: []row{
		{when: "ls|list|find|git|version|help|sync"}, {when: "insert|edit|generate|rm|remove|delete|mv|cp|init", is: changesCredentials},
	}},
	{names: "op bw bws rbw lpass keepassxc-cli dcli", rows: []row{
		{when: "run", do: startAfterDashes}, {when: "read|inject|get|show|export", is: printsCredentials}, {when: "item|document|secret get", is: printsCredentials},
		{when: "list items", is: printsCredentials}, {when: "... delete|edit|rm", is: changesCredentials},
	}},
	{names: "vault bao", style: oneDash, rows: []row{
		{when: "read|print", is: printsCredentials}, {when: "kv get", is: printsCredentials}, {when: "token create|lookup", is: printsCredentials},
		{when: "... delete|destroy|disable|revoke|put|patch|write|seal", is: changesCredentials},
	}},
	{names: "doppler infisical chamber aws-vault", rows: []row{
		{when: "run|exec", do: startAfterDashes}, {when: "... set|delete|write|upload|remove", is: changesCredentials},
		{when: "secrets|export|read|env !--only-names", is: printsCredentials},
	}},
	{names: "gpg", flags: "o,output> r,recipient= u,local-user= homedir=", rows: []row{
		{when: "--export-secret-keys|export-secret-key|export-secret-subkeys", is: printsCredentials},
		{when: "--delete-secret-keys|delete-secret-key|delete-secret-and-public-key|delete-secret-and-public-keys", is: changesCredentials},
	}},
	{names: "sops", flags: "d,decrypt output>", rows: []row{
		{when: "--output|in-place|i"}, {when: "--decrypt", is: printsCredentials}, {when: "decrypt", is: printsCredentials},
	}},
	{names: "wg", rows: []row{{when: "showconf", is: printsCredentials}, {when: "show * private-key|dump", is: printsCredentials}}},
	{names: "systemd-creds", rows: []row{{when: "cat|decrypt", is: printsCredentials}}},
	{names: "ansible-vault", rows: []row{{when: "view|decrypt", is: printsCredentials}}},
	{names: "docker-credential-desktop docker-credential-osxkeychain docker-credential-pass docker-credential-secretservice", rows: []row{{when: "get", is: printsCredentials}}},
	{names: "openssl", flags: "in< out> keyout> key= inkey= config=", style: oneDash, do: nothing},
}
