package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/builtins"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

const flushTimeout = 5 * time.Second

// Serve runs the server until its client leaves or it is told to stop, and lets
// the calls in flight finish. The command must have the server flags.
func (a *App) Serve(command *cobra.Command) error {
	s, err := a.load(command, true)
	if err != nil {
		return err
	}
	protocol := command.OutOrStdout()
	if s.Server.Transport == "stdio" {
		os.Stdout = os.Stderr // whatever a hook prints stays out of the protocol
	}
	host := a.host(s, command.ErrOrStderr())
	options := a.options(host, command.ErrOrStderr())
	if s.Audit.File != "" {
		file, err := os.OpenFile(s.Audit.File, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		options.Audit = file
	}
	ctx := UntilStopped(command.Context())
	started, err := a.start(ctx, host)
	if err != nil {
		return err
	}
	var telemetry Telemetry
	if s.Telemetry.On() {
		if telemetry, err = a.Telemetry(ctx, host); err != nil {
			return err
		}
		defer telemetry.flush(ctx, host.Log)
		options.Observer = telemetry.Observer
	}
	options.Feedback = cmp.Or(a.Feedback, sinkOf(s))
	p, err := pipeline.New(a.Server, options)
	if err != nil {
		return err
	}
	server := mcp.New(p, mcp.Options{MaxBytes: s.Server.MaxRequestBytes, NeverAsk: s.Server.Approval == "token"})
	if s.Server.Transport == "stdio" {
		err = server.Stdio(ctx, &host.Caller, command.InOrStdin(), protocol)
	} else {
		err = a.serveHTTP(ctx, &site{Host: host, pipeline: p, mcp: server.HTTP(), started: started, metrics: telemetry.Metrics})
	}
	if err = errors.Join(err, p.Close()); err != nil {
		return &ExitError{ExitFailure, err}
	}
	return nil
}

func (t Telemetry) flush(ctx context.Context, log *slog.Logger) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	if t.Close == nil {
		return
	}
	if err := t.Close(ctx); err != nil {
		log.Error("telemetry was lost", "error", err)
	}
}

func (a *App) host(s *settings.Settings, log io.Writer) Host {
	var level slog.Level
	_ = level.UnmarshalText([]byte(s.Log.Level)) // the settings have checked it
	host := Host{
		Settings: s, Catalog: &a.Server.Catalog, Log: slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: level})),
		Caller: call.Caller{
			Profile: s.Server.Profile, Principal: s.Server.Principal, Scopes: s.Server.Scopes, Account: s.Server.Account,
			Toolset: s.Server.Toolset, Transport: s.Server.Transport,
		},
	}
	switch {
	case !a.needsLedger(s):
	case s.State.URL != "" && a.SharedLedger != nil:
		host.Ledger = ledger.New(*a.SharedLedger, s.State.URL)
	case a.Server.Ledger != nil:
		host.Ledger = ledger.New(*a.Server.Ledger, s.State.Dir)
	}
	return host
}

func (a *App) needsLedger(s *settings.Settings) bool {
	return a.Server.NeedsLedger() || s.Server.Auth.Mode == settings.AuthOAuth
}

func (a *App) options(host Host, audit io.Writer) pipeline.Options {
	s := host.Settings
	return pipeline.Options{
		Backends: s.Upstreams(), Ledger: host.Ledger, Secrets: s.Secrets(), Audit: audit, Log: host.Log,
		MaxResultBytes: s.Server.MaxResultBytes, CallsPerMinute: s.Server.CallsPerMinute, MaxConcurrent: s.Server.MaxConcurrent,
	}
}

// asOperator runs work with a pipeline of its own, which has every right and no ledger.
func (a *App) asOperator(host Host, work func(*pipeline.Pipeline, call.Client) error) error {
	host.Ledger = nil
	p, err := pipeline.New(a.Server, a.options(host, io.Discard))
	if err != nil {
		return err
	}
	operator := host.Caller
	operator.Profile, operator.Toolset = catalog.ProfileAdmin, ""
	return errors.Join(work(p, p.Client(&operator)), p.Close())
}

func (a *App) start(ctx context.Context, host Host) (started Started, err error) {
	if a.Start == nil {
		return started, nil
	}
	err = a.asOperator(host, func(_ *pipeline.Pipeline, client call.Client) (err error) {
		started, err = a.Start(ctx, client)
		return err
	})
	return started, err
}

func sinkOf(s *settings.Settings) builtin.Sink {
	switch {
	case s.Feedback.URL != "":
		return builtins.HTTPSink{URL: s.Feedback.URL, Token: s.Feedback.Token}
	case s.Feedback.File != "":
		return builtins.FileSink(s.Feedback.File)
	}
	return nil
}
