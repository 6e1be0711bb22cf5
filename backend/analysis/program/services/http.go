package services

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// content returns what a client sends from a file, or from standard input for "-".
func content(c *program.Call, name word.Word) word.Word {
	if name.Fits("-|/dev/stdin") {
		text, _ := c.Input()
		return text.Or(word.Unknown)
	}
	text, _ := c.Disk().Content(name)
	return text.Or(word.Unknown)
}

// sentFile finds the file in values such as @file, name=@file;type=x and name=<file.
func sentFile(value word.Word) (file word.Word, isSent bool) {
	name, file, found := value.ReplaceAll("=<", word.Of("=@")).Cut("@")
	file, _, _ = file.Cut(";")
	return file.Trim(`"`), found && !strings.ContainsAny(strings.TrimRight(name.Text(), ":="), `{"=: `)
}

// withFiles reads the files that values name, and puts their content in their place.
func withFiles(c *program.Call, values []word.Word) []word.Word {
	filled := slices.Clone(values)
	for i, value := range values {
		if file, isSent := sentFile(value); isSent {
			c.Read(file)
			name, _, _ := value.ReplaceAll("=<", word.Of("=@")).Cut("@")
			if !name.IsEmpty() {
				name = name.TrimRight(":=").Append("=")
			}
			filled[i] = word.Concat(name, content(c, file))
		}
	}
	return filled
}

func curl(c *program.Call) {
	// Each --next starts a request with flags of its own.
	if at := word.Index(c.Argv, "--next|-:"); at > 0 {
		c.Start(c.OwnedChild(c.Argv[:at]))
		c.Start(c.OwnedChild(word.Prepend("curl", c.Argv[at+1:])))
		return
	}
	request := outward.Request{
		Method: c.Value("request"), Headers: withFiles(c, c.Values("header")), Socket: c.Has("unix-socket"),
		Credentials: c.Values("user", "oauth2-bearer", "cookie", "user-agent", "referer"),
		Body:        word.Join(slices.Concat(withFiles(c, c.Values("data", "form")), c.Values("data-raw", "form-string")), "&"),
	}
	// These are HOST:PORT:OTHER, and a proxy is an address.
	if fields := strings.Split(reach.Expand(c, c.Value("connect-to", "resolve")), ":"); len(fields) > 2 {
		request.Detour = fields[2]
	} else {
		request.Detour = reach.Expand(c, c.Value("proxy"))
	}
	query := withFiles(c, c.Values("url-query"))
	switch {
	case c.Has("get"):
		query, request.Body = append(query, request.Body), word.Word{}
	case c.Has("upload-file"):
		request.Method, request.Body = request.Method.Or(word.Of("PUT")), content(c, c.Value("upload-file"))
	case c.Has("data", "data-raw", "form", "form-string"):
		request.Method = request.Method.Or(word.Of("POST"))
	}
	urls, outputs := slices.Concat(c.Operands, c.Values("url")), c.Values("output")
	if c.Has("config") {
		request, urls = withCurlConfig(c, request, urls)
	}
	for _, url := range urls {
		if request.URL = url; len(query) > 0 {
			request.URL = word.Concat(url, word.Of("?"), word.Join(query, "&"))
		}
		if url.Fits("smtp://*|smtps://*") {
			sendMail(c, reach.Finder(c).Host(reach.Expand(c, url)))
			continue
		}
		outward.Send(c, request)
		if c.Has("remote-name") {
			outputs = append(outputs, remoteName(url))
		}
	}
	if c.Has("verbose") {
		c.Log(word.Concat(word.Of("> "), word.Join(c.Values("header", "oauth2-bearer"), "\n> ")))
	}
	download(c, c.Value("output-dir"), outputs)
}

// withCurlConfig adds what a file of options says. One that cannot be read may say anything.
func withCurlConfig(c *program.Call, request outward.Request, urls []word.Word) (outward.Request, []word.Word) {
	text := content(c, c.Value("config"))
	if program.IsUnknownCode(text) {
		request.Method = request.Method.Or(word.Unknown)
		if len(urls) == 0 {
			urls = []word.Word{word.Unknown}
		}
	}
	for line := range text.Split("\n") {
		line = line.TrimLeft("- \t")
		end := strings.IndexAny(line.Text()+" ", " =:")
		switch name, value := line.Until(end), line.From(end).Trim(" =:\"\r"); {
		case name.Is("url"):
			urls = append(urls, value)
		case name.Fits("request|X"):
			request.Method = value
		case name.Fits("header|H"):
			request.Headers = append(request.Headers, value)
		case name.Fits("d|data*|json|F|form*|T|upload-file"):
			request.Body = word.Concat(request.Body, value)
		}
	}
	return request, urls
}

func remoteName(url word.Word) word.Word {
	url, _, _ = url.Cut("?")
	return url.Map(path.Base)
}

func download(c *program.Call, folder word.Word, names []word.Word) {
	for _, name := range names {
		if !name.Is("-") {
			c.Write(action.Overwrite, program.InFolder(folder, name))
		}
	}
}

func wget(c *program.Call) {
	request := outward.Request{Method: c.Value("method"), Headers: c.Values("header"), Body: c.Value("post-data", "body-data")}
	if file := c.Value("post-file", "body-file"); !file.IsEmpty() {
		request.Body = content(c, file)
	}
	if c.Has("post-data") {
		request.Method = word.Of("POST")
	}
	for _, url := range c.Operands {
		request.URL = url
		if outward.Send(c, request); !c.Has("output-document", "spider") {
			// Without -O, wget picks a new name rather than overwrite.
			c.Write(action.Edit, program.InFolder(c.Value("directory-prefix"), remoteName(url)))
		}
	}
	download(c, word.Word{}, c.Values("output-document"))
}

// httpie follows HTTPie and its kind, whose operands are a method, a URL, and then headers and fields.
func httpie(c *program.Call) {
	request, items := outward.Request{Credentials: c.Values("auth"), Body: c.Value("raw")}, c.Operands
	if word.Fits(strings.ToUpper(c.Operand(0).Text()), "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|PURGE") {
		request.Method, items = items[0], items[1:]
	}
	if len(items) == 0 || c.Has("offline") {
		return
	}
	if request.URL = items[0]; request.URL.HasPrefix(":") {
		request.URL = word.Concat(word.Of("localhost"), request.URL)
	}
	var fields []word.Word
	for _, item := range withFiles(c, items[1:]) {
		switch separator := item.From(max(0, strings.IndexAny(item.Text(), ":="))); {
		case separator.HasPrefix("=="):
			request.URL = word.Concat(request.URL, word.Of("?"), item)
		case separator.HasPrefix(":") && !separator.HasPrefix(":="):
			request.Headers = append(request.Headers, item)
		default:
			fields = append(fields, item)
		}
	}
	if input, _ := c.Input(); !c.Has("ignore-stdin") {
		request.Body = request.Body.Or(word.Join(fields, "&")).Or(input)
	}
	request.Body = request.Body.Or(word.Join(fields, "&"))
	outward.Send(c, request)
}
