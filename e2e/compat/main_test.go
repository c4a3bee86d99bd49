//go:build compat

// Package compat compares prevlen with a real Redis 8, and drives it with real
// clients. It needs redis-server, redis-cli and redis-benchmark on PATH, and
// redis-py in /usr/bin/python3.
package compat

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 60 * time.Second

func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Unsetenv("REDISCLI_AUTH")
	os.Unsetenv("PREVLEN_PASSWORD")
	harness.Main(m, "-race")
}

// startRedis starts a Redis that notices timeouts at once and sorts by bytes.
func startRedis(t *testing.T, args ...string) harness.Server {
	return harness.Redis(t, append([]string{"--loglevel", "nothing", "--hz", "500", "--locale-collate", "C", "--enable-debug-command", "yes"}, args...)...)
}

// onBoth runs a test on each server, so that Redis vouches for what it expects.
func onBoth(t *testing.T, test func(*testing.T, harness.Server), args ...string) {
	t.Run("redis", func(t *testing.T) { test(t, startRedis(t, args...)) })
	t.Run("prevlen", func(t *testing.T) { test(t, harness.Prevlen(t, args...)) })
}

type outcome struct {
	stdout, stderr string
	status         int
}

// run feeds input to a program and waits for its end.
func run(t *testing.T, input, program string, args ...string) outcome {
	t.Helper()
	return runReading(t, strings.NewReader(input), program, args...)
}

func runReading(t *testing.T, input io.Reader, program string, args ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || !cmd.ProcessState.Exited() || strings.Contains(stderr.String(), "DATA RACE") {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// succeed is run for a program that must exit with 0. It returns the standard output.
func succeed(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	result := run(t, input, program, args...)
	if result.status != 0 {
		t.Fatalf("%s %q exits with %d:\n%s%s", program, args, result.status, result.stdout, result.stderr)
	}
	return result.stdout
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("no %q in %q", part, text)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until ", what)
		}
	}
}
