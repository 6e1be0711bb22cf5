package services

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
)

// Messengers send mail and messages, open this machine to others, or speak to a server in its own protocol.
var Messengers = []program.Entry{
	{
		Names: "mail mailx s-nail mutt neomutt sendmail msmtp ssmtp swaks sendemail sendEmail mpack",
		Flags: "s= a,A,attach< r= c= b= f,from= to= server= H=", Handler: mailer,
	},
	{Names: "apprise ntfy slackcat telegram-send noti", Operands: program.MayBeFiles, Reaches: reach.ServerOrAccount, Rows: []program.Row{
		{When: "subscribe|sub|serve", Outward: program.Looks}, {When: "", Outward: program.Sends},
	}},
	{
		Names: "mosquitto_pub kafka-console-producer kafka-console-producer.sh amqp-publish", Flags: "h,host=",
		Reaches: localUnlessNamed, Outward: program.Changes,
	},
	{
		Names: "kcat kafkacat", Flags: "b,brokers= t= X=", Reaches: localUnlessNamed, Outward: program.Looks,
		Rows: []program.Row{{When: "-P", Outward: program.Changes}},
	},
	{Names: "nc ncat netcat telnet websocat", Flags: "e,exec= c,sh-exec= w= q= p= s= i= x= X=", Handler: rawConnection},
	{Names: "nsupdate", Flags: "k= y=", Reaches: reach.Account, Outward: program.Changes},
	{Names: "socat", Handler: socat},
	{
		Names: "grpcurl", Flags: "d= H,rpc-header= proto= import-path= protoset= cacert= cert= key= authority= max-time=",
		Style: cmdline.OneDash, Handler: grpc,
	},
	{Names: "dig nslookup host ping traceroute whois", Handler: looksUp},
	{Names: "ngrok", Reaches: reach.Account, Rows: []program.Row{{When: "http|tcp|tls|start", Outward: program.Sends}}},
	{
		Names: "cloudflared", Reaches: tunnel, Rows: []program.Row{{When: "tunnel --url", Outward: program.Sends}, {When: "tunnel run",
			Outward: program.Sends}, {When: "access", Outward: program.StaysHere}},
	},
	{Names: "lt localtunnel croc wormhole ffsend pastebinit", Operands: program.MayBeFiles, Reaches: tunnel, Outward: program.Sends},
	{Names: "tailscale", Rows: []program.Row{{When: "funnel status"}, {When: "funnel *", Reaches: tunnel, Outward: program.Sends}}},
	{Names: "jira linear", Operands: program.MayBeFiles, Handler: tracker},
	// These keep a project's issues in its own folder.
	{Names: "bd beads br git-bug backlog", Operands: program.MayBeFiles},
}

func tunnel(c *program.Call) action.Destination { return destination.Account(c.Program().Name()) }

// localUnlessNamed is the Locator of a client that speaks to this machine unless it is given a server.
func localUnlessNamed(c *program.Call) action.Destination {
	if address := reach.Option(c, "host", "bootstrap-server", "broker-list", "brokers", "server", "url", "broker", "endpoints", "zookeeper"); address != "" {
		first, _, _ := strings.Cut(address, ",")
		return reach.Finder(c).Host(first)
	}
	if to := reach.ServerOrAccount(c); to.Kind == action.Host || to.Part != "" {
		return to
	}
	return destination.ThisMachine()
}

func mailer(c *program.Call) {
	input, _ := c.Input()
	if len(c.Operands) == 0 && !c.Has("to", "t", "H") && input.IsEmpty() {
		return // it lists the mailbox
	}
	if server := reach.Finder(c).Host(reach.Option(c, "server", "host")); server.Local {
		sendMail(c, server)
		return
	}
	// An approval is for the recipients' domains.
	var domains []string
	for _, address := range slices.Concat(c.Operands, c.Values("to", "c", "b")) {
		for one := range strings.SplitSeq(reach.Expand(c, address), ",") {
			if strings.ContainsAny(one, "@"+action.Hole) {
				domains = append(domains, destination.Parse(strings.Trim(one, " <>")).Host)
			}
		}
	}
	if len(domains) == 0 {
		domains = []string{action.Hole}
	}
	for _, domain := range domains {
		to := destination.Account("mail", domain)
		to.Local = destination.IsLocal(domain)
		sendMail(c, to)
	}
}

func sendMail(c *program.Call, to action.Destination) {
	reach.Add(c, action.Contact{To: to, Effect: action.Sends, Does: "sends mail"})
	reach.Leaks(c, to, append(c.Values("s", "body"), c.Stdin.Text)...)
}

func rawConnection(c *program.Call) {
	if c.Has("exec", "sh-exec") {
		c.Unreadable("runs commands that come from the network")
	}
	if !c.Has("l", "listen", "z", "U") && len(c.Operands) > 0 {
		feed(c, reach.Finder(c).Host(reach.Expand(c, c.Operand(0))))
	}
}

func socat(c *program.Call) {
	c.ReadNamedFiles()
	for _, address := range c.Operands {
		kind, rest, _ := strings.Cut(strings.ToLower(reach.Expand(c, address)), ":")
		if word.Fits(kind, "tcp|tcp4|tcp6|udp|openssl|ssl|*-connect|*-sendto") && !strings.HasPrefix(kind, "unix") {
			rest, _, _ = strings.Cut(rest, ",")
			feed(c, reach.Finder(c).Host(rest))
		}
	}
}

// feed judges a connection by what is written to it.
func feed(c *program.Call, to action.Destination) {
	contact := action.Contact{To: to, Does: "connects"}
	if input, _ := c.Input(); !input.Trim(" \r\n").IsEmpty() && !input.Fits("GET /*|HEAD /*|PING*|QUIT*|quit*|stats*") {
		contact.Effect, contact.Does = action.Changes, "sends data"
	}
	reach.Add(c, contact)
	reach.Leaks(c, to, c.Stdin.Text)
}

func grpc(c *program.Call) {
	method := c.Operand(1).Text()
	p := verb.InName(method[strings.LastIndexAny(method, "./")+1:])
	contact := action.Contact{To: reach.Finder(c).Host(reach.Expand(c, c.Operand(0))), Effect: p.Effect, Does: p.String()}
	if !p.Known() && len(c.Operands) > 1 {
		contact.Effect, contact.Does = action.Changes, "calls "+method
	}
	reach.Add(c, contact)
	reach.Leaks(c, contact.To, c.Value("d"))
}

// looksUp finds a secret that is spelled into a host's name, where the name server reads it.
func looksUp(c *program.Call) {
	for _, name := range c.Operands {
		reach.Add(c, action.Contact{To: reach.Finder(c).Host(name.Text()), Does: "looks up a name"})
		reach.Leaks(c, reach.Finder(c).Host(name.Text()), name)
	}
}

func tracker(c *program.Call) {
	p := reach.Verb(c)
	if !p.Known() {
		return
	}
	contact := action.Contact{To: reach.Account(c), Effect: p.Effect, Does: p.String()}
	if !p.Reads() && (forge.IsRoutine(p) || p.Effect != action.Deletes && c.Operand(0).Fits("issue|issues|epic|sprint")) {
		contact.Effect = action.Routine
	}
	reach.Add(c, contact)
}
