//go:build compat

package compat

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"prevlen/e2e/harness"
)

// selfSigned writes a certificate for localhost that is its own authority.
func selfSigned(t *testing.T) (certPath, keyPath string) {
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{
		DNSNames: []string{"localhost"}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "localhost"
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
	write := func(kind string, content []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		check(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600))
		return path
	}
	return write("CERTIFICATE", cert), write("PRIVATE KEY", key)
}

func TestRemoteTLS(t *testing.T) {
	cert, key := selfSigned(t)
	port := harness.FreePort(t)
	redis := startRedis(t, "--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert)
	plain := dial(t, redis)
	plain.ask("PING", "+PONG") // by now both ports listen
	identity := []string{"--cert", cert, "--key", key}
	with := func(args ...string) []string { return slices.Concat(identity, args) }

	equal(t, "rediss", shell(t, "PING", with("--cacert", cert, "-u", "rediss://localhost:"+port)...), "PONG\n")
	equal(t, "--sni", shell(t, "PING", with("--tls", "--cacert", cert, "--sni", "localhost", "-p", port)...), "PONG\n")
	equal(t, "--insecure", shell(t, "PING", with("--tls", "--insecure", "-p", port)...), "PONG\n")
	bulk := strings.Repeat("ECHO "+strings.Repeat("x", 20_000)+"\n", 500)
	equal(t, "a long pipeline", len(shell(t, bulk, with("--insecure", "-p", port)...)), 500*len(`""`+"\n")+500*20_000)

	refused(t, "unknown authority", with("-u", "rediss://localhost:"+port)...)
	refused(t, "127.0.0.1", with("--tls", "--cacert", cert, "-p", port)...)
	refused(t, "no PEM certificate", with("--tls", "--cacert", key, "-p", port)...)
	refused(t, "localhost:"+port, "--cacert", cert, "-u", "rediss://localhost:"+port)
	plain.ask("CONFIG SET tls-auth-clients no", "+OK")
	equal(t, "no client certificate", shell(t, "PING", "--cacert", cert, "-u", "rediss://localhost:"+port), "PONG\n")
}
