package audit

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlplog/otlploghttp"
	sdklog "go.opentelemetry.io/otel/sdk/log"
	"go.opentelemetry.io/otel/sdk/resource"

	"sayso/backend/history"
	"sayso/backend/store"
	"sayso/backend/team/org/remote"
)

const (
	logsPath = "/v1/logs"
	patience = 15 * time.Second
)

// sender sends batches to one collector. The SDK's own batch processor drops
// what it cannot send, so sender is the processor, and learns how each batch went.
type sender struct {
	provider *sdklog.LoggerProvider
	exporter *otlploghttp.Exporter
	batch    []sdklog.Record
	// status is the collector's last answer.
	status int
}

func newSender(ctx context.Context, home store.Home, c Collector) (*sender, error) {
	token, err := remote.Token(home, c.Endpoint)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(c.Endpoint)
	if err != nil {
		return nil, err
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), logsPath) + logsPath
	// Headers are always given, or those in OTEL_EXPORTER_OTLP_HEADERS would go to a collector that they are not for.
	headers := map[string]string{}
	if token != "" {
		headers["Authorization"] = "Bearer " + token
	}
	s := &sender{}
	s.exporter, err = otlploghttp.New(ctx,
		otlploghttp.WithEndpointURL(address.String()), otlploghttp.WithHeaders(headers),
		otlploghttp.WithRetry(otlploghttp.RetryConfig{Enabled: false}),
		otlploghttp.WithHTTPClient(&http.Client{Transport: s, CheckRedirect: remote.CheckRedirect, Timeout: patience}),
	)
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname()
	s.provider = sdklog.NewLoggerProvider(
		sdklog.WithProcessor(s), sdklog.WithAttributeCountLimit(-1), sdklog.WithAttributeValueLengthLimit(-1),
		sdklog.WithResource(resource.NewSchemaless(present(
			attribute.String("service.name", "sayso"), attribute.String("host.name", host),
			attribute.String("sayso.member", c.member), attribute.String("sayso.organization", c.Organization),
		)...)),
	)
	return s, nil
}

func (s *sender) send(ctx context.Context, records []history.Record) error {
	s.batch, s.status = s.batch[:0], 0
	logger := s.provider.Logger("sayso")
	for i := range records {
		logger.Emit(ctx, event(&records[i]))
	}
	err := s.exporter.Export(ctx, s.batch)
	switch {
	case s.status/100 == 2:
		// The SDK takes a partial success for an error, but OTLP forbids sending that batch again.
		return nil
	case s.status >= http.StatusBadRequest:
		return remote.StatusError(s.status)
	default:
		return err
	}
}

func (s *sender) close(ctx context.Context) { _ = s.provider.Shutdown(ctx) }

// RoundTrip implements http.RoundTripper.
func (s *sender) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		s.status = response.StatusCode
	}
	return response, err
}

// The methods of sdklog.Processor.

func (s *sender) OnEmit(_ context.Context, record *sdklog.Record) error {
	s.batch = append(s.batch, record.Clone())
	return nil
}

func (*sender) Enabled(context.Context, sdklog.EnabledParameters) bool { return true }
func (*sender) ForceFlush(context.Context) error                       { return nil }
func (s *sender) Shutdown(ctx context.Context) error                   { return s.exporter.Shutdown(ctx) }
