package inline

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// HTTP libraries differ in little but the names of their options, so one reading serves them all.
const (
	httpMethods words.Set = "get head options post put patch delete"

	urlKeys    words.Set = "url uri"
	baseKeys   words.Set = "base_url baseurl base_uri prefixurl"
	headerKeys words.Set = "headers header httpheader default_headers"
	secretKeys words.Set = "auth cookies basic_auth userpwd authorization token"
	bodyKeys   words.Set = "body data json content files form form_params form_data multipart payload postfields fields"
	queryKeys  words.Set = "params searchparams query qs"
	// otherKeys tell an object of options from one that is the body.
	otherKeys words.Set = "method timeout verify signal responsetype retry stream withcredentials validatestatus http_errors"
)

func (c *call) onHTTPClient() bool {
	method, self := strings.ToLower(c.method), c.callee.client
	switch owner, _ := cutLast(c.callee.name); {
	case endsWith(owner, "headers") || strings.HasPrefix(method, "with") || method == "default_header":
		c.addHeaders()
	case isCapitalised(c.method) && method == "request", c.method == "new" && endsWith(owner, "Request"):
		c.makeRequest("")
	case c.method == "new" && isMethodClass(owner):
		_, class := cutLast(owner)
		c.makeRequest(class)
	case c.args.at(0, "").client.is(pendingRequest):
		request := c.args[0].client
		request.Address, request.headers = cmp.Or(request.Address, self.Address), append(request.headers, self.headers...)
		c.answer()
	case httpMethods.Has(method):
		c.send(method, c.args)
	case method == "post_form", method == "postform":
		c.send("post", c.args)
	case words.Set("request stream urlopen fetch get_response execute urlretrieve").Has(method), c.isDirect() && !c.constructs():
		c.sendAny()
	case c.constructs() || words.Set("create extend session start").Has(method):
		c.openSession()
	default:
		c.result.client = nil
		return false
	}
	return true
}

// isMethodClass knows Ruby's Net::HTTP::Post and its kind.
func isMethodClass(name string) bool {
	_, class := cutLast(name)
	return isCapitalised(class) && httpMethods.Has(strings.ToLower(class))
}

func (c *call) addHeaders() {
	self := c.callee.client
	if !self.connected {
		self = c.connect("")
	}
	if len(c.args) == 1 && c.args[0].isObject() {
		self.set("headers", c.args[0])
	} else {
		self.set("auth", list(c.args...))
	}
}

// openSession makes a client whose requests share a server and headers.
func (c *call) openSession() {
	address := c.args.option(baseKeys + " " + urlKeys + " host").text
	if first := c.args.at(0, ""); first.items == nil && address == "" {
		address = first.text
	}
	// An unknown address may well be a whole URL, as one from the environment is.
	if address != "" && !strings.Contains(address, "://") && !strings.HasPrefix(address, action.Hole) {
		address = "https://" + address
	}
	session := c.connect(address)
	session.headers = slices.Clip(session.headers)
	for _, keys := range []words.Set{headerKeys, secretKeys} {
		if option := c.args.option(keys); option.key != "" {
			session.set(option.key, option)
		}
	}
}

// sendAny is for a call that is given its method, as an argument before the URL or as an option.
func (c *call) sendAny() {
	first := c.args.at(0, "")
	isMethod := httpMethods.Has(strings.ToLower(first.text)) || len(c.args) > 1 && strings.HasPrefix(first.text, choiceMark) &&
		c.args[1].key == "" && c.args[1].items == nil && c.method == "request"
	if isMethod {
		c.send(first.text, c.args[1:])
	} else {
		c.send("", c.args)
	}
	if c.method == "request" && c.receiver.name != "" && !isMethod {
		// Node's request is only begun, and gets its body through write and end.
		c.result.client = c.findings[len(c.findings)-1].client
	}
}

// makeRequest is for an object that stands for a request, which is taken to be sent.
func (c *call) makeRequest(method string) {
	args := c.args
	if len(args) > 0 && httpMethods.Has(strings.ToLower(args[0].key)) {
		// Perl writes POST => $url.
		method, args = args[0].key, slices.Concat(arguments{args[0].withKey("")}, args[1:])
	} else if first := args.at(0, "").text; httpMethods.Has(strings.ToLower(first)) {
		method, args = first, args[1:]
	}
	c.result = value{text: action.Hole, client: c.send(method, args)}
}

// send notes a request from a URL, a body and options, each of which can be missing.
func (c *call) send(method string, args arguments) *client {
	request := &client{kind: pendingRequest, method: method}
	if session := c.callee.client; session != nil {
		request.Address, request.headers = session.Address, slices.Clip(session.headers)
	}
	for i, argument := range args {
		switch {
		case argument.key != "":
			request.set(argument.key, argument)
		case i == 0 && !argument.isObject():
			request.url = argument.text
		case isOptions(argument) || argument.isObject() && (i != 1 || !takesBody(method)):
			request.setAll(argument)
		case argument.isObject() && looksLikeHeaders(argument):
			request.set("headers", argument)
		case i == 1 && (takesBody(method) || method == "") || i == 2 && argument.items == nil && takesBody(method):
			request.body = append(request.body, argument)
		}
	}
	c.note(Requests).client = request
	c.answer()
	return request
}

// answer makes the call's result what a server has sent.
func (c *call) answer() { c.result = value{text: action.Hole, taint: &taint{fetched: true}} }

func takesBody(method string) bool {
	return method != "" && !words.Set("get head options delete").Has(strings.ToLower(method))
}

func isOptions(object value) bool {
	const optionKeys = urlKeys + " " + baseKeys + " " + headerKeys + " " + secretKeys + " " + bodyKeys + " " + queryKeys + " " + otherKeys
	isOther := func(entry value) bool { return !optionKeys.Has(strings.ToLower(entry.key)) }
	// An object with only a query or a token is as likely to be the body.
	return object.isObject() && !slices.ContainsFunc(object.items, isOther) && object.entry(bodyKeys+" "+headerKeys+" method").key != ""
}

func looksLikeHeaders(object value) bool {
	return object.entry("authorization content-type accept").key != ""
}

func (c *client) setAll(options value) {
	for _, option := range options.items {
		c.set(option.key, option)
	}
	// Node's options give the URL in parts.
	if host := options.entry("host hostname"); host.key != "" {
		c.url = "https://" + host.text + options.entry("path").text
	}
}

// set applies one option to a request or a session.
func (c *client) set(key string, option value) {
	switch name := strings.ToLower(key); {
	case name == "method" || name == "customrequest":
		c.method = option.text
	case urlKeys.Has(name):
		c.url = option.text
	case baseKeys.Has(name):
		c.Address = option.text
	case bodyKeys.Has(name):
		c.body = append(c.body, option.withKey(""))
	case queryKeys.Has(name):
		c.query += "?" + queryString(option)
	case headerKeys.Has(name) && option.items == nil:
		c.headers = append(c.headers, option.text)
	case headerKeys.Has(name):
		for _, header := range option.items {
			c.headers = append(c.headers, strings.TrimPrefix(header.key+": "+header.text, ": "))
		}
	case secretKeys.Has(name):
		c.headers = append(c.headers, "Authorization: "+option.serialized())
	case isCapitalised(key) || strings.Contains(key, "-"):
		c.headers = append(c.headers, key+": "+option.text)
	}
}

func queryString(parameters value) string {
	if !parameters.isObject() {
		return parameters.serialized()
	}
	pairs := make([]string, len(parameters.items))
	for i, parameter := range parameters.items {
		pairs[i] = parameter.key + "=" + parameter.text
	}
	return joinTexts(pairs, "&")
}

func (c *call) onPendingRequest() bool {
	request := c.callee.client
	switch c.method {
	case "write", "end", "content", "set_form_data", "set_form":
		request.body = append(request.body, c.args...)
	case "add_header", "setHeader", "header", "add_field":
		request.set("headers", value{items: []value{c.args.at(1, "").withKey(c.args.at(0, "").text)}})
		request.setAll(value{items: c.args})
	case "basic_auth", "authorization_basic":
		request.set("auth", list(c.args...))
	case "setopt":
		request.setCurlOption(c.args.at(0, "").name, c.args.at(1, ""))
	default:
		c.answer()
	}
	return true
}

// request returns the effect of a request, with all that was added to it.
func (c *client) request() Effect {
	url := c.url
	if c.Address != "" && !strings.Contains(url, "://") {
		url = strings.TrimSuffix(c.Address, "/") + "/" + strings.TrimPrefix(url, "/")
	}
	var body []string
	for _, part := range c.body {
		body = append(body, part.serialized())
	}
	method := c.method
	if method == "" && len(body) > 0 {
		method = "post"
	}
	return Effect{
		Kind: Requests, Words: []string{cmp.Or(method, "get"), cmp.Or(url, action.Hole) + c.query},
		Headers: c.headers, Input: joinTexts(body, ""), Files: filesIn(c.body...),
	}
}

// fetches is for a function that takes a URL and options, as fetch does.
func fetches(c *call) {
	if c.first().client.is(pendingRequest) {
		c.answer()
		return
	}
	options := c.args.at(1, "")
	request := c.send("", arguments{c.first()})
	if request.setAll(options); !options.isMissing() && !options.isObject() {
		request.method = action.Hole // options that cannot be seen may name any method
	}
}

func makesRequest(c *call) { c.makeRequest("") }

// The calls of libcurl, as PHP and pycurl have them.

func setsCurlOption(c *call) {
	if request := c.args.at(0, "").client; request.is(pendingRequest) {
		request.setCurlOption(c.args.at(1, "").name, c.args.at(2, ""))
	}
}

func setsCurlOptions(c *call) {
	if request := c.args.at(0, "").client; request.is(pendingRequest) {
		for _, option := range c.args.at(1, "").items {
			request.setCurlOption(option.key, option)
		}
	}
}

func (c *client) setCurlOption(constant string, option value) {
	_, name := cutLast(constant)
	switch name = strings.ToLower(strings.TrimPrefix(name, "CURLOPT_")); name {
	case "post", "put":
		c.method = cmp.Or(c.method, name)
	case "upload":
		c.method = cmp.Or(c.method, "put")
	case "header": // only whether the answer's headers are shown
	default:
		c.set(name, option)
	}
}

func isURL(c *call) bool { return strings.Contains(c.receiver.text, "://") }

// givesURLPart is for the host or the path of a parsed URL.
func givesURLPart(c *call) {
	_, rest, _ := strings.Cut(c.receiver.text, "://")
	host, path, _ := strings.Cut(rest, "/")
	if c.result = textValue("/" + path); strings.HasPrefix(c.method, "host") {
		c.result = textValue(host)
	}
}

// joinsURL is for URL(path, base).
func joinsURL(c *call) {
	if c.result = c.first(); len(c.args) > 1 && !strings.Contains(c.result.text, "://") {
		c.result = textValue(strings.TrimSuffix(c.args[1].text, "/") + "/" + strings.TrimPrefix(c.result.text, "/"))
	}
}
