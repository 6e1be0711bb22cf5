package mask

import (
	"math/rand/v2"
	"strings"
	"testing"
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
	"aws configure set aws_secret_access_key «wJalrXUtnFEMI»",
	"npm config set //registry.example.com/:_authToken «abc»",
	"tool --password «hunter2» --verbose", "tool --password=«hunter2»", `tool --client-secret "«a b»"`, "tool --api-key «abc»",
	"mysql -u root -p«hunter2» shop", "sshpass -p «hunter2» ssh host", "docker login -u dev -p «hunter2»", "redis-cli -a «hunter2» ping",
	`{"password": "«hunter2»", "user": "dev"}`, `curl -d "{\"client_secret\":\"«abc»\"}"`, "password: «hunter2»\nuser: dev", `token = "«abc»"`,
	"example.com/token: «abcdef»", "//registry.example.com/:_authToken: «abcdef»", "/run/token: «a1b2c3»", "/run/secrets/password: «swordfish»\n",
	"CREATE USER dev WITH PASSWORD '«hunter2»'",
	"-----BEGIN OPENSSH PRIVATE KEY-----«\nb3BlbnNzaC1rZXk\n»-----END OPENSSH PRIVATE KEY-----",
	"curl -X POST https://hooks.slack.com/«services/T0/B0/xyz» -d x",
}

var harmless = []string{
	"", "git push origin main", "git show 3f786850e387550fdab836ed7e6dc881de23001b", "mkdir -p src/tokens",
	"git commit -m 'Refresh the token when the password changes'", "ssh -p 2222 git@example.com", "git clone ssh://git@example.com:22/a",
	`curl -H "Authorization: Bearer $TOKEN" https://example.com:8443/a@b`, "GH_TOKEN=$(cat file) gh pr list", `--password "${PASSWORD}"`,
	"docker login --password-stdin -u dev", "mysql -p shop", "if token == other", "npm_config_registry_url=x sk-learn-tutorial-notebook",
	"docker run -u 1000:1000 image", "curl -u dev example.com", "TOKEN= make", "the bearer of bad news", "max_tokens=100",
	"mysql shop; mkdir -pv out", "gh auth login && mkdir -p out", "kubectl get secret db -o yaml",
	"It reads ~/.sayso/token: only the person may hold it.", "It reads /home/dev/.sayso/token: Sayso's token is the person's alone.",
	"cat: /run/secrets/db_password: No such file", "It writes C:/Users/dev/api.token: denied.",
}

func TestSecretsAreMasked(t *testing.T) {
	for _, marked := range secrets {
		var text, want string
		for part := range strings.SplitSeq(marked, "»") {
			before, secret, found := strings.Cut(part, "«")
			if text, want = text+before+secret, want+before; found {
				want += Mark
			}
		}
		if got := Text(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if again := Text(want); again != want {
			t.Errorf("masking twice gave %s", again)
		}
	}
}

func TestOtherTextStays(t *testing.T) {
	for _, text := range harmless {
		if got := Text(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

// A command that could hide behind a mask would be missing from notifications and the history.
func TestAMaskHidesNoCommand(t *testing.T) {
	for _, text := range []string{
		`TOKEN="x$(rm -rf data)" make`, "TOKEN=\"x`rm -rf data`\"", "TOKEN=x;rm -rf data", "echo Authorization: x; rm -rf data",
		`curl -H "Cookie: a$(rm -rf data)"`, "echo -----BEGIN PRIVATE KEY-----; rm -rf data", "echo 'password:' ; rm -rf data; echo 'x'",
		`echo "token=" && rm -rf data && echo "x"`,
	} {
		if got := Text(text); !strings.Contains(got, "rm -rf data") {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAnyTextIsTaken(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	all := strings.NewReplacer("«", "", "»", "").Replace(strings.Join(secrets, " "))
	for range 20_000 {
		var text string
		for range 3 {
			start := random.IntN(len(all))
			text += all[start:min(len(all), start+random.IntN(30))]
		}
		if got := Text(text); got != text && !strings.Contains(got, Mark) {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

func BenchmarkText(b *testing.B) {
	for b.Loop() {
		Text("cd packages/api && npm test -- --reporter=verbose src/session/token.test.ts 2>&1 | tail -50")
	}
}
