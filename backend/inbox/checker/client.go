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

	"github.com/sashabaranov/go-openai"

	"sayso/backend/history/spool"
	"sayso/backend/store"
	"sayso/backend/store/keychain"
)

const (
	// maxReplyTokens leaves a reasoning model room to think.
	maxReplyTokens = 2048
	// temperature stands for zero, which the library would leave out.
	temperature = 0.0001
)

var errTooLong = fmt.Errorf("the model used up its %d tokens before it decided: choose one that thinks less", maxReplyTokens)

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
	reply, err := c.send(ctx, question)
	check := spool.Check{Model: c.model, Millis: time.Since(start).Milliseconds()}
	if err != nil {
		return check, c.explain(ctx, err)
	}
	check.InputTokens, check.OutputTokens = int64(reply.Usage.PromptTokens), int64(reply.Usage.CompletionTokens)
	if len(reply.Choices) != 1 {
		return check, errMalformed
	}
	choice := reply.Choices[0]
	content := strings.TrimSpace(choice.Message.Content)
	// LM Studio holds a reasoning model's thoughts to the schema, and ends the reply with them.
	if content == "" && choice.FinishReason == openai.FinishReasonStop {
		content = choice.Message.ReasoningContent
	}
	check.Allowed, check.Reason, err = parseVerdict(content)
	if err != nil && choice.FinishReason == openai.FinishReasonLength {
		err = errTooLong
	}
	return check, err
}

// send tries the forms of a request in turn, since providers differ in which options they take.
func (c *client) send(ctx context.Context, question string) (reply openai.ChatCompletionResponse, err error) {
	config := openai.DefaultConfig(c.key)
	config.BaseURL = c.endpoint.String()
	api := openai.NewClientWithConfig(config)
	for _, request := range c.requests(question) {
		reply, err = api.CreateChatCompletion(ctx, request)
		if status, _ := refusal(err); status != http.StatusBadRequest && status != http.StatusUnprocessableEntity {
			break
		}
	}
	return reply, err
}

// requests puts the older name of the token limit first. OpenAI's reasoning models
// refuse that one, but Ollama ignores the newer one, and would think without end.
func (c *client) requests(question string) []openai.ChatCompletionRequest {
	plain := openai.ChatCompletionRequest{Model: c.model, Messages: []openai.ChatCompletionMessage{
		{Role: openai.ChatMessageRoleSystem, Content: instructions}, {Role: openai.ChatMessageRoleUser, Content: question},
	}}
	structured := plain
	structured.ResponseFormat = &openai.ChatCompletionResponseFormat{
		Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "verdict", Strict: true, Schema: verdictSchema},
	}
	usual, reasoning := structured, structured
	usual.Temperature, usual.MaxTokens = temperature, maxReplyTokens //nolint:staticcheck // Deprecated by OpenAI alone.
	reasoning.MaxCompletionTokens = maxReplyTokens
	if openai.NewReasoningValidator().Validate(usual) != nil {
		return []openai.ChatCompletionRequest{reasoning, plain}
	}
	return []openai.ChatCompletionRequest{usual, reasoning, plain}
}

// refusal returns the status and message with which a request was refused, or zero.
func refusal(err error) (status int, message string) {
	if refused, ok := errors.AsType[*openai.RequestError](err); ok {
		return refused.HTTPStatusCode, ""
	}
	if refused, ok := errors.AsType[*openai.APIError](err); ok {
		return refused.HTTPStatusCode, refused.Message
	}
	return 0, ""
}

func (c *client) explain(ctx context.Context, err error) error {
	host := c.endpoint.Host
	status, message := refusal(err)
	transport, unreachable := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("%s timed out after %s", host, c.timeout)
	case unreachable:
		return fmt.Errorf("%s could not be reached: %w", host, transport.Err)
	case status == 0:
		return errMalformed
	case status == http.StatusTooManyRequests:
		return fmt.Errorf("%s is at its rate limit or out of credit", host)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Errorf(`%s wants a valid key: store one in Settings, or with "sayso config set checker.key"`, host)
	case message == "" || c.key != "" && strings.Contains(message, c.key):
		message = http.StatusText(status)
	}
	return fmt.Errorf("%s answered %d: %s", host, status, sentence(message))
}
