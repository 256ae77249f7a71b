package instance

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// CheckBackend asks each API whether it answers. It returns a line about each one that did, and lines on how the credentials are sent.
func (i *Instance) CheckBackend(ctx context.Context) (reports, credentials []string, err error) {
	err = i.asOperator(io.Discard, func(p *pipeline.Pipeline, client call.Client) (err error) {
		credentials, err = explainCredentials(ctx, p)
		if err != nil {
			return program.BackendFailure(err)
		}
		reports, err = i.probe(ctx, p, client)
		return err
	})
	return reports, credentials, err
}

func explainCredentials(ctx context.Context, p *pipeline.Pipeline) (all []string, err error) {
	for _, spec := range p.Catalog().Backends {
		lines, err := p.Backend(spec.Name).Explain(ctx)
		if err != nil {
			return all, err
		}
		for _, line := range lines {
			all = append(all, strings.TrimPrefix(spec.Name+": "+line, ": "))
		}
	}
	return all, nil
}

func (i *Instance) probe(ctx context.Context, p *pipeline.Pipeline, client call.Client) (reports []string, err error) {
	c := p.Catalog()
	if i.app.Start != nil {
		started, err := i.app.Start(ctx, client)
		if err != nil {
			return nil, err
		}
		return []string{started.Summary}, nil
	}
	if c.CheckTool != "" {
		if err := client.Call(ctx, c.CheckTool, struct{}{}, "", new(call.Result)); err != nil {
			return nil, program.BackendFailure(err)
		}
		return []string{c.CheckTool + " succeeded"}, nil
	}
	for _, spec := range c.Backends {
		report := "no tool calls an API"
		if c.Calls(spec.Name) {
			report, err = reach(ctx, p.Backend(spec.Name))
			if err != nil {
				return reports, program.BackendFailure(err)
			}
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// reach asks for the base URL without credentials. Any answer but a server error shows that the API is there.
func reach(ctx context.Context, backend *upstream.Backend) (string, error) {
	root := &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectRead}, Request: &catalog.Request{Method: http.MethodGet}}
	reply := backend.Send(ctx, &wire.Request{Tool: root}, "")
	report := fmt.Sprintf("%s answered %d", backend.BaseURL(), reply.Status)
	switch {
	case reply.Status == 0 && !reply.Transient():
		return "", upstream.Failure(reply, nil)
	case reply.Status == 0:
		return "", &fault.Error{Code: fault.UpstreamError, Message: reply.Err.Error(), Retryable: true}
	case reply.Status >= 500:
		return "", &fault.Error{Code: fault.UpstreamError, Message: report, Status: reply.Status}
	}
	return report + "; the credential was not tried", nil
}
