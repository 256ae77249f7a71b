package instance

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/builtins"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/files"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/local"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/web"
)

// telemetryTimeout is how long a stopping server tries to send its last traces.
const telemetryTimeout = 5 * time.Second

// Streams are a server's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Log io.Writer
	// Terminal is how a person runs the server's other commands.
	Terminal local.Terminal
}

// Serve runs the server until its client leaves or ctx ends, and lets the calls in flight finish.
func (i *Instance) Serve(ctx context.Context, streams Streams) error {
	if err := i.CheckServing(); err != nil {
		return err
	}
	s, host := i.Settings, i.host(streams.Log)
	host.Ledger = i.newLedger()
	options := pipelineOptions(host, streams.Log)
	if s.Server.FilesDir != "" {
		root, err := i.openFolder()
		if err != nil {
			return invalid(err)
		}
		defer root.Close()
		options.Folder = &files.Folder{Root: root, MaxUpload: int64(s.Server.MaxRequestBytes)}
	}
	if s.Audit.File != "" {
		file, err := os.OpenFile(s.Audit.File, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		options.Audit = file
	}
	started, err := i.start(ctx, streams.Log)
	if err != nil {
		return err
	}
	telemetry, err := i.startTelemetry(ctx, host)
	if err != nil {
		return err
	}
	defer closeTelemetry(ctx, telemetry, host.Log)
	options.Observer, options.Feedback = telemetry.Observer, cmp.Or(i.app.Feedback, sinkOf(s))
	approvals := i.startApprovals(&host, &options.Approval, streams.Terminal)
	defer approvals.close()
	p, err := pipeline.New(i.app.Server, options)
	if err != nil {
		return err
	}
	if i.links.Code != nil && !s.IsNamedToolset(catalog.CodeToolset) {
		// The toolset cannot be offered beside an operation with the name of one of its tools.
		if stop, err := i.links.Code(p, s.Code); err == nil {
			defer stop()
		} else if s.Server.Toolset == catalog.CodeToolset {
			return err
		}
	}
	server := mcp.New(p, mcp.Options{MaxBytes: s.Server.MaxRequestBytes, MaxBytesInFlight: s.Server.MaxBytesInFlight})
	if s.Server.Transport == "stdio" {
		err = server.Stdio(ctx, &host.Caller, streams.In, streams.Out)
	} else {
		err = web.Serve(ctx, web.Parts{
			Host: host, Pipeline: p, MCP: server.HTTP(), AuthModes: i.links.AuthModes, Metrics: telemetry.Metrics, Ready: started.Ready,
			Inbox: approvals.hosted,
		})
	}
	if err := errors.Join(err, p.Close()); err != nil {
		return &program.ExitError{Code: program.ExitFailure, Err: err}
	}
	return nil
}

// openFolder refuses a folder from which a model could upload the ledger, which holds the secret that signs approvals.
func (i *Instance) openFolder() (*os.Root, error) {
	s := i.Settings
	state, _ := filepath.Abs(s.State.Dir)
	if within, err := filepath.Rel(s.Server.FilesDir, state); s.State.Dir != "" && err == nil && filepath.IsLocal(within) {
		return nil, s.Refuse("server.files_dir", "must not contain the state folder")
	}
	root, err := os.OpenRoot(s.Server.FilesDir)
	if err != nil {
		return nil, s.Refuse("server.files_dir", "must be a folder that exists and can be read")
	}
	return root, nil
}

func (i *Instance) start(ctx context.Context, log io.Writer) (started program.Started, err error) {
	if i.app.Start == nil {
		return started, nil
	}
	err = i.asOperator(log, func(_ *pipeline.Pipeline, client call.Client) (err error) {
		started, err = i.app.Start(ctx, client)
		return err
	})
	return started, err
}

func (i *Instance) startTelemetry(ctx context.Context, host program.Host) (program.Telemetry, error) {
	if !i.Settings.HasTelemetry() {
		return program.Telemetry{}, nil
	}
	return i.links.Telemetry(ctx, host)
}

func closeTelemetry(ctx context.Context, t program.Telemetry, log *slog.Logger) {
	if t.Close == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), telemetryTimeout)
	defer cancel()
	if err := t.Close(ctx); err != nil {
		log.Error("telemetry was lost", "error", err)
	}
}

func sinkOf(s *config.Config) builtin.Sink {
	switch {
	case s.Feedback.URL != "":
		return builtins.HTTPSink{URL: s.Feedback.URL, Token: s.Feedback.Token}
	case s.Feedback.File != "":
		return builtins.FileSink(s.Feedback.File)
	}
	return nil
}
