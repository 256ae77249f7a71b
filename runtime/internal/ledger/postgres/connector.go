package postgres

import (
	"context"
	"database/sql/driver"
	"errors"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// connector keeps statements prepared unless a pooler is in the way. A pooler
// may run each transaction in another session, which lacks them. Doing without
// them everywhere would have every statement planned under the writers' lock.
type connector struct {
	driver.Connector
	unprepared driver.Connector
	pooled     atomic.Bool
}

func newConnector(config pgx.ConnConfig) driver.Connector {
	direct := stdlib.GetConnector(config)
	if config.DefaultQueryExecMode != pgx.QueryExecModeCacheStatement {
		return direct // the URL has chosen
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	return &connector{Connector: direct, unprepared: stdlib.GetConnector(config)}
}

func (c *connector) Connect(ctx context.Context) (driver.Conn, error) {
	if c.pooled.Load() {
		return c.unprepared.Connect(ctx)
	}
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	// A pooler greets its client with a process id of its own making.
	session, process := conn.(*stdlib.Conn).Conn(), uint32(0)
	if err := session.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&process); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	if process == session.PgConn().PID() {
		return conn, nil
	}
	c.pooled.Store(true)
	_ = conn.Close()
	return c.unprepared.Connect(ctx)
}
