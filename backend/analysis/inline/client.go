package inline

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// library is one row of a table of the modules that speak to a server.
type library struct {
	// modules are the names by which code reaches the library. One that ends in * stands for all that start so.
	modules words.Set
	kind    clientKind
	// service becomes the Service of the library's connections.
	service string
	// connected is set for what is a connection already, and needs no call to open one.
	connected bool
}

type clientKind uint8

const (
	httpClient clientKind = iota + 1
	// pendingRequest is a request to which further calls add, as they do to a handle of curl.
	pendingRequest
	databaseClient
	mailClient
	serviceClient
)

// client is a library, or an object of one that speaks to a server.
type client struct {
	Connection
	kind clientKind
	// connected is false for the library itself.
	connected bool

	// The parts of a request. A client's Address and headers are the defaults of its requests.
	method, url, query string
	headers            []string
	body               []value
}

func (c *client) is(kind clientKind) bool { return c != nil && c.kind == kind }

// library returns the client that a module's name stands for, or nil.
func (e *evaluator) library(name string) *client {
	found, isKnown := e.libraries[name]
	if isKnown {
		return found
	}
	for _, row := range e.language.libraries {
		if row.has(name) {
			found = &client{Connection: Connection{Service: row.service}, kind: row.kind, connected: row.connected}
			break
		}
	}
	e.libraries[name] = found
	return found
}

func (l library) has(name string) bool {
	if !strings.Contains(string(l.modules), "*") || strings.Contains(name, ".") {
		return l.modules.Has(name)
	}
	for module := range strings.FieldsSeq(string(l.modules)) {
		if prefix, isPrefix := strings.CutSuffix(module, "*"); module == name || isPrefix && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// handle does what a call on the client does, and reports whether nothing is left for the tables of calls.
func (c *client) handle(call *call) bool {
	switch c.kind {
	case httpClient:
		return call.onHTTPClient()
	case pendingRequest:
		return call.onPendingRequest()
	case databaseClient:
		return call.onDatabase()
	case mailClient:
		return call.onMailClient()
	default:
		call.onService()
		return false
	}
}

// isDirect reports whether the callee is the library or client itself, as in axios(…), and none of its methods.
func (c *call) isDirect() bool {
	return c.receiver.client == nil && c.spelled != "" && c.library(c.callee.name) != nil
}

// constructs reports whether a call makes an object, by its name.
func (c *call) constructs() bool { return isCapitalised(c.method) || c.method == "new" }

// connect makes the call's result a client of the same library, for an address.
func (c *call) connect(address string) *client {
	opened := *c.callee.client
	opened.connected, opened.Address = true, cmp.Or(address, opened.Address)
	c.result.client = &opened
	return &opened
}

const senders words.Set = "sendmail send_message sendMail send Send send_mail deliver deliver_now deliver_later datasend data"

func (c *call) onMailClient() bool {
	switch host := cmp.Or(c.args.option("host hostname address").text, c.args.at(0, "").text); {
	case senders.Has(c.method):
		sendsMail(c)
	case !c.callee.client.connected || c.method == "connect":
		c.connect(host)
	}
	return true
}

func sendsMail(c *call) {
	sent := c.note(SendsMail, c.method)
	sent.client, sent.Input, sent.Files = c.callee.client, list(c.args...).serialized(), filesIn(c.args...)
}

const (
	// serviceOpeners make a client, beside the constructors.
	serviceOpeners words.Set = "client resource Session createClient initializeApp from_env"
	// builtInMethods are those of lists, strings and promises, which code calls on a service's answers.
	builtInMethods words.Set = "append extend pop push shift sort splice slice items keys values join split strip replace format " +
		"decode encode read map filter forEach each then catch finally promise toString to_s to_h json dumps close"
)

// onService notes a call on the client of a service. What it does is left to its name.
func (c *call) onService() {
	endpoint := c.args.option("endpoint_url endpoint base_url baseurl api_base").text
	// The AWS SDK for JavaScript names each operation by a class, as in client.send(new DeleteBucketCommand(…)).
	_, argument := cutLast(c.first().name)
	command, isCommand := strings.CutSuffix(argument, "Command")
	switch {
	case c.method == "send" && isCommand:
		c.noteService([]string{command})
	case builtInMethods.Has(c.method):
		c.result.client = nil
	case c.constructs() || c.isDirect() || serviceOpeners.Has(c.method):
		if first := c.first().text; strings.Contains(first, "://") {
			endpoint = cmp.Or(endpoint, first)
		}
		c.connect(endpoint)
	default:
		names := strings.Split(c.callee.name, ".")
		c.noteService(names[max(1, len(names)-2):])
	}
}

func (c *call) noteService(names []string) {
	if len(names) > 0 && action.Known(strings.Join(names, "")) {
		c.note(CallsService, names...).client = c.callee.client
	}
}
