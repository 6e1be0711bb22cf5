package cmdlets

import (
	"slices"
	"strings"

	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// network holds the cmdlets that speak to other machines.
var network = []program.Entry{
	{
		Names: "Invoke-RestMethod Invoke-WebRequest",
		Flags: "Uri,0= Method,CustomMethod,CM= Headers= Body= Form= InFile= OutFile= ContentType= Token= Credential= Authentication= " +
			"UserAgent= WebSession= SessionVariable,SV= UnixSocket= Proxy= ProxyCredential= Certificate= CertificateThumbprint= " +
			"TimeoutSec,ConnectionTimeoutSeconds= OperationTimeoutSeconds= MaximumRedirection= MaximumRetryCount= RetryIntervalSec= " +
			"HttpVersion= SslProtocol= TransferEncoding= StatusCodeVariable= ResponseHeadersVariable,RHV= MaximumFollowRelLink,ML= " +
			"UseBasicParsing UseDefaultCredentials SkipCertificateCheck SkipHttpErrorCheck DisableKeepAlive PassThru Resume",
		Style: cmdline.OneDash, Handler: request,
	},
	{
		Names: "Start-BitsTransfer", Flags: "Source,0= Destination,1= TransferType=", Style: cmdline.OneDash,
		Handler: func(c *program.Call) {
			if c.Has("TransferType") {
				actAs(c, "curl -T", only(c, "Source"), only(c, "Destination"))
			} else {
				actAs(c, "curl", append(flagsFor(c, "-o", "Destination"), c.Values("Source")...)...)
			}
		},
	},
	{
		Names: "Send-MailMessage", Flags: "To,0= Subject,1= Body,2= SmtpServer,3,ComputerName= From= Attachments= Cc= Bcc= Port= Credential=",
		Style: cmdline.OneDash, Handler: sendMail,
	},
	{
		Names: "Invoke-Sqlcmd", Flags: "Query,0= ServerInstance= Database= InputFile= Username= Password= ConnectionString= Variable=",
		Style: cmdline.OneDash, Handler: runSQL,
	},
	{
		Names: "Test-Connection Test-NetConnection Resolve-DnsName", Flags: "Name,0,ComputerName,TargetName= Port= Count= Type=",
		Style: cmdline.OneDash, Handler: func(c *program.Call) { actAs(c, "ping", c.Values("Name")...) },
	},
}

func request(c *program.Call) {
	method := only(c, "Method").Map(strings.ToUpper)
	body := c.Values("Body", "Form")
	if !c.Stdin.Closed {
		text, _ := c.Input()
		body = append(body, text.Or(word.Unknown))
	}
	var flags []word.Word
	switch {
	case !method.IsEmpty():
		flags = append(word.List("-X"), method)
	case len(body) > 0 && !c.Has("Form"):
		flags = word.List("-G") // without a method it stays a GET
	}
	for _, header := range c.Values("Headers") {
		name, value, _ := header.Cut("=")
		flags = append(flags, word.Of("-H"), word.Concat(name.Append(": "), value))
	}
	for _, field := range body {
		if name, file, _ := field.Cut("="); c.Has("Form") && file.Contains("/") && c.Disk().Exists(file) {
			flags = append(flags, word.Of("-F"), word.Concat(name.Append("=@"), file))
		} else {
			flags = append(flags, word.Of("--data-raw"), field)
		}
	}
	// What is sent from a file is read, as curl's own is.
	if c.Stdin.File != "" {
		c.Read(word.Of(c.Stdin.File))
	}
	actAs(c, "curl", slices.Concat(
		flags, flagsFor(c, "-T", "InFile"), flagsFor(c, "-o", "OutFile"), flagsFor(c, "-u", "Token", "Credential"),
		flagsFor(c, "-A", "UserAgent"), flagsFor(c, "--unix-socket", "UnixSocket"), flagsFor(c, "--url", "Uri"),
	)...)
}

func sendMail(c *program.Call) {
	actAs(c, "mail", slices.Concat(
		flagsFor(c, "-s", "Subject", "Body"), flagsFor(c, "-a", "Attachments"), flagsFor(c, "--server", "SmtpServer"), flagsFor(c, "--to", "To"),
	)...)
}

func runSQL(c *program.Call) {
	flags := slices.Concat(flagsFor(c, "-Q", "Query"), flagsFor(c, "-i", "InputFile"), flagsFor(c, "-S", "ServerInstance"), flagsFor(c, "-d", "Database"))
	for setting := range only(c, "ConnectionString").Split(";") {
		name, value, _ := setting.Trim(" ").Cut("=")
		if !name.IsKnown() || word.Fits(strings.ToLower(name.Text()), "server|data source|address") {
			flags = append(flags, word.Of("-S"), value.Or(name))
		}
	}
	actAs(c, "sqlcmd", flags...)
}
