package gate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sayso/backend/team/catalog"
	"sayso/backend/team/pack"
)

func TestSkippingLinesLosesNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(parts []string) string {
		var text strings.Builder
		for range random.IntN(6) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		return text.String()
	}
	for range 3000 {
		p, err := compile(join([]string{"(?i)", "a", "Ks", "é", "|", "(a|Kb)", "(s|)", "b?", "b+", "(ab)*", "a{0,2}", "[aB]", `\b`, "^", "."}))
		if err != nil {
			t.Fatal(err)
		}
		for range 30 {
			text := join([]string{"a", "A", "b", "B", "K", "k", "s", "ſ", "\u212a", "É", "é", " ", "\xff"})
			if p.matches(text, foldASCII(text)) != p.MatchString(text) {
				t.Fatalf("%s with the words %q on %q", p, p.words, text)
			}
		}
	}
}

func TestSecurityPack(t *testing.T) {
	security, err := pack.Load(catalog.Catalog{catalog.BuiltIns()}, "security/backend")
	if err != nil {
		t.Fatal(err)
	}
	for text, denied := range map[string]bool{
		"x = eval(text)": true, "run(cmd, shell=True)": true, "os.system(cmd)": true, "pickle.loads(body)": true, "yaml.load(open(p))": true,
		"get(url, verify=False)": true, "InsecureSkipVerify: true,": true, `API_KEY = "0a1b2c3d4e5f"`: true, `"password": "correct-horse"`: true,

		"model.eval()": false, "ast.literal_eval(text)": false, "pattern.exec(text)": false, "run(argv, shell=False)": false, "yaml.safe_load(f)": false,
		"yaml.load(f, Loader=SafeLoader)": false, `token = os.environ["SERVICE_TOKEN"]`: false, `password: "${DB_PASSWORD}"`: false,
	} {
		result := checkPack(security, []*change{{path: "a.py", lines: []line{{text, true}}}})
		if result.Passed == denied {
			t.Errorf("%s: denied is %v", text, !denied)
		}
		if slices.ContainsFunc(result.Violations, func(v Violation) bool { return strings.Contains(v.Text, "0a1b2c3d4e5f") }) {
			t.Errorf("the report repeats the secret: %+v", result)
		}
	}
}
