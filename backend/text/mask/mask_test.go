package mask

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
)

// In each case « and » mark the secret. They also keep scanners from taking these for real tokens.
var secrets = []string{
	"git clone https://«ghp_16C7e42F292c6912E7710c838347Ae178B4a»@github.com/a/b",
	"echo «github_pat_11ABCDEFG0123456789_abcdefghijklmnop» | gh auth login --with-token",
	"glab auth login «glpat-xxxxxxxxxxxxxxxxxxxx»",
	"llm keys set «sk-ant-api03-AbCdEf0123456789-_xyz»; ls",
	"echo «AKIAIOSFODNN7EXAMPLE» «xoxb-1234-5678-abcdefghij» «hf_abcdefghijklmnopqrstuvwx»",
	"jwt decode «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.dBjftJeZ4CVP-mB92K27uhbUJU1p1r»",
	`curl -H "Authorization: Bearer «abc.def»" https://example.com`,
	`curl -H 'authorization:Basic «ZGV2OnB3»' -H "X-Api-Key: «k1»" -H 'Cookie: «a=1; b=2»'`,
	`curl -H "Authorization: «raw-value»" example.com`,
	`fetch(url, {headers: {"Authorization": "token «abc»"}})`,
	"curl -H Authorization:«abc» example.com; rm x",
	"psql postgres://dev:«p@ss:w0rd»@db.example.com/shop",
	"redis-cli -u redis://:«hunter2»@localhost",
	"curl https://example.com/x?access_token=«abc123»&page=2",
	"curl -s -u dev:«hunter2» example.com", "curl --user=dev:«hunter2» example.com", "curl -sSu dev:«hunter2» example.com",
	"PGPASSWORD=«hunter2» psql", "export OPENAI_API_KEY='«two words»' && make", "KEY=«abc» ./run", "DB_PASS=«x»;rm y",
	"AWS_SECRET_ACCESS_KEY=«wJalrXUtnFEMI/K7MDENG/bPxRfiCY» aws s3 ls",
	"STRIPE_KEY_LIVE=«abc» API_KEY_OPENAI=«def» DB_PASSWORD2=«ghi» make", `echo "${API_TOKEN:-«abc»} ${API_TOKEN:+set} ${API_TOKEN:0:4}"`,
	`mysql -e "CREATE USER dev IDENTIFIED BY '«hunter2»'"`, "ALTER USER dev IDENTIFIED WITH caching_sha2_password BY '«a b»';",
	`mysql -e "create user dev identified by \"«hunter2»\""`, "SET PASSWORD FOR dev = PASSWORD('«hunter2»')",
	"security add-generic-password -a dev -w «hunter2»", "zip -P «hunter2» a.zip b", "7z a -p«hunter2» a.7z", "keytool -storepass «hunter2»",
	"openssl rsa -passin «pass:hunter2»", "ConvertTo-SecureString '«hunter2»' -AsPlainText", "$env:API_TOKEN = '«abc»'",
	"API_TOKEN=«a1b2c3d4e5»; ./deploy «a1b2c3d4e5»",
	"tool --password «hunter2» --verbose", "tool --password=«hunter2»", `tool --client-secret "«a b»"`, "tool --api-key «abc»",
	"mysql -u root -p«hunter2» shop", "sshpass -p «hunter2» ssh host", "docker login -u dev -p «hunter2»", "redis-cli -a «hunter2» ping",
	`{"password": "«hunter2»", "user": "dev"}`, `curl -d "{\"client_secret\":\"«abc»\"}"`, "password: «hunter2»\nuser: dev", `token = "«abc»"`,
	"example.com/token: «abcdef»", "//registry.example.com/:_authToken: «abcdef»", "/run/token: «a1b2c3»", "/run/secrets/password: «swordfish»\n",
	"CREATE USER dev WITH PASSWORD '«hunter2»'",
	"-----BEGIN OPENSSH PRIVATE KEY-----«\nb3BlbnNzaC1rZXk\n»-----END OPENSSH PRIVATE KEY-----",
	"curl -X POST https://hooks.slack.com/«services/T0/B0/xyz» -d x",
}

var commands = []string{
	"aws configure set aws_secret_access_key «wJalrXUtnFEMI»", "npm config set //registry.example.com/:_authToken «abc»",
	"git config --global github.token «abc»", "setx API_TOKEN «abc»", `TOKEN=«a»"«b c»"'«d»' make`, `export TOKEN="«a\"b»"`, "TOKEN=(«a» «b»)",
	"gh secret set DEPLOY --body «abc»", `gh secret set DEPLOY -b "«a b»" --repo dev/app`, "gh secret set DEPLOY --body=«abc»",
	"echo «abc» | docker login -u dev --password-stdin", `printf '%s' "«abc»" | base64 -d | wrangler secret put DEPLOY`,
	"docker login --password-stdin <<< «abc»", "echo «abc» | sudo -S true", "echo '«dev:abc»' | sudo chpasswd", "echo «abc» | vercel env add DEPLOY",
	"kubectl create secret generic db --from-literal=url=«abc» --from-literal 'user=«def»'", "fly secrets set ONE=«abc» TWO='«d e»'",
	"vault kv put secret/db url=«abc»", "vault login «abc»", "heroku config:set ONE=«abc»", "dotnet user-secrets set Db:Main «abc»",
	"aws ssm put-parameter --name db --value «abc»", "az keyvault secret set --name db --value «YWJj==»", "htpasswd -bc users dev «abc»",
	"redis-cli AUTH «abc»", "echo «abc» > .token", "echo 'ONE=«abc»' >> .env", "echo «YWJj==» | tee secrets/db",
	"P=«abc»; mysql -p$P", `A=«abc»; B="$A"; API_TOKEN=${B} make`, `T=«abc»; curl -H "Authorization: Bearer $T" example.com`,
	"T=«abc»; git push https://$T@example.com/a", "TOKEN=$(echo «abc» | base64 -d)", "read -r TOKEN <<< «abc»",
	"cat > a <<EOF\n«one\ntwo»\nEOF\nrm a", "cat <<-'A' | tee a; cat <<B\n«\tone $(x)»\n\tA\n«two»\nB\n", "cat <<EOF\n«one »$(date)« two»\nEOF",
	"git commit -m \"$(cat <<'EOF'\n«It's done»\nEOF\n)\" && git push", "ls; cat > a <<EOF\n«one\nand it is cut»", "cat <<EOF\nEOF\nls",
	"ssh host 'cat > a <<EOF\n«one»\nEOF'", `ssh host "echo «abc» | docker login --password-stdin"`,
	"bash <<'A'\nrm a\ncat > a <<B\n«one»\nB\nA", "@'\n«one»\n'@ | Set-Content a",
}

var harmless = []string{
	"", "git push origin main", "git show 3f786850e387550fdab836ed7e6dc881de23001b", "mkdir -p src/tokens",
	"git commit -m 'Refresh the token when the password changes'", "ssh -p 2222 git@example.com", "git clone ssh://git@example.com:22/a",
	`curl -H "Authorization: Bearer $TOKEN" https://example.com:8443/a@b`, "GH_TOKEN=$(cat file) gh pr list", `--password "${PASSWORD}"`,
	"docker login --password-stdin -u dev", "mysql -p shop", "if token == other", "npm_config_registry_url=x sk-learn-tutorial-notebook",
	"docker run -u 1000:1000 image", "curl -u dev example.com", "TOKEN= make", "the bearer of bad news", "max_tokens=100",
	"mysql shop; mkdir -pv out", "gh auth login && mkdir -p out", "kubectl get secret db -o yaml",
	"It reads ~/.sayso/token: only the person may hold it.", "It reads /home/dev/.sayso/token: Sayso's token is the person's alone.",
	"git add token.go main.go", "git add src/token src/main", "echo hi | grep login", "rg secret src", "rg AUTH src", "echo $((1 << 4))\nls", "gh secret list",
	"CACHE_KEY=v1 TOKEN_FILE=a SSH_AUTH_SOCK=b make", "the bug was identified by me", "U=dev; ssh $U@example.com",
	"cat: /run/secrets/db_password: No such file", "It writes C:/Users/dev/api.token: denied.",
}

func TestSecretsAreMasked(t *testing.T) {
	expectMasks(t, Text, secrets)
	expectMasks(t, Command, secrets)
	expectMasks(t, Command, commands)
}

func expectMasks(t *testing.T, hide func(string) string, cases []string) {
	t.Helper()
	for _, marked := range cases {
		var text, want string
		for part := range strings.SplitSeq(marked, "»") {
			before, secret, found := strings.Cut(part, "«")
			if text, want = text+before+secret, want+before; found {
				want += Mark
			}
		}
		if got := hide(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if again := hide(want); again != want {
			t.Errorf("masking twice gave %s", again)
		}
	}
}

func TestSecretNames(t *testing.T) {
	for name := range strings.FieldsSeq(`GITHUB_TOKEN STRIPE_KEY STRIPE_KEY_LIVE stripe_key_live PGPASSWORD DB_PASS MYSQL_PWD GH_PAT SECRET_KEY_BASE
		API_KEY_2 TOKEN_BOT apiKey _authToken --client-secret --pass X-Api-Key db.password AWS_SECRET_ACCESS_KEY SSHPASS`) {
		if !IsSecretName(name) {
			t.Errorf("%s names a secret", name)
		}
	}
	for name := range strings.FieldsSeq(`PATH PWD OLDPWD OLD_PWD CACHE_KEY STRIPE_PUBLISHABLE_KEY AWS_ACCESS_KEY_ID TOKEN_FILE SECRET_NAME MAX_TOKENS
		SSH_AUTH_SOCK SKIP_AUTH PASS_COUNT KEY_PREFIX GOOGLE_APPLICATION_CREDENTIALS key queryKey token_start --password-stdin --key --with-token`) {
		if IsSecretName(name) {
			t.Errorf("%s names no secret", name)
		}
	}
}

func TestAValueIsKnownWhereverItIsCarried(t *testing.T) {
	for _, c := range []struct{ call, derived, want string }{
		{"API_TOKEN=x; git push https://$API_TOKEN@host/a", "updates next on https://x@host/a", "updates next on https://«»@host/a"},
		{`PASSWORD="it's Zq81"; run "$PASSWORD"`, `run 'it'\''s Zq81'`, "run '«»'"},
		{"TOKEN=Ab3dEf6hIj9lMn; run ${TOKEN:2:9} pre${TOKEN,,}", "run 3dEf6hIj9 preab3def6hij9lmn", "run «» «»"},
		{"run \"$(cat <<EOF\nthe whole of a private note to self\nEOF\n)\"", "run the whole of a private note to self", "run «»"},
		{"TOKEN=purge; shopctl purge", "runs shopctl purge", "runs shopctl purge"},
		{"PASS=0; run $PASS", "run 0", "run 0"},
		{"psql <<EOF\nDROP TABLE customer_addresses_archive\nEOF", "drops the table customer_addresses_archive", "drops the table customer_addresses_archive"},
	} {
		found := InCall(&action.Call{Requests: []action.Request{{Op: action.OpShell, Target: c.call}}}, nil)
		if got := found.Text(c.derived); got != strings.ReplaceAll(c.want, "«»", Mark) {
			t.Errorf("after %s\ngot %s", c.call, got)
		}
	}
}

func TestOtherTextStays(t *testing.T) {
	for _, text := range harmless {
		if got := Command(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

// A command that could hide behind a mask would be missing from notifications and the history.
func TestAMaskHidesNoCommand(t *testing.T) {
	for _, text := range []string{
		`TOKEN="x$(rm -rf data)" make`, "TOKEN=\"x`rm -rf data`\"", "TOKEN=x;rm -rf data", "echo Authorization: x; rm -rf data",
		`curl -H "Cookie: a$(rm -rf data)"`, "echo -----BEGIN PRIVATE KEY-----; rm -rf data", "echo 'password:' ; rm -rf data; echo 'x'",
		`echo "token=" && rm -rf data && echo "x"`, "echo '<<EOF'\nrm -rf data\nEOF", "TOKEN='rm -rf data'; rm -rf data", "sh <<EOF\nrm -rf data\nEOF",
		"cat <<EOF\n$(rm -rf data)\nEOF", "echo \"$(rm -rf data)\" | docker login --password-stdin",
	} {
		if got := Command(text); !strings.Contains(got, "rm -rf data") {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAnyTextIsTaken(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	all := strings.NewReplacer("«", "", "»", "").Replace(strings.Join(slices.Concat(secrets, commands), "\n"))
	for range 20_000 {
		var text string
		for range 3 {
			start := random.IntN(len(all))
			text += all[start:min(len(all), start+random.IntN(30))]
		}
		if got := Command(text); got != text && !strings.Contains(got, Mark) {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

func BenchmarkCommand(b *testing.B) {
	for b.Loop() {
		Command("cd packages/api && npm test -- --reporter=verbose src/session/token.test.ts 2>&1 | tail -50")
	}
}
