// Package instance assembles a server from a program and an operator's settings, and runs it.
package instance

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"slices"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Instance is a program with its settings.
type Instance struct {
	Settings *config.Config

	app   *program.App
	links *program.Links
}

// Load reads the settings from the file, if there is one, the variables and the flags.
func Load(app *program.App, file string, flags []config.Flag) (*Instance, error) {
	s, err := config.Load(&app.Server.Catalog, file, flags, app.Tables)
	if err == nil && app.Check != nil {
		err = app.Check(&s.Settings)
	}
	if err := errors.Join(err, app.Server.Check()); err != nil {
		return nil, invalid(err)
	}
	i := &Instance{Settings: s, app: app, links: program.LinksOf(app)}
	if err := i.checkRefreshToken(); err != nil {
		return nil, invalid(err)
	}
	return i, nil
}

// Catalog has the tools that the program serves.
func (i *Instance) Catalog() *catalog.Catalog { return &i.app.Server.Catalog }

// CheckServing adds the rules that matter only to a server that clients will reach.
func (i *Instance) CheckServing() error {
	err := i.Settings.CheckServing(config.Linked{
		AuthModes: slices.Collect(maps.Keys(i.links.AuthModes)), NeedsLedger: i.NeedsLedger(),
		SharedLedger: i.links.SharedLedger != nil, Telemetry: i.links.Telemetry != nil, Code: i.links.Code != nil,
	})
	if err != nil {
		return invalid(err)
	}
	return nil
}

func invalid(err error) error { return fmt.Errorf("configuration invalid: %w", err) }

// host has no ledger: whoever gives it one must close that.
func (i *Instance) host(log io.Writer) program.Host {
	s := i.Settings
	var level slog.Level
	_ = level.UnmarshalText([]byte(s.Log.Level)) // the settings have checked it
	return program.Host{
		Settings: s, Catalog: &i.app.Server.Catalog, Log: slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: level})),
		Caller: call.Caller{
			Profile: s.Server.Profile, Principal: s.Server.Principal, Scopes: s.Server.Scopes, Account: s.Server.Account,
			Toolset: s.Server.Toolset, Transport: s.Server.Transport,
		},
	}
}

func pipelineOptions(host program.Host, audit io.Writer) pipeline.Options {
	s := host.Settings
	return pipeline.Options{
		Backends: s.Upstreams(), Ledger: host.Ledger, Secrets: s.Secrets(), Audit: audit, Log: host.Log,
		Approval:       approval.Options{Mode: approval.Mode(s.Server.Approval), Environment: s.Server.Environment},
		MaxResultBytes: s.Server.MaxResultBytes, CallsPerMinute: s.Server.CallsPerMinute, MaxConcurrent: s.Server.MaxConcurrent,
	}
}

// asOperator runs work with a pipeline of its own, which has every right. It has a ledger only for a refresh token.
func (i *Instance) asOperator(log io.Writer, work func(*pipeline.Pipeline, call.Client) error) error {
	host := i.host(log)
	if i.Settings.RefreshTokenKey() != "" {
		host.Ledger = i.newLedger()
		host.Ledger.Keeping.For = 0 // pruning is the server's job
	}
	p, err := pipeline.New(i.app.Server, pipelineOptions(host, io.Discard))
	if err != nil {
		return err
	}
	operator := host.Caller
	operator.Profile, operator.Toolset = catalog.ProfileAdmin, ""
	return errors.Join(work(p, p.Client(&operator)), p.Close())
}
