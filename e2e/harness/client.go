package harness

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

// Client returns a client of the server that never times out or retries.
func (s Server) Client(t testing.TB) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: s.Addr(), Protocol: 2, ReadTimeout: -1, WriteTimeout: -1, MaxRetries: -1})
	t.Cleanup(func() { client.Close() })
	return client
}

// Info returns a number from INFO.
func Info(t testing.TB, client *redis.Client, field string) float64 {
	t.Helper()
	info, err := client.Info(context.Background()).Result()
	if err != nil {
		t.Fatal(err)
	}
	return numberAfter(t, info, field)
}

// Resident is how many bytes of memory a process holds, on Linux.
func Resident(t testing.TB, process *os.Process) float64 {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	if err != nil {
		t.Fatal(err)
	}
	return 1024 * numberAfter(t, string(status), "VmRSS")
}

func numberAfter(t testing.TB, report, field string) float64 {
	t.Helper()
	_, rest, found := strings.Cut(report, "\n"+field+":")
	if !found {
		t.Fatalf("no %s in\n%s", field, report)
	}
	number, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	if err != nil {
		t.Fatal(err)
	}
	return number
}
