VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BUILD := -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
TESTFLAGS ?=
FUZZTIME ?= 5m
SOAKTIME ?= 10m

# Redis, Valkey and the linter, if `make tools` has installed them.
TOOLS ?= $(CURDIR)/.tools
export PATH := $(TOOLS)/redis/bin:$(TOOLS)/valkey/bin:$(TOOLS)/lint/bin:$(PATH)
export REDIS62 ?= $(TOOLS)/redis62/bin/redis-server
export CGO_ENABLED ?= $(if $(findstring -race,$(TESTFLAGS)),1,0)

.PHONY: build install web test compat terminal browser limits soak fuzz bench bench-web lint docs tools dist clean

build:
	go build $(BUILD) -o prevlen .

install:
	go install $(BUILD) .

web: # needs only Go
	go run ./repl/web/build $(VERSION) dist/prevlen.html

test: # needs only Go
	go test $(TESTFLAGS) ./...

compat: # needs Redis 8 and 6.2, Valkey, and Debian's python3-redis and python3-kombu
	CGO_ENABLED=1 go test -count=1 -timeout 30m -tags compat $(TESTFLAGS) ./e2e/compat

terminal: # needs tmux
	go test -count=1 -timeout 30m -tags terminal $(TESTFLAGS) ./e2e/terminal

browser: web repl/web/node_modules # needs Node.js and Chromium
	node --test repl/web/test/page.test.js

limits: # needs Linux, and 8 GB of memory
	go test -count=1 -timeout 30m -tags limits $(TESTFLAGS) ./e2e/limits

soak: # needs Linux
	go test -count=1 -timeout 0 -tags limits -v -run Soak ./e2e/limits -soak $(SOAKTIME)

fuzz:
	@set -e; grep -rHo '^func Fuzz[A-Za-z0-9]*' --include '*_test.go' engine help repl | while IFS=': ' read -r file _ name; do \
		echo "$$name in $$file"; \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) ./$$(dirname $$file); \
	done

bench: # needs Linux, Redis 8 and Valkey; WORK is a pattern that picks rows
	go test -count=1 -timeout 0 -tags bench -run '^$$' -bench '$(or $(WORK),.)' -benchtime 1x ./e2e/bench

bench-web: web repl/web/node_modules # needs Node.js and Chromium
	node repl/web/test/bench.js

lint: repl/web/node_modules
	golangci-lint run ./...
	go vet -tags bench,compat,limits,terminal ./...
	GOOS=darwin go vet ./...
	GOOS=windows go vet ./...
	GOOS=js GOARCH=wasm go vet ./repl/web/worker ./repl/shell ./repl/lesson ./repl/check
	GOOS=js GOARCH=wasm golangci-lint run ./repl/web/worker
	npm --prefix repl/web run --silent lint

repl/web/node_modules: repl/web/package-lock.json
	npm --prefix repl/web ci --silent
	touch $@

docs: build
	./prevlen check --complete README.md README.zh.md $$(grep -l '^redis> ' docs/*.md)

tools: $(TOOLS)/redis $(TOOLS)/redis62 $(TOOLS)/valkey $(TOOLS)/lint # needs micromamba

$(TOOLS)/redis: PACKAGE := redis-server=8
$(TOOLS)/redis62: PACKAGE := redis-server=6.2
$(TOOLS)/valkey: PACKAGE := valkey-server
$(TOOLS)/lint: PACKAGE := golangci-lint=2.12.2
$(TOOLS)/%:
	micromamba create -y -q -p $@ -c conda-forge '$(PACKAGE)'

dist: build
	rm -rf dist && mkdir -p dist/completions
	$(MAKE) web
	for shell in bash zsh fish powershell; do ./prevlen completion $$shell > dist/completions/prevlen.$$shell; done
	set -e; for platform in $(PLATFORMS); do \
		name=prevlen-$(VERSION)-$$platform; mkdir dist/$$name; \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} go build $(BUILD) -o dist/$$name/ .; \
		cp -R README.md README.zh.md CHANGELOG.md docs dist/completions dist/$$name; \
		tar -C dist -czf dist/$$name.tar.gz $$name; rm -r dist/$$name; \
	done
	rm -r dist/completions
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz prevlen.html > SHA256SUMS

clean:
	rm -rf prevlen dist
