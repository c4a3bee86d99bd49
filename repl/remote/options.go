package remote

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
)

// Options say which server to use and how to log in.
type Options struct {
	Host, Port     string // 127.0.0.1 and 6379 if empty
	User, Password string
	DB             int
	Cluster        bool // follow MOVED and ASK
	RESP3          bool

	// Any of the others implies TLS, lest a forgotten flag send a password in the clear.
	TLS, Insecure          bool
	CACert, Cert, Key, SNI string

	Notify func(text string)  // hears of redirects and reconnections; text is safe to print
	OnPush func(reply []byte) // gets replies that answer no command, valid during the call
}

// SetURL sets the options that redis://[[user:]password@]host[:port][/db]
// gives. Its errors quote nothing, since a mistyped password can land in any part.
func (o *Options) SetURL(text string) error {
	u, err := url.Parse(text)
	if err != nil || u.Opaque != "" || strings.ContainsAny(text, "?#") {
		return errors.New("the URL is not redis://[[user:]password@]host[:port][/db]; percent-encode any of / ? # % in a password")
	}
	switch u.Scheme {
	case "redis", "valkey":
	case "rediss", "valkeys":
		o.TLS = true
	default:
		return errors.New("the URL must begin with redis:// or rediss://")
	}
	if path := strings.TrimPrefix(u.Path, "/"); path != "" {
		db, err := strconv.ParseUint(path, 10, 31)
		if err != nil {
			return errors.New("the URL's path must be a database number")
		}
		o.DB = int(db)
	}
	o.Host, o.Port = cmp.Or(u.Hostname(), o.Host), cmp.Or(u.Port(), o.Port)
	if password, named := u.User.Password(); named {
		o.User, o.Password = cmp.Or(u.User.Username(), o.User), password
	} else if u.User != nil {
		o.Password = u.User.Username() // as redis-cli reads it
	}
	return nil
}

// tlsConfig returns nil for a plain connection.
func (o *Options) tlsConfig() (*tls.Config, error) {
	if !o.TLS && !o.Insecure && cmp.Or(o.CACert, o.Cert, o.Key, o.SNI) == "" {
		return nil, nil
	}
	config := &tls.Config{ServerName: o.SNI, InsecureSkipVerify: o.Insecure}
	if o.CACert != "" {
		pem, err := os.ReadFile(o.CACert)
		if err != nil {
			return nil, fmt.Errorf("CA certificate: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("CA certificate: %s holds no PEM certificate", o.CACert)
		}
	}
	if o.Cert != "" || o.Key != "" {
		pair, err := tls.LoadX509KeyPair(o.Cert, cmp.Or(o.Key, o.Cert))
		if err != nil {
			return nil, fmt.Errorf("client certificate: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
