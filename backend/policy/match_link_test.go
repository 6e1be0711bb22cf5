package policy_test

import "testing"

func TestTheTargetsOfGuardedSymlinksAreGuarded(t *testing.T) {
	s := newScene(t)
	// The agent works in the repository that holds the dot files.
	s.home.Run(`mkdir -p dots/fish ~/.config/fish/conf.d ~/.config/opencode ~/.config/systemd .claude
		link() { touch "$1"; ln -sfn "$PWD/$1" "$2"; }
		mv ~/.ssh dots/keys && ln -s app/dots/keys ~/.ssh && touch dots/keys/config
		link dots/mode ~/.sayso/config.toml
		link dots/claude.json ~/.claude/settings.json
		link dots/cloud ~/.aws/credentials
		link dots/fish/path.fish ~/.config/fish/conf.d/path.fish
		link dots/rc ~/.bashrc
		mkdir ~/.sayso/agents && link dots/reviewer.md ~/.sayso/agents/reviewer.md
		link dots/project.json .claude/settings.json
		link dots/notes ~/.claude/CLAUDE.md
		mkdir dots/plugins && ln -s "$PWD/dots/plugins" ~/.config/opencode/plugins
		ln -s /dev/null ~/.config/systemd/masked.service
		mkdir ~/elsewhere && touch ~/elsewhere/gpg.conf && ln -s ~/elsewhere/gpg.conf ~/.gnupg/gpg.conf`)
	s.expect(s.policy("autonomous"),
		`deny echo 'approvals = "yolo"' > dots/mode`, "deny echo x >> ~/.sayso/config.toml", "deny rm -r dots", "deny echo x > dots/reviewer.md",
		"deny cat dots/keys/id_ed25519", "deny cat dots/cloud", "deny grep -r placeholder dots", "deny cat ~/elsewhere/gpg.conf",
		"ask echo x > dots/keys/authorized_keys", "ask echo {} > dots/claude.json", "ask echo {} > dots/project.json",
		"ask echo x >> dots/rc", "ask echo x >> dots/fish/path.fish", "ask echo x > dots/plugins/hook.js",
		"allow cat dots/mode dots/rc", "allow echo x > dots/notes", "allow echo x > dots/other", "allow grep -r nothing dots", "allow ls > /dev/null")

	// An exclusion is written for the name that the rule knows.
	p := s.policy("autonomous")
	for _, rule := range p.Rules {
		if rule.ID == "read-ssh" {
			rule.Exclusions = []string{"~/.ssh/config"}
		}
	}
	s.expect(p, "allow cat ~/.ssh/config", "allow cat dots/keys/config", "deny cat ~/.ssh/id_ed25519")
}
