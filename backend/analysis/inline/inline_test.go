package inline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
)

var kindNames = []string{
	"sh", "run", "read", "read-tree", "write", "append", "delete", "delete-tree", "copy", "move", "request", "print", "credential", "cd",
	"query", "fetched", "destroy", "change-data", "delete-data", "mail", "service", "cut-off",
}

// process has one argument, and of its variables HOME has a value. Those of a loaded file, and
// those whose names start with K_, are unknown but say where they come from.
type process struct {
	steps  int
	loaded string
}

func (p *process) Args() []string             { return []string{"first"} }
func (p *process) Environ() string            { return action.Hole + p.loaded }
func (p *process) LoadEnv(file string)        { p.loaded = file }
func (p *process) IsScratch(name string) bool { return name == ":memory:" }
func (p *process) MakeTemp() string           { return "/t" }
func (p *process) Spend(steps int) bool       { p.steps -= steps; return p.steps > 0 }

func (p *process) WithDefault(text, _ string) string { return text }

func (p *process) Getenv(name string) string {
	if name == "HOME" {
		return "/h"
	}
	if strings.HasPrefix(name, "K_") {
		return action.Hole + name
	}
	return p.Environ()
}

func describe(language *Language, code string) string {
	var lines []string
	for _, effect := range language.Effects(code, &process{steps: 100_000}) {
		line := kindNames[effect.Kind] + " " + strings.Join(effect.Words, ",")
		for _, part := range [][2]string{
			{" at ", strings.TrimSpace(effect.Connection.Service + " " + effect.Connection.Address)},
			{" with ", strings.Join(effect.Headers, ",")}, {" < ", effect.Input}, {" from ", strings.Join(effect.Files, ",")},
		} {
			if part[1] != "" {
				line += part[0] + part[1]
			}
		}
		lines = append(lines, line)
	}
	return action.Show(strings.Join(lines, "; "))
}

type program struct {
	language   *Language
	code, want string
}

func check(t *testing.T, programs []program) {
	t.Helper()
	for _, test := range programs {
		if got := describe(test.language, test.code); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.code, got, test.want)
		}
	}
}

var programs = []program{
	{&Python, `os.system("a " + x)`, "sh a …"},
	{&Python, `print("os.system('a')") # os.remove("b")`, "print os.system('a')"},
	{&Python, `subprocess.run(["git"] + ["push", f"{x}"], check=True)`, "run git,push,…"},
	{&Python, `from shutil import rmtree as r; r(Path.home() / "a")`, "delete-tree /h/a"},
	{&Python, `open("a"); open("b", "w"); Path("c").open(mode="a")`, "read a; write b; append c"},
	{&Python, `os.chdir("a"); shutil.copy("b", "c"); os.rename("d", "e")`, "cd a; copy b,c; move d,e"},
	{&Python, `for d in ("a", "b"): shutil.rmtree(d + "/x")`, "delete-tree a/x; delete-tree b/x"},
	{&Python, `for f in Path("a").glob("*.o"): f.unlink()`, "delete a/….o"},
	{&Python, "def git(*args):\n  subprocess.run(['git', *args])\ngit('push', '-f')", "run git,push,-f"},
	{&Python, "def sh(cmd, check=True):\n  subprocess.run(cmd)\nsh(['a', 'b'])\nsh('c')", "run a,b; sh c"},
	{&Python, "def unused(name):\n  os.remove(name)", "delete …"},
	{&Python, "with tempfile.TemporaryDirectory() as d:\n  rmtree(d); rmtree(mkdtemp(dir=x))", "delete-tree /t; delete-tree …"},
	{&Awk, `BEGIN { f = "a"; while ((getline line < f) > 0) n++; getline < "b"; getline; if (n < "c") exit }`, "read a; read b"},
	{&Python, `os.remove(sys.argv[1])`, "delete first"},
	{&Python, `exec("os.remove('a')"); exec(requests.get(url).text)`, "delete a; request get,…; fetched …"},
	{&Python, "a = ['b']\n" + strings.Repeat("a = [a, a]\n", 64) + "unlink('c', json.dumps(a))", "delete c"},
	{&Python, `db.execute("drop table a"); Base.metadata.drop_all()`, "query drop table a; destroy drop_all"},
	{&Python, `sqlite3.connect(":memory:").execute("drop table a")`, ""},
	{&Python, `[os.remove(f) for f in ("a", "b") if f]`, "delete a; delete b"},
	{&Python, "from os import (\n remove as rm,\n)\nrm('a'); names.remove('b')", "delete a"},
	{&Python, `os.system("a %s %s" % ("b", x)); os.system("{} {c}".format("a", c="b")); os.system(" ".join(["a", "b"]))`, "sh a b …; sh a b; sh a b"},
	{&Python, "c = ['a']\nc.append('b')\nc += ['c']\nif x: c.append('d')\nrun(c)", "run a,b,c,…"},
	{&Python, "d: Path = Path('a')\nf(d='b')\nif x: e = 'c'\nrmtree(d); rmtree(e)", "delete-tree a; delete-tree c"},
	{&Python, `d = {"a": "b"}; rmtree(d["a"]); rmtree(os.path.dirname(["c"][0]))`, "delete-tree b; delete-tree c/.."},
	{&Python, "a, b = 'c', 'd'\nfor e, f in {a: 1, 'g': b}.items(): unlink(f)\nfor i, h in enumerate([a]): unlink(h)", "delete …; delete d; delete c"},
	{&Python, `for d in ["~/a", "b"]: rmtree(expanduser(d))`, "delete-tree /h/a; delete-tree b"},
	{&Python, `load_dotenv("e"); print(os.getenv("A")); print(len(os.environ["A"]))`, "print …e; print …"},
	{&Python, `requests.delete("u"); print(keyring.get_password("a", "b"))`, "request delete,u; credential get_password; print …"},
	{&JavaScript, `import {join as j} from "node:path"; const sh = (c) => execSync(c); sh(j("a", "b"))`, "sh a/b"},
	{&JavaScript, `const {HOME} = process.env; const d: string = HOME; fetch(d, {method: "PUT"})`, "request PUT,/h"},
	{&Ruby, `d = ["a", "b"]; FileUtils.rm_rf d`, "delete-tree a; delete-tree b"},
	{&Perl, "s/`a`/b/g; next if /`c`/; s/d/`e`/e", "sh e"},
	{&JavaScript, "execSync(`rm ${os.homedir()}/a`)", "sh rm /h/a"},
	{&JavaScript, `fs.rmSync("a", {recursive: true}); await fs.rm("b")`, "delete-tree a; delete b"},
	{&JavaScript, `spawn("git", ["push"]); /execSync("a")/.test(x)`, "run git,push"},
	{&JavaScript, `["a", "b"].forEach(name => fs.unlinkSync(name))`, "delete a; delete b"},
	{&JavaScript, `fs.readFileSync(process.argv[2])`, "read first"},
	{&JavaScript, `db.a.deleteMany({}); db.b.deleteMany({id: 1})`, "destroy deleteMany"},
	{&Ruby, "FileUtils.rm_rf \"#{ENV['HOME']}/a\"; `b`; %x(c)", "delete-tree /h/a; sh b; sh c"},
	{&Ruby, `system(*%w[git push])`, "run git,push"},
	{&Perl, `open(my $f, ">>", "$ENV{HOME}/a"); system "b", "c"`, "append /h/a; run b,c"},
	{&PHP, `unlink("a" . "b"); // system("c")`, "delete ab"},
	{&R, `unlink("~/a", recursive = TRUE)`, "delete-tree /h/a"},
	{&Lua, `os.execute("a") -- os.remove("b")`, "sh a"},
	{&Awk, `BEGIN { system("a") }`, "sh a"},

	// Functions.
	{&Python, "def main():\n  move('a', 'b')\n  move('c', 'd')\n\ndef move(s, t):\n  os.rename(s, R + t)\nR = 'r/'\nmain()", "move a,r/b; move c,r/d"},
	{&Python, "d = 'a'\ndef f(d):\n  d = 'b'\nf('c')\nrmtree(d)", "delete-tree a"},
	{&Python, "def root(): return Path.home()\nrmtree(root() / 'a')", "delete-tree /h/a"},
	{&Python, "def f(p):\n  unlink(p)\n  f(p + 'x')\nf('a')", "delete a; delete ax; delete axx; delete …xxx"},
	{&Python, `for k in ["K_A", "K_B"]: print(k, os.environ[k])`, "print  …K_A…K_B"},
	{&Python, `os.system(f"a {{b}} {os.environ['HOME']}")`, "sh a {b} /h"},
	{&JavaScript, `wipe("a"); function wipe(d) { rimraf(d) }; class A { go(...c) { spawn("git", c) } }; new A().go("push")`, "delete-tree a; run git,push"},
	{&JavaScript, `for (const [a, b] of [["c", "d"], ["e", "f"]]) fs.renameSync(a, b)`, "move c,d; move e,f"},
	{&JavaScript, `const run = util.promisify(require("child_process").exec); if (a) /'/.test(b); await run("c")`, "sh c"},
	{&PrintedJavaScript, `const a = process.env.K_A; a`, "print …K_A"},
	{&Ruby, "def wipe(d)\n  FileUtils.rm_r d\nend\n%w[a b].each do |n|\n  wipe n\nend\nsystem <<~SH\n  c\nSH\n`d`", "delete-tree a; delete-tree b; sh   c\n; sh d"},
	{&Perl, `for my $f ("a", "b") { unlink $f or die } print "k=$ENV{K_A}"`, "delete a; delete b; print k=…K_A"},
	{&PHP, `/* it's */ function f(string $p) { unlink("{$p}/x"); } foreach (['a', 'b'] as $d) f($d); echo getenv('K_A');`, "delete a/x; delete b/x; print …K_A"},
	{&Awk, `BEGIN { print "k=" ENVIRON["K_A"]; print length(ENVIRON["K_B"]); print ENVIRON["K_C"] > "f" }`, "print k=…K_A; print …"},

	// TypeScript, and JavaScript that the parser refuses.
	{&JavaScript, `import type {A} from "a"; import {type B, rmSync as wipe} from "fs"; wipe(process.env.HOME! as string)`, "delete /h"},
	{&JavaScript, "interface A { b(): void }\ntype C<T> = {d: T} | null\nconst go = async <T,>(p: string, n?: Array<T>): Promise<void> => { rimraf(p) }\ngo('a')", "delete-tree a"},
	{&JavaScript, `class A<T> implements B { private d: string = "a"; go(): void { rimraf(x ? y : z); rimraf(this.d) } }`, "delete-tree …; delete-tree a"},
	{&JavaScript, "const a = <b>c</b>\nexecSync(`d ${'e'}`)", "sh d e"},
}

func TestEffects(t *testing.T) { check(t, programs) }

func TestWhatALimitCutsOffIsReported(t *testing.T) {
	var loops strings.Builder
	for _, name := range "abcdefgh" {
		fmt.Fprintf(&loops, "for %c in %s:\n", name, `["1", "2", "3", "4", "5", "6", "7", "8"]`)
	}
	for name, test := range map[string]program{
		"size":         {language: &Python, code: strings.Repeat("a = 1\n", 1<<20)},
		"nesting":      {language: &Ruby, code: strings.Repeat("[", 5000)},
		"a chain":      {language: &JavaScript, code: "a" + strings.Repeat(".b()", 5000)},
		"parentheses":  {language: &JavaScript, code: strings.Repeat("(", 5000) + "a" + strings.Repeat(")", 5000)},
		"combinations": {language: &Python, code: loops.String() + "os.remove(a+b+c+d+e+f+g+h)"},
		"evaluation":   {language: &Python, code: `a = "exec(a); exec(a)"; exec(a)`},
	} {
		if effects := test.language.Effects(test.code, &process{steps: 100_000}); len(effects) == 0 || effects[len(effects)-1].Kind != CutOff {
			t.Errorf("%s: no CutOff ends the %d effects", name, len(effects))
		}
	}
}

func FuzzEffects(f *testing.F) {
	for _, test := range slices.Concat(programs, requests, connections) {
		f.Add(test.code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, language := range []*Language{&Python, &JavaScript, &Ruby, &Perl, &PHP, &R, &Lua, &Awk} {
			checkForm(t, language, code)
		}
	})
}

func TestByShebang(t *testing.T) {
	for line, want := range map[string]*Language{"#!/usr/bin/env python3": &Python, "#!/usr/bin/env node": &JavaScript, "#!/bin/sh": nil, "# python": nil} {
		if got := ByShebang(line); got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

func TestPerlOnlySubstitutes(t *testing.T) {
	for code, want := range map[string]bool{
		`s/a\/b/$1/g; s|[c]|"d"|`: true, `s/a/b/e`: false, `s/a/@{[ exit ]}/`: false, `s/a/$b[exit]/`: false, `s/(?{ exit })//`: false,
		`s/a/b/; exit`: false, `s/a/` + action.Hole + `/`: false,
	} {
		if got := PerlOnlySubstitutes(code); got != want {
			t.Errorf("%q: got %v, want %v", code, got, want)
		}
	}
}

var sedScripts = map[string]string{
	`1,20p;$d`:              "{true [] [] []}",
	`/a\/w b/,+2{s|c|w|gI}`: "{true [] [] []}",
	`s/a/b/w out`:           "{true [] [out] []}",
	`s/[/]/x/w out`:         "{true [] [out] []}",
	`/[[:alpha:]/]/w out`:   "{true [] [out] []}",
	`y/[/x/;w out`:          "{true [] [out] []}",
	`:a w out`:              "{true [] [out] []}",
	"1a\\\nw text\n2r in":   "{true [in] [] []}",
	`1e date`:               "{false [] [] [ date]}",
	`s/a/b/e`:               "{false [] [] []}",
	`k`:                     "{false [] [] []}",
	action.Hole + "p":       "{false [] [] []}",
}

func TestReadSed(t *testing.T) {
	for script, want := range sedScripts {
		s := ReadSed(script)
		if got := fmt.Sprintf("{%v %v %v %v}", s.Understood, s.Reads, s.Writes, s.Commands); got != want {
			t.Errorf("%q: got %s, want %s", script, got, want)
		}
	}
}

func FuzzReadSed(f *testing.F) {
	for script := range sedScripts {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		if found := ReadSed(script); found.Understood && (len(found.Commands) > 0 || !action.Known(script)) {
			t.Errorf("%+v counts as understood", found)
		}
	})
}

var awkPrograms = map[string]bool{
	`$2 > 5 { print $1 }`:           true,
	`/a|"b/ { print ($1 > 2) }`:     true,
	`{ print "a > b | system" }`:    true,
	`{ print $1 / 2 > "out" }`:      false,
	`{ printf("%s", $0) >> "out" }`: false,
	`/"/ { print | "sh" }`:          false,
	`BEGIN { getline < "in" }`:      false,
	`BEGIN { system("a") }`:         false,
	`{ print /"/; system("a") }`:    false,
	"# \"\n{ system(\"a\") }":       false,
	action.Hole:                     false,
}

func TestAwkOnlyPrints(t *testing.T) {
	for code, want := range awkPrograms {
		if got := AwkOnlyPrints(code); got != want {
			t.Errorf("%q: got %v, want %v", code, got, want)
		}
	}
}

func FuzzAwkOnlyPrints(f *testing.F) {
	for code := range awkPrograms {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if AwkOnlyPrints(`BEGIN { system("a") }` + code) {
			t.Error("what follows a command hides it")
		}
	})
}
