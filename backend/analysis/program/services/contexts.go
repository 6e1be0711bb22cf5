package services

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// How the programs of clouds, clusters and containers find their destinations, and how they switch to another.

func cluster(c *program.Call) action.Destination {
	given := destination.Kube{Context: c.Option("context", "kube-context"), Config: c.Option("kubeconfig"), Server: c.Option("server", "kube-apiserver")}
	if given.Config == "" {
		given.Context = cmp.Or(given.Context, c.Finder().Variable("HELM_KUBECONTEXT"), c.Switched("kubectl"))
	}
	to := c.Finder().Cluster(given)
	// These replace a part of the context.
	if other := c.Option("cluster"); other != "" {
		to.Part, to.Local = other, false
	}
	return to
}

func usesContext(c *program.Call) { c.Switch("kubectl", c.Expand(c.LastOperand())) }

// usesNewContext follows a cloud's command that adds a context and makes it the current one.
func usesNewContext(c *program.Call) { c.Switch("kubectl", action.Hole) }

// startsLocalCluster follows kind, k3d and minikube, which make their new cluster the current context.
func startsLocalCluster(c *program.Call) {
	if name := action.ProgramName(c.Argv[0].Text()); name == "minikube" {
		c.Switch("kubectl", name)
	} else {
		c.Switch("kubectl", name+"-"+cmp.Or(c.Option("name"), name))
	}
}

func engine(c *program.Call) action.Destination {
	context := c.Expand(c.Value("context"))
	if context == "" && !c.Has("host") {
		context = c.Switched("docker")
	}
	return c.Finder().Engine(c.Expand(c.Value("host")), context)
}

func usesEngine(c *program.Call) { c.Switch("docker", c.Expand(c.LastOperand())) }

// registry is that of the image that a command pushes.
func registry(c *program.Call) action.Destination {
	image := cmp.Or(c.Option("tag", "t"), c.Expand(c.LastOperand()))
	if c.Operand(0).Is("push") && len(c.Operands) > 2 && !c.LastOperand().Contains("/") {
		image = c.Expand(c.Operand(1)) // the files to push follow it
	}
	if strings.HasPrefix(image, "dir:") || strings.HasPrefix(image, "oci:") && !strings.HasPrefix(image, "oci://") ||
		strings.Contains(image, "-archive:") || strings.HasPrefix(image, "docker-daemon:") {
		return destination.ThisMachine()
	}
	if len(c.Operands) < 2 && !c.Has("tag", "t") || c.Operand(0).Is("push") && len(c.Chain) > 1 && c.Entry().Name() == "compose" {
		image = action.Hole
	}
	return c.Finder().Registry(image)
}

func aws(c *program.Call) action.Destination {
	if c.Argv[0].HasSuffix("local") {
		return program.Account(c)
	}
	return c.Finder().AWS(c.Option("profile"), c.Option("endpoint-url"))
}

func googleCloud(c *program.Call) action.Destination {
	return c.Finder().GoogleCloud(cmp.Or(c.Option("project", "project_id"), c.Switched("gcloud")), c.Option("configuration"))
}

func usesProject(c *program.Call) { c.Switch("gcloud", c.Expand(c.LastOperand())) }

func azure(c *program.Call) action.Destination {
	return c.Finder().Azure(cmp.Or(c.Option("subscription"), c.Switched("az")))
}

func usesSubscription(c *program.Call) {
	c.Switch("az", cmp.Or(c.Option("subscription", "s", "name"), action.Hole))
}

func terraform(c *program.Call) action.Destination {
	to := c.Finder().Terraform(c.Switched("terraform"))
	// One folder often serves several environments, each with a file of variables.
	if file := c.Option("var-file"); file != "" {
		to = destination.Account(to.Name, to.Part, strings.TrimSuffix(file[strings.LastIndexByte(file, '/')+1:], ".tfvars"))
	}
	to.Local = c.Argv[0].HasSuffix("local")
	return to
}

func usesWorkspace(c *program.Call) { c.Switch("terraform", c.Expand(c.LastOperand())) }

func inventory(c *program.Call) action.Destination {
	hosts := c.Option("inventory")
	to := destination.Account("ansible", hosts, c.Option("limit"))
	to.Local = c.Option("connection") == "local" || word.Fits(hosts, "localhost,|127.0.0.1,") || c.Operand(0).Is("localhost")
	return to
}

// localUnlessLinked is the Locator of a database command that has a local copy of its service to work on.
func localUnlessLinked(c *program.Call) action.Destination {
	if to, found := connection(c); found {
		return to
	}
	if c.Has("linked", "remote", "project-ref") {
		return program.Account(c)
	}
	return c.Finder().Database("", "")
}

func connectionOrAccount(c *program.Call) action.Destination {
	if to, found := connection(c); found {
		return to
	}
	return program.Account(c)
}
