package web

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// Secret is a credential on its way somewhere.
type Secret struct {
	// Name says what it is or where it comes from, as in "$GITHUB_TOKEN" or "the output of gh".
	Name string
	// Many is set for a whole environment or a whole file of secrets, which no service needs.
	Many bool
}

// service is one whose credentials are known by their names or their form.
type service struct {
	// names are words in the names of its variables and programs, and prefixes start its tokens.
	names, prefixes words.Set
	domains         words.Set
	// selfHosted is set where people also run it themselves, on a host that is named after it.
	selfHosted bool
}

var services = [...]service{
	{
		names: "github gh", prefixes: "ghp_ gho_ ghs_ ghu_ github_pat_",
		domains: "github.com api.githubcopilot.com githubusercontent.com ghcr.io ghe.com github.ai",
	},
	{names: "gitlab glab", prefixes: "glpat-", domains: "gitlab.com", selfHosted: true},
	// Package managers send these themselves, so a request that carries one asks wherever it goes.
	{names: "npm", prefixes: "npm_"},
	{names: "pypi twine", prefixes: "pypi-"},
	{names: "dockerhub docker", prefixes: "dckr_pat_", domains: "docker.io docker.com"},
	{
		names: "azure az", domains: "azure.com microsoft.com microsoftonline.com windows.net azure.net azurecr.io visualstudio.com azuredatabricks.net",
	},
	{names: "aws", domains: "amazonaws.com amazon.com aws"},
	{
		names: "gcloud gcp google gemini", prefixes: "ya29. AIza",
		domains: "googleapis.com google.com run.app cloudfunctions.net gcr.io pkg.dev firebaseio.com",
	},
	{names: "anthropic claude", prefixes: "sk-ant-", domains: "anthropic.com claude.ai claude.com"},
	{names: "openai", prefixes: "sk-proj-", domains: "openai.com openai.azure.com"},
	{names: "hf huggingface", prefixes: "hf_", domains: "huggingface.co hf.co huggingface.cloud hf.space"},
	{names: "stripe", prefixes: "sk_live_ rk_live_", domains: "stripe.com"},
	{names: "slack", prefixes: "xoxb- xoxp-", domains: "slack.com"},
	{names: "cloudflare cf wrangler", domains: "cloudflare.com cloudflarestorage.com"},
	{names: "digitalocean doctl", prefixes: "dop_v1_", domains: "digitalocean.com"},
	{names: "hcloud hetzner", domains: "hetzner.cloud hetzner.com"},
	{names: "vercel", domains: "vercel.com vercel.app vercel-storage.com vercel.sh"},
	{names: "netlify", domains: "netlify.com"},
	{names: "heroku", domains: "heroku.com"},
	{names: "fly flyctl", domains: "fly.io machines.dev"},
	{names: "supabase", prefixes: "sbp_", domains: "supabase.com supabase.co", selfHosted: true},
	{names: "sentry", domains: "sentry.io", selfHosted: true},
	{names: "datadog dd", domains: "datadoghq.com datadoghq.eu ddog-gov.com"},
	{names: "twilio", domains: "twilio.com"},
	{names: "sendgrid", domains: "sendgrid.com"},
	{names: "mailgun", domains: "mailgun.net"},
	{names: "linear", prefixes: "lin_api_", domains: "linear.app"},
	{names: "notion", domains: "notion.com"},
	{names: "discord", domains: "discord.com discordapp.com"},
	{names: "telegram", domains: "telegram.org"},
	{names: "shopify", prefixes: "shpat_", domains: "shopify.com myshopify.com"},
	{names: "pagerduty", domains: "pagerduty.com"},
}

func serviceOf(secret Secret) *service {
	named := verb.Words(secret.Name)
	for i := range services {
		if services[i].names.HasAny(named) {
			return &services[i]
		}
	}
	return nil
}

// leak returns the contact of a secret that would reach someone who should not have it, or nil.
// A header may take one to any host but one that is known not to be its own. In the URL or the
// body it may only go to its own service, and not into something that others there will read.
func (r *request) leak(effect action.Effect) *action.Contact {
	if r.to.Local {
		return nil
	}
	inHeaders := slices.Concat(r.Credentials, Spelled(strings.Join(r.Headers, " ")+" "+r.User))
	inPayload := slices.Concat(r.Payload, Spelled(r.Path+"?"+r.Query+" "+r.Body))
	for i, secret := range slices.Concat(inHeaders, inPayload) {
		isWelcome := belongs(r.finder, secret, r.to.Name)
		if i < len(inHeaders) {
			isWelcome = isWelcome || serviceOf(secret) == nil
		} else if effect == action.Routine {
			isWelcome = false
		}
		if secret.Many || !isWelcome {
			return &action.Contact{To: r.to, Effect: action.Leaks, Does: "sends " + secret.Name}
		}
	}
	return nil
}

// belongs reports whether a secret is one for the service at a host.
func belongs(f destination.Finder, secret Secret, host string) bool {
	labels := strings.Split(host, ".")
	known := serviceOf(secret)
	if known == nil {
		// As $WEATHER_API_KEY does at api.weather.com.
		owner := labels[max(0, len(labels)-2)]
		return slices.ContainsFunc(verb.Words(secret.Name), func(word string) bool {
			return len(word) > 3 && !words.Set("token secret password auth access private client service admin master").Has(word) &&
				strings.HasPrefix(owner, word)
		})
	}
	isForge := known.names.Has("github") || known.names.Has("gitlab")
	return destination.InDomain(host, known.domains) ||
		known.selfHosted && known.names.Has(labels[0]) && !known.domains.Has(strings.Join(labels[:min(2, len(labels))], ".")) ||
		isForge && (f.HostsProject(host) || host == f.Workspace.Getenv("GH_HOST"))
}

// Spelled returns the known services' tokens that text spells out.
func Spelled(text string) []Secret {
	const shortest = 30
	var found []Secret
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'=&?/:,{}[]()\`, r) }) {
		if len(word) < shortest || !strings.ContainsAny(word, "0123456789") {
			continue
		}
		for i := range services {
			for prefix := range strings.FieldsSeq(string(services[i].prefixes)) {
				if name, _, _ := strings.Cut(string(services[i].names), " "); strings.HasPrefix(word, prefix) {
					found = append(found, Secret{Name: "a token for " + name})
				}
			}
		}
	}
	return found
}
