package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

const kubectlFlags = "n,namespace= context= kubeconfig= cluster= user= s,server= token= as= o,output= l,selector= f,filename= " +
	"k,kustomize= c,container= field-selector= grace-period= timeout= replicas= dry-run? A,all-namespaces from-file= " +
	"from-env-file= from-literal="

// Clusters manage Kubernetes and its kind.
var Clusters = []program.Entry{
	{
		Names: "kubectl oc k kubecolor", Flags: kubectlFlags, Operands: program.Ignored, Reaches: cluster,
		Subs: []program.Entry{
			{Names: "exec rsh run debug", Flags: "i,stdin t,tty image=", Handler: inPod},
		},
		Rows: []program.Row{
			{
				When:  "get secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret* --output=y*|j*|go-*|t*|c*",
				Harms: action.PrintsCredentials,
			},
			{When: "config use-context|use", Handler: usesContext},
			{When: "port-forward|proxy|kustomize|krew|options|ctx|ns|project|projects", Operands: program.Ignored, Outward: program.Looks},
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
		Operands: program.Ignored, Reaches: cluster,
		Rows: []program.Row{
			{When: "repo|dependency|dep|create|registry|env|diff", Operands: program.Ignored, Outward: program.StaysHere},
			{When: "uninstall|delete|del|un", Harms: action.DestroysInfrastructure},
			{When: "push", Harms: action.ChangesRegistry, Reaches: registry},
			{When: "get values", Output: program.Settings},
			{When: "list|ls|status|history|version|show|search", Traits: action.ReadOnly},
			{When: "lint|template !--post-renderer", Traits: action.Everyday},
		},
	},
	{
		Names:    "helmfile skaffold tilt devspace kapp flux argo istioctl linkerd velero clusterctl cilium kn",
		Operands: program.Ignored, Reaches: cluster, Rows: clusterRows,
	},
	{
		Names: "argocd kops eksctl kubeadm talosctl nomad rosa rancher", Operands: program.Ignored, Reaches: reach.ServerOrAccount,
		Rows: clusterRows,
	},
	{Names: "kubectx", Operands: program.Ignored, Rows: []program.Row{{When: "*", Handler: usesContext}}},
	{Names: "microk8s k3s k0s", Operands: program.MayBeAnything, Rows: []program.Row{{When: "reset", Harms: action.DestroysVolumes}}},
	{Names: "kind k3d minikube", Operands: program.Ignored, Rows: []program.Row{
		{When: "... delete", Harms: action.DestroysVolumes},
		{When: "... create|start", Handler: startsLocalCluster},
		{When: "docker-env", Output: program.ShellSetup},
	}},
	{Names: "etcdctl consul", Flags: "endpoints= host,http-addr=", Style: cmdline.OneDash, Operands: program.Ignored,
		Reaches: localUnlessNamed, Rows: []program.Row{
			{When: "del --prefix|from-key", Harms: action.DestroysData},
			{When: "kv delete -r|recurse", Harms: action.DestroysData},
			{When: "member remove", Harms: action.DestroysInfrastructure},
		}},
}

var clusterRows = []program.Row{
	{When: "... generate-token", Harms: action.PrintsCredentials},
	{When: "... sync --prune", Harms: action.DestroysInfrastructure},
	{When: "... delete|destroy|uninstall|purge|reset", Harms: action.DestroysInfrastructure},
	{When: "... stop --purge", Harms: action.DestroysInfrastructure},
	{When: "dev|upgrade", Outward: program.Changes},
	{When: "... template|manifests|dashboard|proxy-config|deps|repos|viz", Outward: program.Looks},
}

func inPod(c *program.Call) {
	argv := c.OperandsFrom(1)
	if c.Dashes >= 0 {
		argv = c.OperandsFrom(c.Dashes)
	}
	if !word.AnyFits(c.Argv, "exec|rsh") {
		reach.Add(c, action.Contact{To: reach.Destination(c), Effect: action.Changes, Does: "starts a container"})
	}
	reach.At(c, reach.Destination(c), func() { c.Start(c.Elsewhere(&command.Machine{IsContainer: true}, word.Unknown).Child(argv)) })
}
