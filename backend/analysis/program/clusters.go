package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

const kubectlFlags = "n,namespace= context= kubeconfig= cluster= user= s,server= token= as= o,output= l,selector= f,filename= k,kustomize= c,container= " +
	"field-selector= grace-period= timeout= replicas= dry-run? A,all-namespaces from-file= from-env-file= from-literal="

var clusterTools = []program{
	{
		names: "kubectl oc k kubecolor", flags: kubectlFlags, do: nothing,
		subs: []program{{names: "exec rsh run debug", flags: "i,stdin t,tty image=", do: inPod}},
		rows: []row{
			{when: "get secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret* --output=y*|j*|go-*|t*|c*", is: printsCredentials},
			{when: "config view --raw|flatten", is: printsCredentials}, {when: "view-secret", is: printsCredentials}, {when: "extract secret*", is: printsCredentials},
			{when: "create token", is: printsCredentials}, {when: "whoami -t|show-token", is: printsCredentials},
			{when: "get|describe|logs|top|explain|version|cluster-info|api-resources|api-versions|events", is: readOnly},
			{when: "config current-context|get-contexts|view", is: readOnly}, {when: "rollout status|history", is: readOnly},
			// A controller brings a single pod back.
			{when: "delete pod|pods|po|pod/*|job|job/* !--all !--all-namespaces !--selector", do: nothing},
			{when: "delete|drain|delete-project", is: infrastructure}, {when: "adm drain|prune", is: infrastructure},
			{when: "replace --force", is: infrastructure}, {when: "apply --prune", is: infrastructure}, {when: "scale --replicas=0", is: infrastructure},
			{when: "config delete-*|unset", is: changesCredentials},
			{when: "cp", do: func(c *call) { c.send(c.operand(1), c.operand(2), &action.Tree{}) }},
			{when: "completion", is: readOnly, do: shellSetup},
		},
	},
	{names: "helm", flags: "n,namespace= kube-context= kubeconfig= f,values= set= dry-run?", do: nothing, rows: []row{
		{when: "uninstall|delete|del|un", is: infrastructure}, {when: "push", is: registry},
		{when: "get values", do: listsSettings},
		{when: "list|ls|status|history|version|show|search", is: readOnly}, {when: "lint|template !--post-renderer", is: everyday},
	}},
	{names: "helmfile skaffold tilt devspace kapp flux argocd argo istioctl linkerd velero kops eksctl kubeadm talosctl nomad rosa rancher clusterctl cilium", do: nothing, rows: []row{
		{when: "... generate-token", is: printsCredentials}, {when: "... sync --prune", is: infrastructure},
		{when: "... delete|destroy|uninstall|purge|reset", is: infrastructure}, {when: "... stop --purge", is: infrastructure},
	}},
	{names: "microk8s k3s k0s", do: unknownProgram, rows: []row{{when: "reset", is: volumes}}},
	{names: "kind k3d minikube", do: nothing, rows: []row{{when: "... delete", is: volumes}, {when: "docker-env", do: shellSetup}}},
	{names: "etcdctl consul", do: nothing, rows: []row{
		{when: "del --prefix|from-key", is: database}, {when: "kv delete -r|recurse", is: database}, {when: "member remove", is: infrastructure},
	}},
}

func inPod(c *call) {
	argv := c.from(1)
	if c.dashes >= 0 {
		argv = c.from(c.dashes)
	}
	c.start(c.elsewhere(&shell.Machine{IsContainer: true}, action.Hole, argv))
}
