package destination

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Kube is what a command says about its cluster. Each part may be empty.
type Kube struct{ Context, Config, Server string }

// localContexts are the names that the makers of desktop clusters and container engines give to their contexts.
const localContexts words.Set = "minikube docker-desktop docker-for-desktop desktop-linux rancher-desktop orbstack colima microk8s " +
	"crc-admin crc-developer podman-machine-default rootless"

// Cluster returns the Kubernetes cluster that a command reaches.
func (f Finder) Cluster(given Kube) action.Destination {
	to := action.Destination{Kind: action.Cluster, Name: "kubernetes"}
	if given.Server != "" {
		server := f.Host(given.Server)
		to.Part, to.Local = server.Name, server.Local
		return to
	}
	files := cmp.Or(given.Config, f.Variable("KUBECONFIG"), "~/.kube/config")
	var texts []string
	for _, file := range filepath.SplitList(files) {
		text := f.read(file)
		texts = append(texts, text)
		// Where several files name a context, the first counts.
		given.Context = cmp.Or(given.Context, assignment(text, "current-context"))
	}
	config := strings.Join(texts, "\n")
	to.Part = cmp.Or(given.Context, action.Hole)
	if server := listed(config, listed(config, to.Part, "cluster"), "server"); server != "" {
		to.Local = IsLocal(Parse(server).Host)
	} else {
		to.Local = strings.HasPrefix(to.Part, "kind-") || strings.HasPrefix(to.Part, "k3d-")
	}
	to.Local = to.Local || localContexts.Has(to.Part)
	return to
}

// listed returns a field of the named item in a kubeconfig, as kubectl writes one. A YAML
// library would slow every call's start, and a file in another form only leaves the cluster unknown.
func listed(config, name, field string) string {
	for item := range strings.SplitSeq(config, "\n- ") {
		if value := assignment(item, field); value != "" && name != "" && assignment(item, "name") == name {
			return value
		}
	}
	return ""
}

// Engine returns the machine whose containers a Docker command works on, from its --host and --context.
func (f Finder) Engine(host, context string) action.Destination {
	if context == "" {
		host = cmp.Or(host, f.Variable("DOCKER_HOST", "CONTAINER_HOST"))
	}
	if host != "" {
		return f.Host(host)
	}
	if context = cmp.Or(context, f.Variable("DOCKER_CONTEXT")); context == "" {
		context = gjson.Get(f.read("~/.docker/config.json"), "currentContext").Str
	}
	if context == "" || context == "default" || localContexts.Has(context) || strings.HasPrefix(context, "colima-") ||
		strings.HasPrefix(context, "lima-") {
		return ThisMachine()
	}
	return action.Destination{Kind: action.Account, Name: "docker", Part: context}
}

// Registry returns the registry that holds an image.
func (f Finder) Registry(image string) action.Destination {
	image = strings.TrimPrefix(strings.TrimPrefix(image, "docker://"), "oci://")
	host, _, hasFolder := strings.Cut(image, "/")
	if !action.Known(host) || hasFolder && (strings.ContainsAny(host, ".:") || host == "localhost") {
		return f.Host(host)
	}
	return action.Destination{Name: "docker.io"}
}

// Account returns an account at a service. Parts pick it, as a profile, a project or a stage does.
func Account(service string, parts ...string) action.Destination {
	to := action.Destination{Kind: action.Account, Name: service}
	for _, part := range parts {
		if part != "" {
			to.Part = strings.TrimPrefix(to.Part+"/"+part, "/")
		}
	}
	return to
}

// AWS returns the account of a profile, or the emulator at an endpoint.
func (f Finder) AWS(profile, endpoint string) action.Destination {
	profile = cmp.Or(profile, f.Variable("AWS_PROFILE", "AWS_DEFAULT_PROFILE"), "default")
	config := f.read(cmp.Or(f.Variable("AWS_CONFIG_FILE"), "~/.aws/config"))
	configured := assignment(cmp.Or(section(config, "profile "+profile), section(config, profile)), "endpoint_url")
	if endpoint = cmp.Or(endpoint, f.Variable("AWS_ENDPOINT_URL"), configured); endpoint != "" {
		return f.Host(endpoint)
	}
	return Account("aws", profile)
}

// GoogleCloud returns a project, or that of the active configuration.
func (f Finder) GoogleCloud(project, configuration string) action.Destination {
	if project = cmp.Or(project, f.Variable("CLOUDSDK_CORE_PROJECT")); project == "" {
		const folder = "~/.config/gcloud/"
		active := cmp.Or(configuration, f.Variable("CLOUDSDK_ACTIVE_CONFIG_NAME"), strings.TrimSpace(f.read(folder+"active_config")), "default")
		project = cmp.Or(assignment(section(f.read(folder+"configurations/config_"+active), "core"), "project"), configuration)
	}
	return Account("gcloud", project)
}

// Azure returns a subscription, or the default one.
func (f Finder) Azure(subscription string) action.Destination {
	if subscription == "" {
		subscription = gjson.Get(f.read("~/.azure/azureProfile.json"), "subscriptions.#(isDefault==true).name").Str
	}
	return Account("azure", subscription)
}

// Terraform returns the folder and the workspace whose state a command changes.
func (f Finder) Terraform(workspace string) action.Destination {
	folder, inWorktree := action.Below(f.Workspace.WorktreeOf(f.Dir), f.Dir)
	if !inWorktree {
		folder = strings.TrimPrefix(f.Dir, "/")
	}
	return Account("terraform", folder, cmp.Or(f.Variable("TF_WORKSPACE"), workspace, strings.TrimSpace(f.read(".terraform/environment"))))
}
