package destination

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// finderWith returns a finder in the folder app of a home that holds the files.
func finderWith(t *testing.T, files map[string]string, variables ...string) Finder {
	home := t.TempDir()
	for name, text := range files {
		os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700)
		if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w := workspace.New(workspace.Options{Home: home, StartDir: home + "/app"})
	w.Getenv = func(name string) string { return assignment(strings.Join(variables, "\n"), name) }
	return Finder{Workspace: w, Dir: w.Home() + "/app"}
}

func expect(t *testing.T, what string, got action.Destination, want string) {
	t.Helper()
	name := action.Show(got.String())
	if got.Local {
		name = "local " + name
	}
	if name != want {
		t.Errorf("%s: got %q, want %q", what, name, want)
	}
}

func TestOnlyThisMachineIsLocal(t *testing.T) {
	f := finderWith(t, map[string]string{"app/compose.yaml": "services:\r\n  db:\r\n    image: postgres\r\n"})
	for _, url := range []string{"localhost:3000/a", "http://127.0.0.1", "http://127.1", "http://[::1]:80/", "HTTP://App.Localhost.", "0.0.0.0:80",
		"http://user:pw@localhost/", "http://host.docker.internal", "unix:///var/run/docker.sock", "http://db:5432", "localhost:" + action.Hole} {
		if !f.Host(url).Local {
			t.Errorf("%q is not local", url)
		}
	}
	for _, url := range []string{"http://localhost@example.com", "http://127.0.0.1.example.com", "localhost.example.com", "http://example.com#@localhost",
		"http://example.com?@localhost", "http://example.com/@localhost", "10.0.0.5", "nas.local", "prod", "test", "http://localhost" + action.Hole, action.Hole, ""} {
		if f.Host(url).Local {
			t.Errorf("%q is local", url)
		}
	}
}

func TestConnectionStrings(t *testing.T) {
	f := finderWith(t, nil)
	for text, want := range map[string]string{
		"postgres://app:pw@db.example.com:5432/shop?sslmode=require": "db.example.com/shop",
		"postgres://app:p/w?x#y@db.example.com/shop":                 "db.example.com/shop",
		"postgresql:///shop?host=db.example.com":                     "db.example.com/shop",
		"postgresql:///shop?host=/var/run/postgresql":                "local localhost/shop",
		"mongodb://localhost:1,db.example.com:2/shop":                "db.example.com/shop",
		"jdbc:sqlserver://db.example.com:1433;databaseName=shop":     "db.example.com/shop",
		"host=db.example.com dbname=shop password=pw":                "db.example.com/shop",
		"Server=tcp:db.example.com,1433;Database=shop;Password=pw":   "db.example.com/shop",
		"app:pw@tcp(db.example.com:3306)/shop":                       "db.example.com/shop",
		"mysql:host=db.example.com;dbname=shop":                      "db.example.com/shop",
		"file:./dev.db":                                              "local localhost/./dev.db",
		"dbname=shop":                                                "local localhost/shop",
	} {
		to, _ := f.Connection(text)
		expect(t, text, to, want)
	}
}

func TestTheProjectsDatabaseAsPeopleSaveDotEnv(t *testing.T) {
	const url = "postgres://app:pw@db.example.com/shop"
	for _, text := range []string{
		"DATABASE_URL=" + url, "\uFEFFDATABASE_URL=" + url + "\r\n", "export DATABASE_URL=\"" + url + "\" # staging\n", "  DATABASE_URL = '" + url + "'",
		"DATABASE_URL=postgres://localhost/x\nDATABASE_URL=" + url + " # now\n# DATABASE_URL=postgres://localhost/y\nDATABASE_URL_OLD=x",
		"H=db.example.com\nDATABASE_URL=postgres://app:${PW}@${H}/shop", "DB_HOST=db.example.com\nDB_DATABASE=shop",
	} {
		expect(t, text, finderWith(t, map[string]string{"app/.env": text}).ProjectDatabase(""), "db.example.com/shop")
	}
	files := map[string]string{"app/.env": "DATABASE_URL=" + url, "app/.env.test": "DATABASE_URL=postgres://localhost/shop_test"}
	expect(t, "the test environment", finderWith(t, files).ProjectDatabase("test"), "local localhost/shop_test")
	expect(t, "a variable", finderWith(t, files, "DATABASE_URL=postgres://localhost/a").ProjectDatabase(""), "local localhost/a")
	expect(t, "nothing", finderWith(t, nil).ProjectDatabase(""), "local localhost")
	expect(t, "production", finderWith(t, nil, "RAILS_ENV=production").ProjectDatabase(""), "production")
}

const kubeconfig = `apiVersion: v1
clusters:
- cluster:
    server: https://127.0.0.1:6443
  name: desk
- cluster:
    server: https://k8s.example.com
  name: far
contexts:
- context:
    cluster: desk
    user: me
  name: default
- context:
    cluster: far
  name: kind-of-prod
current-context: default
kind: Config
`

func TestContextsAndProfiles(t *testing.T) {
	f := finderWith(t, map[string]string{
		".kube/config": kubeconfig, ".docker/config.json": `{"currentContext": "build-box"}`,
		".ssh/config":                  "Host web web2\n  HostName %h.example.com\nHost tunnel\n  HostName=localhost\n  Port 2222\n",
		".aws/config":                  "[default]\nregion = x\n[profile stack]\nendpoint_url = http://localhost:4566\n",
		".config/gcloud/active_config": "work\n", ".config/gcloud/configurations/config_work": "[core]\nproject = shop-prod\n",
		"app/.terraform/environment": "staging",
	})
	expect(t, "current context", f.Cluster(Kube{}), "local kubernetes/default")
	expect(t, "a name that only looks local", f.Cluster(Kube{Context: "kind-of-prod"}), "kubernetes/kind-of-prod")
	expect(t, "a missing file", f.Cluster(Kube{Config: "other"}), "kubernetes/…")
	expect(t, "docker", f.Engine("", ""), "docker/build-box")
	expect(t, "docker over ssh", f.Engine("ssh://me@web.example.com", ""), "web.example.com")
	expect(t, "an alias", f.SSH("root@web", ""), "web.example.com")
	expect(t, "a tunnel", f.SSH("tunnel", ""), "tunnel")
	expect(t, "aws", f.AWS("", ""), "aws/default")
	expect(t, "an emulator", f.AWS("stack", ""), "local localhost")
	expect(t, "gcloud", f.GoogleCloud("", ""), "gcloud/shop-prod")
	expect(t, "terraform", f.Terraform(""), "terraform/staging")
}

func TestTheProjectsOwnRepositories(t *testing.T) {
	f := finderWith(t, map[string]string{"app/.git/HEAD": "", "app/.git/config": "[remote \"upstream\"]\n\turl = https://token@github.com/team/app.git\n" +
		"[remote \"origin\"]\n\turl = git@github.com:Dev/app.git\n"})
	expect(t, "origin", f.Repository("", "github.com"), "github.com/Dev/app")
	for name, want := range map[string]bool{
		"dev/app": true, "team/docs": true, "https://github.com/team/app/pull/3": true, "other/app": false, "github.com/other/app": false, action.Hole + "/app": false,
	} {
		if got := f.IsOwn(f.Repository(name, "github.com")); got != want {
			t.Errorf("%q: got %t", name, got)
		}
	}
}
