package deps

import (
	"slices"
	"strings"
	"testing"
)

func TestImports(t *testing.T) {
	// Line is where the name is imported, and 0 where it is not.
	for _, c := range []struct {
		file, name, text string
		line             int
	}{
		{"a.py", "requests", "import requests", 1},
		{"a.py", "requests", "import os, requests as r", 1},
		{"a.py", "requests", "x = 1\n\tfrom requests.auth import Basic", 2},
		{"a.py", "requests", "import os; import requests.auth", 1},
		{"a.py", "requests", "try: import requests", 1},
		{"a.py", "requests", "import os, \\\n  requests", 2},
		{"a.py", "requests", "r = __import__('requests')", 1},
		{"a.py", "requests", `r = importlib.import_module("requests.auth")`, 1},
		{"a.py", "urllib.request", "from urllib import (\n  parse,\n  request,\n)", 3},
		{"a.py", "python-dateutil", "import python_dateutil", 1},
		{"a.py", "requests", "s = \"it's # \\\" x\"; import requests", 1},
		{"tool", "requests", "#!/usr/bin/env python3\nimport requests", 2},
		{"a.py", "requests", "import requests_mock, my.requests\nfrom . import requests\nfrom .requests import get\nfrom app import requests", 0},
		{"a.py", "requests", "# import requests\n'''\nimport requests\n'''\nx = 'import requests'\nimport http as requests", 0},
		{"a.md", "requests", "import requests", 0},

		{"a.ts", "lodash", `import _ from "lodash"`, 1},
		{"a.js", "lodash", "import {\n  a,\n} from 'lodash/fp'", 3},
		{"a.mjs", "lodash", `import"lodash"`, 1},
		{"a.cjs", "lodash", "const _ = require(\n'lodash')", 2},
		{"a.tsx", "lodash", "<p>it's</p>\nawait import(`lodash`)", 2},
		{"a.js", "lodash", `export * from "npm:lodash@4"`, 1},
		{"a.js", "lodash", `const u = "http://x"; require("lodash")`, 1},
		{"a.js", "child_process", `import cp from "node:child_process"`, 1},
		{"a.js", "@aws-sdk", `import s3 from "@aws-sdk/client-s3"`, 1},
		{"a.js", "lodash", "import a from 'lodash-es'\nimport b from './lodash'\nimport c from '@types/lodash'\nimport d from 'lodash.get'", 0},
		{"a.js", "lodash", "// require('lodash')\n/*\nimport _ from 'lodash'\n*/\nlog(\"from 'lodash'\"); Array.from('lodash')", 0},

		{"a.go", "github.com/pkg/errors", "package a\nimport (\n\t\"fmt\"\n\te \"github.com/pkg/errors\"\n)", 4},
		{"a.go", "github.com/x/y", "package a\nimport _ `github.com/x/y/v2/z`", 2},
		{"a.go", "unsafe", "import \"unsafe\"", 1},
		{"a.go", "errors", "package a\nimport \"github.com/pkg/errors\"\nvar x = []string{\n\t\"errors\",\n}", 0},
		{"a.go", "github.com/x/y", "package a\nimport \"github.com/x/yz\"", 0},

		{"a.rs", "rand", "use rand;", 1},
		{"a.rs", "rand", "pub use ::rand::Rng;", 1},
		{"a.rs", "rand", "use {\n  std::io,\n  rand as r,\n};", 3},
		{"a.rs", "serde-json", "#[macro_use] extern crate serde_json;", 1},
		{"a.rs", "rand", "fn f<'a>(c: &'a u8) { if c == '\"' {\n rand::random::<u8>(); } }", 2},
		{"a.rs", "std::process", "use std::{io, process::Command};", 1},
		{"a.rs", "rand", "use rand_core::X; use crate::{rand, a::rand::B}; use b as rand;\n// use rand;\nlet s = \"rand::x\"; a::rand::f(); x.rand::<u8>();", 0},
	} {
		line := 0
		for _, d := range Imports(c.file, c.text) {
			if d.Is(c.name) && line == 0 {
				line = 1 + strings.Count(c.text[:d.Offset], "\n")
			}
		}
		if line != c.line {
			t.Errorf("%s in %q: line %d, want %d", c.name, c.text, line, c.line)
		}
	}
}

func TestDeclared(t *testing.T) {
	for _, c := range []struct{ file, text, has, lacks string }{
		{"requirements-dev.txt", "Requests[socks]>=2 # flask\nzope.event\n# django\n-e git+https://x/y#egg=celery\n-r base.txt\nrich ; python_version>'3'\n", "requests zope-event celery rich", "flask zope django base git"},
		{"requirements/prod.in", "requests-mock==1 \\\n  --hash=sha256:0\n", "requests_mock", "requests"},
		{"pyproject.toml", "[project]\nname='flask'\nkeywords=['django']\ndependencies=['requests>=2']\n[project.optional-dependencies]\nyaml=['pyyaml']\n[dependency-groups]\ndev=['pytest']\n" +
			"[tool.poetry.group.x.dependencies]\nrich='1'\n[tool.pdm.dev-dependencies]\nlint=['ruff']\n[build-system]\nrequires=['hatchling']\n", "requests pyyaml pytest rich ruff hatchling", "flask django yaml lint"},
		{"Pipfile", "[packages]\nrequests='*'\n[dev-packages]\npytest={version='*'}\n[requires]\npython_version='3'\n", "requests pytest", "version"},
		{"setup.py", "setup(description='requests for all', install_requires=[\"flask>=2\"]) # 'rich'\n", "flask", "requests rich"},
		{"setup.cfg", "[metadata]\nname = rich\n[options]\ninstall_requires =\n    requests>=2\n", "requests", "rich"},
		{"environment.yml", "name: rich\ndependencies:\n  - conda-forge::numpy=2\n  - pip:\n    - requests\n", "numpy requests", "rich"},
		{"web/package.json", `{"name":"react","scripts":{"vite":"vite"},"dependencies":{"lodash-es":"1","pad":"npm:left-pad@1"},"devDependencies":{"@a/b":"1"}}`, "lodash-es left-pad @a/b", "react vite lodash b"},
		{"package.json", `{"dependencies":{"lodash":"1",}}`, "lodash", "react"},
		{"go.mod", "module a.com/m\nrequire (\n\ta.com/x/v2 v2.0.0 // a.com/c\n)\nreplace a.com/y => a.com/z v1.0.0\n", "a.com/x a.com/z", "a.com/m a.com/c x"},
		{"Cargo.toml", "[package]\nname='rand'\n[dependencies]\nserde_json='1'\nssl={package='openssl'}\n[target.'cfg(unix)'.dev-dependencies.libc]\nversion='1'\n[features]\ntokio=[]\n", "serde-json openssl libc", "rand serde tokio version"},
		{"notes.txt", "requests\n", "", "requests"},
	} {
		declared := Declared(c.file, c.text)
		for name := range strings.FieldsSeq(c.has + " " + c.lacks) {
			got := slices.ContainsFunc(declared, func(d Dependency) bool { return d.Is(name) })
			if got != slices.Contains(strings.Fields(c.has), name) {
				t.Errorf("%s declares %s: %v", c.file, name, got)
			}
		}
	}
}

func FuzzImports(f *testing.F) {
	f.Add("from a import (b, 'c\nuse {a::{b as c}}; require(`x`) /* r#\" import \"d\"")
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.py", "a.js", "a.go", "a.rs"} {
			for _, d := range Imports(file, text) {
				if d.Offset < 0 || d.Offset >= len(text) {
					t.Errorf("%s: %+v lies outside the text", file, d)
				}
			}
		}
	})
}
