package inline

import (
	"strings"

	"sayso/backend/analysis/inline/syntax"
)

// PHP is the language of that name.
var PHP = Language{
	Name: "PHP", parse: parsePHP, calls: phpCalls, libraries: phpLibraries,
	environments: "$_ENV $_SERVER", arguments: "$argv", firstArgument: 1,
}

func parsePHP(code string) *syntax.Node { return syntax.PHP.Parse(code) }

var phpCalls = []knownCall{
	{names: "getenv ^env", do: givesVariable},
	{names: "getcwd", do: givesWorkingDir},
	{names: "dirname", do: givesParent},
	{names: "glob", do: globs},
	{names: "realpath trim json_encode http_build_query urlencode rawurlencode escapeshellarg", do: keepsText},
	{names: "stream_context_create", do: keepsValue},
	{names: "base64_encode", do: encodes},
	{names: "base64_decode", do: decodes},
	{names: "sprintf", do: formatsPercents},
	{names: "implode", do: joinsList},

	{names: "file_get_contents fopen", when: opensURL, do: requestsWithContext},
	{names: "fopen", do: opensFile},
	{names: "file_get_contents readfile ^file CURLFile curl_file_create", do: readsFile},
	{names: "file_put_contents", do: overwritesFile},
	{names: "unlink", do: deletesFile},
	{names: "deleteDirectory", do: deletesTree},
	{names: "^copy", do: copiesFile},
	{names: "^rename", do: movesFile},
	{names: "symlink", do: makesLink},
	{names: "chdir", do: changesDir},

	{names: "system popen shell_exec passthru proc_open ^exec", do: startsCommand},
	{names: "^eval", do: evaluatesCode},
	{names: "^echo printf var_dump print_r var_export ^dump ^dd", do: prints},
	{names: "curl_init", do: makesRequest},
	{names: "curl_setopt", do: setsCurlOption},
	{names: "curl_setopt_array", do: setsCurlOptions},
	{names: "^mail", do: sendsMail},
	{names: "truncate", when: hasNoWhere, do: destroys},
}

var phpLibraries = []library{
	{kind: httpClient, modules: "GuzzleHttp Http Illuminate.Support.Facades.Http"},
	{kind: mailClient, modules: "PHPMailer Mail Illuminate.Support.Facades.Mail"},
	{kind: databaseClient, modules: "PDO"},
	{kind: databaseClient, service: "postgres", modules: "pg_connect"},
	{kind: databaseClient, service: "mysql", modules: "mysqli mysqli_connect"},
	{kind: databaseClient, service: "sqlite", modules: "SQLite3"},
	{kind: serviceClient, service: "aws", modules: "Aws"},
	{kind: serviceClient, service: "stripe", modules: "Stripe"},
	{kind: serviceClient, service: "twilio", modules: "Twilio"},
}

func opensURL(c *call) bool {
	return strings.HasPrefix(c.first().text, "http") && strings.Contains(c.first().text, "://")
}

// requestsWithContext reads the options of stream_context_create(['http' => […]]).
func requestsWithContext(c *call) { c.send("", arguments{c.first()}).setAll(c.args.option("http")) }
