package remote

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/jcmturner/gokrb5/v8/client"
	"github.com/jcmturner/gokrb5/v8/credentials"
)

func (o Options) usesKerberos() bool {
	return strings.EqualFold(o.get("hadoop.security.authentication"), "kerberos")
}

// kerberosClient logs in with the tickets that kinit left. It never reads a keytab or a password.
func (o Options) kerberosClient() (*client.Client, error) {
	tickets, err := o.ticketCache()
	if err != nil {
		return nil, err
	}
	realms, err := loadRealms(cmp.Or(o.Getenv("KRB5_CONFIG"), "/etc/krb5.conf"))
	if err != nil {
		return nil, fmt.Errorf("reading the Kerberos configuration: %w", err)
	}
	return client.NewFromCCache(tickets, realms)
}

func (o Options) ticketCache() (tickets *credentials.CCache, err error) {
	name := cmp.Or(o.Getenv("KRB5CCNAME"), fmt.Sprintf("/tmp/krb5cc_%d", os.Getuid()))
	file := strings.TrimPrefix(name, "FILE:")
	if kind, _, found := strings.Cut(file, ":"); found && !strings.Contains(kind, "/") {
		return nil, fmt.Errorf("the Kerberos ticket cache is of type %s, and only FILE caches can be read", kind)
	}
	defer func() {
		if recover() != nil { // the library does not check lengths
			tickets, err = nil, fmt.Errorf("the Kerberos ticket cache %s is damaged (run kinit)", file)
		}
	}()
	if tickets, err = credentials.LoadCCache(file); err != nil {
		return nil, fmt.Errorf("no Kerberos ticket (run kinit): %w", err)
	}
	return tickets, nil
}
