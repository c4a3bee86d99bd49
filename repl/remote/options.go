package remote

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"prevlen/help/lang"
)

const defaultTimeout = 10 * time.Second

// Options say which server to use and how to log in.
type Options struct {
	Host, Port     string        // 127.0.0.1 and 6379 if empty
	Socket         string        // the path of a unix socket, which overrides them
	Timeout        time.Duration // for connecting and logging in; 10 seconds if 0
	User, Password string
	DB             int
	Cluster        bool // follow MOVED and ASK
	RESP3          bool

	// Any of the others implies TLS, lest a forgotten flag send a password in the clear.
	TLS, Insecure          bool
	CACert, Cert, Key, SNI string
}

// SetURL sets the options that redis://[[user:]password@]host[:port][/db] or
// unix://[[user:]password@]/path[?db=db] gives. Its errors quote nothing, since
// a mistyped password can land in any part.
func (o *Options) SetURL(text string) error {
	if text == "" {
		return lang.Errorf("the URL is empty; is a variable not set?")
	}
	scheme, rest, _ := strings.Cut(text, "://")
	// The login is cut off first, as net/url refuses many characters that passwords have.
	if at := strings.LastIndexByte(rest, '@'); at >= 0 && rest[0] != '/' {
		if err := o.setLogin(rest[:at]); err != nil {
			return err
		}
		rest = rest[at+1:]
	}
	switch strings.ToLower(scheme) {
	case "rediss", "valkeys":
		o.TLS = true
		return o.setHost(rest)
	case "redis", "valkey":
		return o.setHost(rest)
	case "unix":
		return o.setSocket(rest)
	}
	return lang.Errorf("the URL must begin with redis://, rediss:// or unix://")
}

func (o *Options) setLogin(text string) error {
	user, password, named := strings.Cut(text, ":")
	if !named {
		user, password = "", user // as redis-cli reads it
	}
	user, userErr := url.PathUnescape(user)
	password, err := url.PathUnescape(password)
	if cmp.Or(userErr, err) != nil {
		return lang.Errorf("a percent sign in the URL's login must be written as %s", "%25")
	}
	o.User, o.Password = cmp.Or(user, o.User), password
	return nil
}

func (o *Options) setHost(text string) error {
	u, err := url.Parse("//" + text)
	if err != nil || strings.ContainsAny(text, "?#@") {
		return lang.Errorf("the URL is not redis://[[user:]password@]host[:port][/db]")
	}
	o.Host, o.Port = cmp.Or(u.Hostname(), o.Host), cmp.Or(u.Port(), o.Port)
	if o.Host == "" {
		return lang.Errorf("the URL has no host; is a variable not set?")
	}
	return o.setDB(strings.TrimPrefix(u.Path, "/"))
}

func (o *Options) setSocket(text string) error {
	path, db, _ := strings.Cut(text, "?db=")
	if path == "" || strings.Contains(path, "?") {
		return lang.Errorf("the URL is not unix://[[user:]password@]/path[?db=N]")
	}
	o.Socket = path
	return o.setDB(db)
}

func (o *Options) setDB(text string) error {
	if text == "" {
		return nil
	}
	db, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return lang.Errorf("the URL's database must be a number")
	}
	o.DB = int(db)
	return nil
}

func (o *Options) dialer() (d dialer, err error) {
	d = dialer{network: "tcp", timeout: cmp.Or(o.Timeout, defaultTimeout)}
	if o.Socket != "" {
		d.network = "unix"
	}
	d.tls, err = o.tlsConfig()
	return d, err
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
			return nil, lang.Errorf("CA certificate: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, lang.Errorf("CA certificate: %s holds no PEM certificate", o.CACert)
		}
	}
	if o.Cert != "" || o.Key != "" {
		pair, err := tls.LoadX509KeyPair(o.Cert, cmp.Or(o.Key, o.Cert))
		if err != nil {
			return nil, lang.Errorf("client certificate: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
