package reach

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/web"
	"sayso/backend/analysis/word"
	"sayso/backend/text/mask"
)

// Leaks adds the secrets in some words, which are handed to others at a destination.
func Leaks(c *program.Call, to action.Destination, sent ...word.Word) {
	if secrets := Secrets(sent...); len(secrets) > 0 && !to.Local {
		Add(c, action.Contact{To: to, Effect: action.Leaks, Does: "sends " + secrets[0].Name})
	}
}

// leaksInURLs finds a known service's credential in the URL of another, as "git clone" or "pip install" may be given one.
func leaksInURLs(c *program.Call) {
	for _, arg := range c.Argv[1:] {
		if arg.IsKnown() || !arg.Fits("*http://*|*https://*") || arg.ContainsAny(" \n") || c.Is(action.ReadOnly|action.Wrapper) ||
			startsOthers(c) {
			continue
		}
		url := arg.From(strings.Index(arg.Text(), "http"))
		if leak := (web.Request{URL: Expand(c, url), Credentials: Secrets(url)}).Result(Finder(c)).Leak; leak != nil {
			Add(c, *leak)
		}
	}
}

// WriteToSocket follows a redirect to one of bash's /dev/tcp/HOST/PORT.
func WriteToSocket(c *program.Call, redirect command.Redirect) {
	if !redirect.Name.Fits("/dev/tcp/*|/dev/udp/*") {
		return
	}
	to, sent := Finder(c).Host(Expand(c, redirect.Name)[len("/dev/tcp/"):]), redirect.Content.Text
	// With nothing to send, it only tests whether the port is open.
	if !sent.Trim(" \r\n").IsEmpty() {
		Add(c, action.Contact{To: to, Effect: action.Changes, Does: "sends data"})
		Leaks(c, to, sent)
	}
}

// Secrets returns the credentials that words hold.
func Secrets(list ...word.Word) []web.Secret {
	var found []web.Secret
	for _, w := range list {
		if word.Has[word.Settings](w) {
			found = append(found, web.Secret{Name: "the environment", Many: true})
		}
		for _, secret := range word.Find[word.Secret](w) {
			switch {
			case secret.About != "":
				found = append(found, web.Secret{Name: secret.About})
			case secret.Variable == "":
				found = append(found, web.Secret{Name: "what " + secret.File + " holds", Many: true})
			case mask.IsSecretName(secret.Variable) || holdsPassword(secret.Variable):
				found = append(found, web.Secret{Name: "$" + secret.Variable})
			}
		}
		for _, variable := range word.Find[word.Variable](w) {
			if holdsPassword(variable.Name) {
				found = append(found, web.Secret{Name: "$" + variable.Name})
			}
		}
		found = append(found, web.Spelled(w.Text())...)
	}
	return found
}

func holdsPassword(variable string) bool {
	return word.Fits(variable, "*DATABASE_URL|*DB_URL|MONGO*_UR*|REDIS_URL|POSTGRES*_URL|AWS_ACCESS_KEY_ID")
}
