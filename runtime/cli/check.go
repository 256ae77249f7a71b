package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

func (a *App) checkBackend(command *cobra.Command) error {
	s, err := a.load(command, false)
	if err != nil {
		return err
	}
	host := a.host(s, io.Discard)
	return a.asOperator(host, func(p *pipeline.Pipeline, client call.Client) error {
		reports, err := a.probe(command.Context(), p, client)
		for _, report := range reports {
			err = errors.Join(err, say(command.OutOrStdout(), "backend ok: "+report))
		}
		return err
	})
}

func (a *App) probe(ctx context.Context, p *pipeline.Pipeline, client call.Client) (reports []string, err error) {
	c := p.Catalog()
	if a.Start != nil {
		started, err := a.Start(ctx, client)
		if err != nil {
			return nil, err
		}
		return []string{started.Summary}, nil
	}
	if c.CheckTool != "" {
		if err := client.Call(ctx, c.CheckTool, struct{}{}, "", new(call.Result)); err != nil {
			return nil, BackendFailure(err)
		}
		return []string{c.CheckTool + " succeeded"}, nil
	}
	for _, spec := range c.Backends {
		report := "no tool calls an API"
		if c.Calls(spec.Name) {
			if report, err = reach(ctx, p.Backend(spec.Name)); err != nil {
				return reports, BackendFailure(err)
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
	case reply.Status == 0:
		return "", &fault.Error{Code: fault.UpstreamError, Message: reply.Err.Error(), Retryable: true}
	case reply.Status >= 500:
		return "", &fault.Error{Code: fault.UpstreamError, Message: report, Status: reply.Status}
	}
	return report + "; the credential was not tried", nil
}

// BackendFailure gives a failed call the exit code of "backend check".
func BackendFailure(err error) error {
	if failure := fault.From(err); failure.Status == 0 && failure.Retryable {
		return &ExitError{ExitUnavailable, fmt.Errorf("backend unavailable: %w", err)}
	}
	return &ExitError{ExitContract, fmt.Errorf("backend contract check failed: %w", err)}
}
