package telemetry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdk "go.opentelemetry.io/otel/sdk/trace"

	"github.com/mcpgen/mcpgen/runtime/internal/config"
)

const headersVariable = "OTEL_EXPORTER_OTLP_HEADERS"

// exporter posts spans in the JSON encoding of OTLP/HTTP. A batch that fails is dropped.
type exporter struct {
	address   string
	header    http.Header
	transport *http.Transport
}

func newExporter(s *config.Config) (*exporter, error) {
	u, err := url.Parse(s.Telemetry.OTLPEndpoint)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil {
		return nil, s.Refuse("telemetry.otlp_endpoint", "must be a full http or https URL, without a user")
	}
	if strings.Trim(u.Path, "/") == "" {
		u.Path = "/v1/traces"
	}
	e := &exporter{u.String(), http.Header{"Content-Type": {"application/json"}}, &http.Transport{Proxy: http.ProxyFromEnvironment}}
	for pair := range strings.FieldsFuncSeq(os.Getenv(headersVariable), func(r rune) bool { return r == ',' }) {
		name, encoded, paired := strings.Cut(pair, "=")
		text, err := url.PathUnescape(strings.TrimSpace(encoded))
		if !paired || err != nil {
			return nil, errors.New(headersVariable + " must be a list of name=value, with each value percent-encoded")
		}
		e.header.Set(strings.TrimSpace(name), text)
	}
	return e, nil
}

func (e *exporter) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	if len(spans) == 0 {
		return nil
	}
	body, err := json.Marshal(encode(spans), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = e.header
	resp, err := e.transport.RoundTrip(req)
	if err != nil {
		return fmt.Errorf("sending %d spans: %w", len(spans), err)
	}
	defer resp.Body.Close()
	_, _ = io.CopyN(io.Discard, resp.Body, 64<<10) // so that the connection is kept
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("sending %d spans: the collector answered %d", len(spans), resp.StatusCode)
	}
	return nil
}

func (e *exporter) Shutdown(context.Context) error {
	e.transport.CloseIdleConnections()
	return nil
}

type object = map[string]any

// encode takes spans of one provider, which share a resource.
func encode(spans []sdk.ReadOnlySpan) object {
	byScope := map[string][]object{}
	for _, s := range spans {
		name := s.InstrumentationScope().Name
		byScope[name] = append(byScope[name], encodeSpan(s))
	}
	var scopes []object
	for name, encoded := range byScope {
		scopes = append(scopes, object{"scope": object{"name": name}, "spans": encoded})
	}
	resource := object{"attributes": encodeAttributes(spans[0].Resource().Attributes())}
	return object{"resourceSpans": []object{{"resource": resource, "scopeSpans": scopes}}}
}

func encodeSpan(s sdk.ReadOnlySpan) object {
	span := object{
		"traceId": s.SpanContext().TraceID().String(), "spanId": s.SpanContext().SpanID().String(),
		"name": s.Name(), "kind": int(s.SpanKind()), "attributes": encodeAttributes(s.Attributes()),
		"startTimeUnixNano": strconv.FormatInt(s.StartTime().UnixNano(), 10),
		"endTimeUnixNano":   strconv.FormatInt(s.EndTime().UnixNano(), 10),
	}
	if s.Parent().IsValid() {
		span["parentSpanId"] = s.Parent().SpanID().String()
	}
	if s.Status().Code == codes.Error {
		const statusError = 2 // OTLP numbers its codes differently
		span["status"] = object{"code": statusError, "message": s.Status().Description}
	}
	return span
}

func encodeAttributes(attributes []attribute.KeyValue) (encoded []object) {
	for _, a := range attributes {
		kind := "stringValue"
		if a.Value.Type() == attribute.INT64 {
			kind = "intValue"
		}
		encoded = append(encoded, object{"key": string(a.Key), "value": object{kind: a.Value.String()}})
	}
	return encoded
}
