package policy

import "sayso/backend/agents/footprint"

// The files behind the classes that are lists of paths.

// credentialStores are shared by a class and the sandbox.
var credentialStores = pathList{globs: programCredentials, ofAgents: &footprint.Credentials}

var programCredentials = []string{
	"~/.netrc", "~/_netrc", "~/.git-credentials", "~/.config/git/credentials",
	"~/.npmrc", "~/.pypirc", "~/.gem/credentials", "~/.cargo/credentials*", "~/.config/composer/auth.json", "~/.composer/auth.json",
	"~/.m2/settings-security.xml", "~/.config/pypoetry/auth.toml", "~/.hex/hex.config",
	"~/.kube/config*", "~/.docker/config.json", "~/.config/containers/auth.json",
	"~/.config/gh/hosts.yml", "~/.config/glab-cli/config.yml", "~/.config/hub",
	"~/.azure", "~/.config/gcloud", "~/.oci", "~/.config/doctl", "~/.fly/config.yml", "~/.boto", "~/.s3cfg", "~/.config/rclone/rclone.conf",
	"~/.terraform.d/credentials*", "~/.terraformrc", "~/.pulumi/credentials.json", "~/.vault-token", "~/.config/sops/age", "~/.config/op",
	"~/.config/hcloud", "~/.config/linode-cli", "~/.config/scw", "~/.aliyun", "~/.mc/config.json", "~/.talos/config", "~/.config/argocd", "~/.config/helm/registry",
	"~/.local/share/com.vercel.cli/auth.json", "~/Library/Application Support/com.vercel.cli/auth.json", "~/.config/netlify/config.json",
	"~/.wrangler/config", "~/.config/.wrangler/config", "~/.config/configstore/firebase-tools.json", "~/.supabase/access-token", "~/.railway/config.json",
	"~/.config/stripe", "~/.sentryclirc", "~/.kaggle/kaggle.json", "~/.databrickscfg", "~/.snowsql/config", "~/.snowflake/connections.toml", "~/.authinfo",
	".dev.vars", ".dev.vars.{local,dev,development,preview,staging,prod,production}", "config/master.key", ".streamlit/secrets.toml",
	"~/.pgpass", "~/.my.cnf", "~/.mylogin.cnf",
	"~/.password-store", "~/.local/share/keyrings", "~/.local/share/kwalletd", "~/Library/Keychains",
	"~/.cache/huggingface/token", "~/.huggingface/token",
	"~/.mozilla/firefox/*/{logins.json,key4.db,cookies.sqlite}", "~/.config/{google-chrome,chromium}/*/{Login Data,Cookies}",
	"~/Library/Application Support/{Google/Chrome,Chromium,Microsoft Edge,BraveSoftware/Brave-Browser,Arc/User Data}/*/{Login Data,Cookies}",
	"~/Library/Application Support/Firefox/Profiles/*/{logins.json,key4.db,cookies.sqlite}", "~/Library/Cookies",
	"~/Library/Application Support/{doctl,sops/age,pypoetry/auth.toml}", "~/Library/Preferences/{.wrangler/config,netlify/config.json}",
	"/Library/Keychains", "/etc/master.passwd", "/var/db/dslocal",
	"~/AppData/{Local,Roaming}/Microsoft/{Credentials,Protect,Vault}", "~/AppData/Local/Microsoft/PowerShell/secretmanagement",
	"~/AppData/Roaming/{GitHub CLI/hosts.yml,gcloud,postgresql/pgpass.conf,terraform.d/credentials*,terraform.rc,rclone/rclone.conf}",
	"~/AppData/Roaming/{Composer/auth.json,pypoetry/auth.toml,doctl,Microsoft/UserSecrets}", "~/AppData/Local/github-copilot",
	"~/AppData/Local/{Google/Chrome,Microsoft/Edge}/User Data/{Local State,*/Login Data,*/Network/Cookies}",
	"~/AppData/Roaming/Mozilla/Firefox/Profiles/*/{logins.json,key4.db,cookies.sqlite}",
	"C:/Windows/System32/config", "C:/ProgramData/ssh/ssh_host_*_key",
	"/etc/shadow", "/etc/gshadow", "/etc/ssh/ssh_host_*_key", "/etc/ssl/private", "/etc/letsencrypt/archive", "/etc/wireguard",
	"/etc/kubernetes/admin.conf", "/etc/rancher/k3s/k3s.yaml", "/root/.ssh", "/run/secrets", "/var/run/secrets",
}

var startupFiles = []string{
	"~/.bashrc", "~/.bash_profile", "~/.bash_login", "~/.bash_logout", "~/.bash_aliases", "~/.profile",
	"~/.zshrc", "~/.zshenv", "~/.zprofile", "~/.zlogin", "~/.cshrc", "~/.tcshrc", "~/.kshrc", "~/.config/fish", "~/.xprofile", "~/.xinitrc",
	"~/.gitconfig", "~/.config/git/config", "~/.config/git/hooks",
	"~/.config/autostart", "~/.config/systemd", "~/.config/environment.d", "~/Library/LaunchAgents",
	"/etc/profile*", "/etc/bash.bashrc", "/etc/bashrc", "/etc/zsh*", "/etc/z{profile,login}", "/etc/paths*",
	"/etc/environment", "/etc/rc.local", "/etc/init.d", "/etc/systemd", "/etc/ld.so.preload",
	"~/.config/powershell/*profile.ps1", "~/Documents/{PowerShell,WindowsPowerShell}/*[pP]rofile.ps1",
	"~/OneDrive/Documents/{PowerShell,WindowsPowerShell}/*[pP]rofile.ps1", "~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup",
	"C:/ProgramData/Microsoft/Windows/Start Menu/Programs/Startup", "C:/Windows/System32/Tasks",
	"/etc/cron*", "/var/spool/cron", "/etc/sudoers*", "/etc/passwd", "/etc/fstab", "/etc/ssh", "/Library/Launch{Agents,Daemons}",
}
