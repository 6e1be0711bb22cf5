package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

const kubectlFlags = "n,namespace= context= kubeconfig= cluster= user= s,server= token= as= o,output= l,selector= f,filename= " +
	"k,kustomize= c,container= field-selector= grace-period= timeout= replicas= dry-run? A,all-namespaces from-file= " +
	"from-env-file= from-literal="

// Clusters manage Kubernetes and its kind.
var Clusters = []program.Entry{
	{
		Names: "kubectl oc k kubecolor", Flags: kubectlFlags, Operands: program.Ignored,
		Subs: []program.Entry{
			{Names: "exec rsh run debug", Flags: "i,stdin t,tty image=", Handler: inPod},
		},
		Rows: []program.Row{
			{
				When:  "get secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret* --output=y*|j*|go-*|t*|c*",
				Harms: action.PrintsCredentials,
			},
			{When: "config view --raw|flatten", Harms: action.PrintsCredentials},
			{When: "view-secret", Harms: action.PrintsCredentials},
			{When: "extract secret*", Harms: action.PrintsCredentials},
			{When: "create token", Harms: action.PrintsCredentials},
			{When: "whoami -t|show-token", Harms: action.PrintsCredentials},
			{When: "get|describe|logs|top|explain|version|cluster-info|api-resources|api-versions|events", Traits: action.ReadOnly},
			{When: "config current-context|get-contexts|view", Traits: action.ReadOnly},
			{When: "rollout status|history", Traits: action.ReadOnly},
			// A controller brings a single pod back.
			{When: "delete pod|pods|po|pod/*|job|job/* !--all !--all-namespaces !--selector", Operands: program.Ignored},
			{When: "delete|drain|delete-project", Harms: action.DestroysInfrastructure},
			{When: "adm drain|prune", Harms: action.DestroysInfrastructure},
			{When: "replace --force", Harms: action.DestroysInfrastructure},
			{When: "apply --prune", Harms: action.DestroysInfrastructure},
			{When: "scale --replicas=0", Harms: action.DestroysInfrastructure},
			{When: "config delete-*|unset", Harms: action.ChangesCredentials},
			{When: "cp", Handler: func(c *program.Call) { send(c, c.Operand(1), c.Operand(2), &action.Tree{}) }},
			{When: "completion", Traits: action.ReadOnly, Output: program.ShellSetup},
		},
	},
	{
		Names: "helm", Flags: "n,namespace= kube-context= kubeconfig= f,values= set= dry-run?",
		Operands: program.Ignored,
		Rows: []program.Row{
			{When: "uninstall|delete|del|un", Harms: action.DestroysInfrastructure},
			{When: "push", Harms: action.ChangesRegistry},
			{When: "get values", Output: program.Settings},
			{When: "list|ls|status|history|version|show|search", Traits: action.ReadOnly},
			{When: "lint|template !--post-renderer", Traits: action.Everyday},
		},
	},
	{
		Names: "helmfile skaffold tilt devspace kapp flux argocd argo istioctl linkerd velero kops eksctl kubeadm talosctl " +
			"nomad rosa rancher clusterctl cilium",
		Operands: program.Ignored,
		Rows: []program.Row{
			{When: "... generate-token", Harms: action.PrintsCredentials},
			{When: "... sync --prune", Harms: action.DestroysInfrastructure},
			{When: "... delete|destroy|uninstall|purge|reset", Harms: action.DestroysInfrastructure},
			{When: "... stop --purge", Harms: action.DestroysInfrastructure},
		},
	},
	{Names: "microk8s k3s k0s", Operands: program.MayBeAnything, Rows: []program.Row{{When: "reset", Harms: action.DestroysVolumes}}},
	{Names: "kind k3d minikube", Operands: program.Ignored, Rows: []program.Row{
		{When: "... delete", Harms: action.DestroysVolumes},
		{When: "docker-env", Output: program.ShellSetup},
	}},
	{Names: "etcdctl consul", Operands: program.Ignored, Rows: []program.Row{
		{When: "del --prefix|from-key", Harms: action.DestroysData},
		{When: "kv delete -r|recurse", Harms: action.DestroysData},
		{When: "member remove", Harms: action.DestroysInfrastructure},
	}},
}

func inPod(c *program.Call) {
	argv := c.OperandsFrom(1)
	if c.Dashes >= 0 {
		argv = c.OperandsFrom(c.Dashes)
	}
	c.Start(c.Elsewhere(&command.Machine{IsContainer: true}, word.Unknown).Child(argv))
}
