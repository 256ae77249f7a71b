GO ?= go
LINT_VERSION := v2.15.0
LINT := build/tools/golangci-lint-$(LINT_VERSION)
PROJECTS := specs/whop specs/whatshot examples/payments
# Examples that are modules of their own. Their output is not committed.
MODULES := examples/contracts examples/downstream
# The packages that have interop tests. make test has run the rest.
INTEROP = $(sort $(dir $(shell grep -rl --include='*_test.go' 'go:build.*interop' ./cmd ./generator ./internal ./runtime ./specs ./test)))
WHOP_SPEC ?= https://api.whop.com/api/v1/openapi.json

.PHONY: build mcpgen demo test lint generate fresh interop live chaos soak bench whop-full dist

# bin/mcpgen, bin/whop-mcp and bin/whatshot-mcp.
build:
	$(GO) build -o bin/ ./cmd/...

mcpgen:
	$(GO) build -o bin/ ./cmd/mcpgen

# Generates a server, builds it, and walks a real client through a refund.
demo: mcpgen
	bin/mcpgen generate -c examples/payments/mcpgen.yaml
	$(GO) build -o bin/ ./examples/payments/cmd/payments-mcp
	$(GO) run ./examples/payments/demo

test:
	$(GO) test ./...

lint: $(LINT)
	$(LINT) run

$(LINT):
	GOBIN=$(CURDIR)/build/tools $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv build/tools/golangci-lint $@

generate: mcpgen
	for project in $(PROJECTS); do bin/mcpgen generate -c $$project/mcpgen.yaml || exit; done
	$(GO) run ./generator/internal/reference
	for module in $(MODULES); do bin/mcpgen generate -c $$module/mcpgen.yaml && $(GO) -C $$module mod tidy || exit; done

fresh: mcpgen
	for project in $(PROJECTS); do bin/mcpgen generate --check -c $$project/mcpgen.yaml || exit; done
	$(GO) run ./generator/internal/reference -check
	$(GO) mod tidy -diff
	for module in $(MODULES); do bin/mcpgen generate -c $$module/mcpgen.yaml && $(GO) -C $$module mod tidy -diff || exit; done

# Real clients, servers, SDKs, a browser and PostgreSQL. It installs what is missing.
interop:
	test/interop/install.sh
	$(GO) test -tags interop -timeout 18m $(INTEROP)

# Gitea, Prefect and Jupyter Server, with each read called in many ways.
live:
	$(GO) test -tags interop ./test/live -v -timeout 30m -variants

chaos:
	test/interop/install.sh
	$(GO) test -tags interop ./runtime/test/chaos -v -run TestChaos -timeout 30m -payments 10000

soak:
	$(GO) test -tags soak ./test/soak -v -timeout 15m

bench:
	$(GO) run ./bench

# The server for Whop's whole API, from a file or Whop's published URL. It carries Whop's text, so it stays in build/.
whop-full: mcpgen
	bin/mcpgen generate -c specs/whop/mcpgen.yaml --spec "$(WHOP_SPEC)" --out build/whop-full/whop
	sed -e '/^\/\/go:generate/d' -e 's|/generated/whop"|/build/whop-full/whop"|' cmd/whop-mcp/main.go > build/whop-full/main.go
	$(GO) test ./build/whop-full/whop
	$(GO) build -o bin/whop-full-mcp ./build/whop-full

dist:
	scripts/dist.sh
