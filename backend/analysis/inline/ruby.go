package inline

import "sayso/backend/analysis/inline/syntax"

// Ruby is the language of that name.
var Ruby = Language{Name: "Ruby", parse: parseRuby, calls: rubyCalls, libraries: rubyLibraries, environments: "ENV", arguments: "ARGV"}

func parseRuby(code string) *syntax.Node { return syntax.Ruby.Parse(code) }

var rubyCalls = []knownCall{
	{names: "ENV.fetch", do: givesVariable},
	{names: "Dotenv.load", do: loadsEnvFile},
	{names: "Dir.home", do: givesHome},
	{names: "Dir.pwd", do: givesWorkingDir},
	{names: "mktmpdir", do: makesTempDir},
	{names: "expand_path", do: expandsHome},
	{names: "dirname", do: givesParent},
	{names: "Pathname Pathname.new File.join", do: joinsPath},
	{names: "glob", do: globs},
	{names: "to_s to_json to_h inspect strip chomp realpath JSON.generate JSON.dump ^URI URI.parse encode_www_form", do: keepsText},
	{names: "host hostname path request_uri", when: isURL, do: givesURLPart},
	{names: "encode64 strict_encode64", do: encodes},
	{names: "decode64", do: decodes},
	{names: "^format ^sprintf", do: formatsPercents},
	{names: "join", do: joinsList},
	{names: "split", do: splitsWords},

	{names: "open File.new", when: hasArguments, do: opensFile},
	{names: "read readlines binread foreach load_file", do: readsFile},
	{names: "File.write IO.write File.binwrite", do: overwritesFile},
	{names: "File.delete unlink rm rm_f", when: isOffline, do: deletesFile},
	{names: "rmtree rm_rf rm_r remove_dir remove_entry remove_entry_secure", do: deletesTree},
	{names: "FileUtils.cp cp_r", do: copiesFile},
	{names: "FileUtils.mv File.rename", do: movesFile},
	{names: "symlink ln_s ln_sf", do: makesLink},
	{names: "chdir", do: changesDir},

	{names: "system spawn popen popen3 capture2 capture2e capture3 ^exec ^sh", do: startsWords},
	{names: "^eval", do: evaluatesCode},
	{names: "puts print ^p ^pp ^warn stdout.write", do: prints},
	{names: "get_secret_value", do: readsVault},
	{names: "deliver_now deliver_later deliver_all", do: sendsMail},
}

var rubyLibraries = []library{
	{kind: httpClient, modules: "Net.HTTP HTTP HTTParty Faraday RestClient Excon"},
	{kind: mailClient, modules: "Net.SMTP Mail"},

	{kind: databaseClient, service: "postgres", modules: "PG"},
	{kind: databaseClient, service: "mysql", modules: "Mysql2"},
	{kind: databaseClient, service: "sqlite", modules: "SQLite3"},
	{kind: databaseClient, service: "mongodb", modules: "Mongo"},
	{kind: databaseClient, service: "redis", modules: "Redis"},
	{kind: databaseClient, modules: "Sequel"},

	{kind: serviceClient, service: "aws", modules: "Aws"},
	{kind: serviceClient, service: "gcp", modules: "Google.Cloud"},
	{kind: serviceClient, service: "stripe", modules: "Stripe"},
	{kind: serviceClient, service: "twilio", modules: "Twilio"},
	{kind: serviceClient, service: "slack", modules: "Slack"},
}
