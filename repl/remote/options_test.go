package remote

import (
	"fmt"
	"strings"
	"testing"
)

func TestSetURL(t *testing.T) {
	for url, want := range map[string]string{
		"redis://":                       "h 1 u p 2 false",
		"redis://host/":                  "host 1 u p 2 false",
		"rediss://me:a%40b@[::1]:7000/0": "::1 7000 me a@b 0 true",
		"valkey://secret@host":           "host 1 u secret 2 false",
		"redis://:a:b@:7000/15":          "h 7000 u a:b 15 false",
		"redis://me:^{| 密码/?#@x@host":    "host 1 me ^{| 密码/?#@x 2 false",
		"unix:///run/a@b.sock":           "h 1 u p 2 false /run/a@b.sock",
		"unix://me:pw@/run/r.sock?db=3":  "h 1 me pw 3 false /run/r.sock",
	} {
		o := Options{Host: "h", Port: "1", User: "u", Password: "p", DB: 2}
		err := o.SetURL(url)
		if got := strings.TrimSpace(fmt.Sprintln(o.Host, o.Port, o.User, o.Password, o.DB, o.TLS, o.Socket)); got != want || err != nil {
			t.Errorf("%s gives %s, %v; want %s", url, got, err, want)
		}
	}
}

func TestBadURLsKeepTheirSecret(t *testing.T) {
	for _, url := range []string{
		"me:secret@host", "secret://host", "redis:secret", "redis://me:secret", "", "unix://", "redis://me:secret%@host",
		"unix:///s?password=secret", "redis://host?password=secret", "redis://:secret@host/-1", "redis://", "redis://:secret@:7000",
	} {
		if err := new(Options).SetURL(url); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gives %v", url, err)
		}
	}
}
