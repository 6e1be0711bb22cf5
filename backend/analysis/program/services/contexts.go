package services

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// How the programs of clouds, clusters and containers find their destinations, and how they switch to another.

func cluster(c *program.Call) action.Destination {
	given := destination.Kube{Context: reach.Option(c, "context", "kube-context"), Config: reach.Option(c, "kubeconfig"),
		Server: reach.Option(c, "server", "kube-apiserver")}
	if given.Config == "" {
		given.Context = cmp.Or(given.Context, reach.Finder(c).Variable("HELM_KUBECONTEXT"), reach.Switched(c, "kubectl"))
	}
	to := reach.Finder(c).Cluster(given)
	// These replace a part of the context.
	if other := reach.Option(c, "cluster"); other != "" {
		to.Part, to.Local = other, false
	}
	return to
}

func usesContext(c *program.Call) { reach.Switch(c, "kubectl", reach.Expand(c, c.LastOperand())) }

// usesNewContext follows a cloud's command that adds a context and makes it the current one.
func usesNewContext(c *program.Call) { reach.Switch(c, "kubectl", action.Hole) }

// startsLocalCluster follows kind, k3d and minikube, which make their new cluster the current context.
func startsLocalCluster(c *program.Call) {
	if name := action.ProgramName(c.Argv[0].Text()); name == "minikube" {
		reach.Switch(c, "kubectl", name)
	} else {
		reach.Switch(c, "kubectl", name+"-"+cmp.Or(reach.Option(c, "name"), name))
	}
}

func engine(c *program.Call) action.Destination {
	context := reach.Expand(c, c.Value("context"))
	if context == "" && !c.Has("host") {
		context = reach.Switched(c, "docker")
	}
	return reach.Finder(c).Engine(reach.Expand(c, c.Value("host")), context)
}

func usesEngine(c *program.Call) { reach.Switch(c, "docker", reach.Expand(c, c.LastOperand())) }

// registry is that of the image that a command pushes.
func registry(c *program.Call) action.Destination {
	image := cmp.Or(reach.Option(c, "tag", "t"), reach.Expand(c, c.LastOperand()))
	if c.Operand(0).Is("push") && len(c.Operands) > 2 && !c.LastOperand().Contains("/") {
		image = reach.Expand(c, c.Operand(1)) // the files to push follow it
	}
	if strings.HasPrefix(image, "dir:") || strings.HasPrefix(image, "oci:") && !strings.HasPrefix(image, "oci://") ||
		strings.Contains(image, "-archive:") || strings.HasPrefix(image, "docker-daemon:") {
		return destination.ThisMachine()
	}
	if len(c.Operands) < 2 && !c.Has("tag", "t") || c.Operand(0).Is("push") && len(c.Chain) > 1 && c.Entry().Name() == "compose" {
		image = action.Hole
	}
	return reach.Finder(c).Registry(image)
}

func aws(c *program.Call) action.Destination {
	if c.Argv[0].HasSuffix("local") {
		return reach.Account(c)
	}
	return reach.Finder(c).AWS(reach.Option(c, "profile"), reach.Option(c, "endpoint-url"))
}

func googleCloud(c *program.Call) action.Destination {
	return reach.Finder(c).GoogleCloud(cmp.Or(reach.Option(c, "project", "project_id"), reach.Switched(c, "gcloud")), reach.Option(c, "configuration"))
}

func usesProject(c *program.Call) { reach.Switch(c, "gcloud", reach.Expand(c, c.LastOperand())) }

func azure(c *program.Call) action.Destination {
	return reach.Finder(c).Azure(cmp.Or(reach.Option(c, "subscription"), reach.Switched(c, "az")))
}

func usesSubscription(c *program.Call) {
	reach.Switch(c, "az", cmp.Or(reach.Option(c, "subscription", "s", "name"), action.Hole))
}

func terraform(c *program.Call) action.Destination {
	to := reach.Finder(c).Terraform(reach.Switched(c, "terraform"))
	// One folder often serves several environments, each with a file of variables.
	if file := reach.Option(c, "var-file"); file != "" {
		to = destination.Account(to.Name, to.Part, strings.TrimSuffix(file[strings.LastIndexByte(file, '/')+1:], ".tfvars"))
	}
	to.Local = c.Argv[0].HasSuffix("local")
	return to
}

func usesWorkspace(c *program.Call) { reach.Switch(c, "terraform", reach.Expand(c, c.LastOperand())) }

func inventory(c *program.Call) action.Destination {
	hosts := reach.Option(c, "inventory")
	to := destination.Account("ansible", hosts, reach.Option(c, "limit"))
	to.Local = reach.Option(c, "connection") == "local" || word.Fits(hosts, "localhost,|127.0.0.1,") || c.Operand(0).Is("localhost")
	return to
}

// localUnlessLinked is the Locator of a database command that has a local copy of its service to work on.
func localUnlessLinked(c *program.Call) action.Destination {
	if to, found := connection(c); found {
		return to
	}
	if c.Has("linked", "remote", "project-ref") {
		return reach.Account(c)
	}
	return reach.Finder(c).Database("", "")
}

func connectionOrAccount(c *program.Call) action.Destination {
	if to, found := connection(c); found {
		return to
	}
	return reach.Account(c)
}
