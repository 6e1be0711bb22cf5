package sql

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"sayso/backend/action"
)

// summary lists what statements do, with "!" for wholesale, "?" for unknown and "~" for rolled back.
func summary(statements []Statement) string {
	var lines []string
	for _, s := range statements {
		line := s.Does + s.Shell + s.Include
		for mark, applies := range map[string]bool{"!": s.Wholesale && !s.RolledBack, "?": s.Effect == Unknown, "~": s.RolledBack} {
			if applies {
				line = mark + line
			}
		}
		lines = append(lines, action.Show(line))
	}
	return strings.Join(lines, "; ")
}

var examples = []struct {
	dialect    Dialect
	text, want string
}{
	{Postgres, `select 1; drop table if exists a."b"`, "reads; !drops table a.b"},
	{Postgres, `SELECT 'DROP TABLE a' -- ; TRUNCATE b`, "reads"},
	{Postgres, "\ufeff/* x */ TRUNCATE a", "!empties a"},
	{MySQL, `select truncate(1.5, 0), a.update from a for update`, "reads"},
	{Postgres, `delete from a where id = 1; update b set c = (select 1 where true)`, "deletes rows from a; !changes every row of b"},
	{Postgres, `alter table a drop column b, drop c, drop constraint d`, "!drops column b of a; !drops column c of a; alters table a"},
	{Postgres, `explain delete from a; explain analyze delete from b`, "reads; !deletes every row from b"},
	{Postgres, `do $x$ begin execute 'drop table a'; end $x$`, "?runs DO; ?runs BEGIN; !drops table a; reads"},
	{Postgres, `select format('drop table %I', name) from t \gexec`, `reads; !drops table; ?runs \gexec`},
	{Postgres, `create table a (b int on delete cascade); drop index c`, "creates table a; drops index c"},
	{Postgres, `create function f() returns void as $$ begin; delete from a; end $$`, "creates function f"},
	{Postgres, `with x as (delete from a) select 1 from x where b = 2`, "!deletes every row from a"},
	{Postgres, `insert into a values (1) on conflict (id) do update set n = 2`, "adds rows to a"},
	{Postgres, `merge into a using b on a.id = b.id when matched then delete`, "deletes rows"},
	{Postgres, `alter default privileges grant update, delete on tables to a; please delete b`, "alters default privileges; ?runs PLEASE"},
	{Postgres, `begin; delete from a; rollback; begin; delete from b; commit`, "reads; ~deletes every row from a; !deletes every row from b"},
	{SQLServer, "delete from a\nselect * from b where c = 1\ndelete from [d]\ngo\ncreate table e (f int)\nGO\ndrop table g",
		"!deletes every row from a; !deletes every row from d; creates table e; !drops table g"},

	{MySQL, `insert into a values (1,'b\');',NULL,-2),(3,"c'"); drop table d`, "adds rows to a; !drops table d"},

	// What is not understood is no read.
	{Postgres, `select count(*), lower(a) from b where c in (1); copy d (e) to stdout`, "reads"},
	{Postgres, `select pg_terminate_backend(1); call f(); select 1 into a`, "?runs the function pg_terminate_backend; ?runs CALL; stores a query's result in a"},
	{Postgres, action.Hole + "; frobnicate a", "?runs SQL that is not understood; ?runs FROBNICATE"},
	{MySQL, `set names utf8; set global a = 1; revoke all on a from b`, "reads; changes a setting; revokes rights"},

	// Each dialect ends its strings and comments in its own way.
	{MySQL, `select 'it\'s', "a\""; drop table a`, "reads; !drops table a"},
	{MySQL, "select 1--1; drop table a # it's\n; /*!50000 drop table b */", "reads; !drops table a; !drops table b"},
	{MySQL, "delimiter //\ncreate procedure p() begin select 1; delete from a; end//\ndelimiter ;\ndrop table b", "creates procedure p; !drops table b"},
	{Postgres, `select 'a\'; drop table a; select E'\''; drop table b`, "reads; !drops table a; !drops table b"},
	{Postgres, `/* /* */ ' */ select $$'$$; drop table a`, "reads; !drops table a"},
	{Postgres, "copy a from stdin;\nit's\ndrop table b\n\\.\ndrop table c;", "adds rows to a; !drops table c"},
	{SQLite, `select [it's]; drop table a`, "reads; !drops table a"},
	{Oracle, `select q'[it's]' from dual; drop table a`, "reads; !drops table a"},
	{AnyDialect, `select 'it\'s'; drop table a`, "reads; !drops table a"},
	{AnyDialect, `select 'a\'; drop table a`, "reads; !drops table a"},

	// The client's own commands.
	{Postgres, "\\dt\n\\! a\n\\i b.sql\n\\x \\\\ drop table c", "reads; ?starts a commanda; ?runs a fileb.sql; !drops table c"},
	{SQLite, ".tables\n.shell a\n.read 'b.sql'\n.restore c", "reads; ?starts a commanda; ?runs a fileb.sql; ?runs .restore"},
	{MySQL, "source a.sql;\nselect 1\\G drop table b", "?runs a filea.sql; reads; !drops table b"},
}

func TestStatements(t *testing.T) {
	for _, example := range examples {
		if got := summary(Statements(example.text, example.dialect)); got != example.want {
			t.Errorf("%s\n got %s\nwant %s", example.text, got, example.want)
		}
	}
}

func TestAConditionThatAlwaysHoldsPicksNoRows(t *testing.T) {
	for wholesale, conditions := range map[bool][]string{
		true: {
			"1", "true", "(1=1)", "((2 > 1)) and 'a' = 'a'", "a = 1 or (true)", "not false", "not (1 = 0)", "1 <> 2", "a = a", "id > 0", "u.id >= -1",
			"id is not null", "a like '%'", "a is null or a is not null", "(select 1)", "1 = 1 returning *", "'a' <> 'b'",
		},
		false: {
			"a", "false", "1 = 1 and a = 2", "(a = 1) or (b = 2)", "not true", "id > 5", "a is not null", "a like 'b%'", "a between 0 and 1",
			"? = ?", action.Hole + " = " + action.Hole, "true limit 1", "a in (select b from c where true)", "total > 0",
		},
	} {
		for _, condition := range conditions {
			if got := Harm(Statements("delete from t where "+condition, Postgres)) != ""; got != wholesale {
				t.Errorf("where %s: wholesale is %v", condition, got)
			}
		}
	}
}

func TestAStreamReadsLikeText(t *testing.T) {
	for _, example := range examples {
		want := Statements(example.text, example.dialect)
		// The window's edge falls on each part of the text in turn.
		for edge := 0; edge < len(example.text); edge += 7 {
			padded := "/*" + strings.Repeat(" ", windowSize-edge-len("/**/\n")) + "*/\n" + example.text
			if got, err := ReadStatements(strings.NewReader(padded), example.dialect); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s, cut at %d: got %s, %v", example.text, edge, summary(got), err)
			}
		}
	}
}

func TestAFailedReadKeepsWhatWasFound(t *testing.T) {
	broken := errors.New("broken")
	source := struct {
		io.Reader
		io.Seeker
	}{io.MultiReader(strings.NewReader("drop table a;"), iotest.ErrReader(broken)), strings.NewReader("")}
	if got, err := ReadStatements(source, Postgres); !errors.Is(err, broken) || Harm(got) == "" {
		t.Errorf("got %s, %v", summary(got), err)
	}
}

func FuzzStatements(f *testing.F) {
	for _, example := range examples {
		f.Add(example.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []Dialect{AnyDialect, SQLServer, Oracle, Warehouse} {
			Statements(text, dialect)
			if Harm(Statements("drop table a;"+text, dialect)) == "" {
				t.Error("what follows a statement hides it")
			}
		}
	})
}

func BenchmarkDump(b *testing.B) {
	dump := strings.Repeat("INSERT INTO users VALUES (1042, 'Some Name', 'some.name@example.com', NULL, '2020-01-01 10:00:00');\n", 40_000)
	b.SetBytes(int64(len(dump)))
	for b.Loop() {
		if _, err := ReadStatements(strings.NewReader(dump), Postgres); err != nil {
			b.Fatal(err)
		}
	}
}
