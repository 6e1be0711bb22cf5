package checker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"sayso/backend/history/spool"
	"sayso/backend/keychain"
	"sayso/backend/store"
)

// maxReplyTokens leaves a reasoning model room to think.
const maxReplyTokens = 2048

// client speaks to one model.
type client struct {
	endpoint   endpoint
	model, key string
	timeout    time.Duration
}

func newClient(home store.Home, config store.CheckerConfig) (*client, error) {
	e, err := parseEndpoint(config.Endpoint)
	if err != nil || config.Model == "" {
		return nil, cmp.Or(err, errNotSet)
	}
	key, err := keychain.Get(home, e.keyName())
	switch {
	case err == nil, e.nearby():
	case errors.Is(err, keychain.ErrNotFound):
		return nil, fmt.Errorf(`no key is stored for %s: add one in Settings, or with "sayso config set checker.key"`, e.Host)
	default:
		return nil, fmt.Errorf("its key could not be read: %w", err)
	}
	seconds := cmp.Or(max(config.TimeoutSeconds, 0), store.DefaultConfig().Checker.TimeoutSeconds)
	return &client{e, config.Model, key, time.Duration(seconds) * time.Second}, nil
}

// ask puts a question to the model. With an error, the check still tells the time and tokens spent.
func (c *client) ask(ctx context.Context, question string) (spool.Check, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	start := time.Now()
	plain := openai.ChatCompletionNewParams{
		Model:    c.model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(instructions), openai.UserMessage(question)},
	}
	strict := plain
	strict.Temperature, strict.MaxCompletionTokens = openai.Float(0), openai.Int(maxReplyTokens)
	strict.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
		JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "verdict", Strict: openai.Bool(true), Schema: verdictSchema},
	}
	reply, status, err := c.send(ctx, strict)
	// Providers differ in which options they take: OpenAI's reasoning models refuse a temperature, and others a schema.
	if status == http.StatusBadRequest || status == http.StatusUnprocessableEntity {
		reply, status, err = c.send(ctx, plain)
	}
	check := spool.Check{Model: c.model, Millis: time.Since(start).Milliseconds()}
	if err != nil {
		return check, c.explain(ctx, status, err)
	}
	check.InputTokens, check.OutputTokens = reply.Usage.PromptTokens, reply.Usage.CompletionTokens
	if len(reply.Choices) != 1 {
		return check, errMalformed
	}
	check.Allowed, check.Reason, err = parseVerdict(reply.Choices[0].Message.Content)
	return check, err
}

func (c *client) send(ctx context.Context, params openai.ChatCompletionNewParams) (*openai.ChatCompletion, int, error) {
	// A service of its own, unlike the SDK's client, takes no key or address from the environment.
	service := openai.NewChatCompletionService(option.WithBaseURL(c.endpoint.String()), option.WithAPIKey(c.key), option.WithMaxRetries(0))
	var response *http.Response
	reply, err := service.New(ctx, params, option.WithResponseInto(&response)) //nolint:bodyclose // the SDK reads and closes it
	if err == nil && reply == nil {
		err = errMalformed
	}
	if response == nil {
		return reply, 0, err
	}
	return reply, response.StatusCode, err
}

func (c *client) explain(ctx context.Context, status int, err error) error {
	host := c.endpoint.Host
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("%s timed out after %s", host, c.timeout)
	case status == 0:
		if cause, ok := errors.AsType[*url.Error](err); ok {
			err = cause.Err
		}
		return fmt.Errorf("%s could not be reached: %w", host, err)
	case status < http.StatusBadRequest:
		return errMalformed
	case status == http.StatusTooManyRequests:
		return fmt.Errorf("%s is at its rate limit or out of credit", host)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Errorf(`%s wants a valid key: store one in Settings, or with "sayso config set checker.key"`, host)
	}
	message := http.StatusText(status)
	if refusal, ok := errors.AsType[*openai.Error](err); ok && (c.key == "" || !strings.Contains(refusal.Message, c.key)) {
		message = cmp.Or(refusal.Message, message)
	}
	return fmt.Errorf("%s answered %d: %s", host, status, sentence(message))
}
