package remote

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colinmarc/hdfs/v2"
	"google.golang.org/protobuf/encoding/protowire"
)

// offerOf is a NameNode's answer that offers one way to log in.
func offerOf(method, service, host string) []byte {
	var auth []byte
	for i, text := range []string{method, "GSSAPI", service, host} {
		auth = protowire.AppendString(protowire.AppendTag(auth, protowire.Number(i+1), protowire.BytesType), text)
	}
	body := protowire.AppendBytes(protowire.AppendTag([]byte{0x10, 1}, 4, protowire.BytesType), auth)
	return protowire.AppendBytes(protowire.AppendBytes(nil, []byte{0x10, 0}), body)
}

func offering(t *testing.T, offer []byte) (address string) {
	t.Helper()
	uri, _ := listen(t, func(conn net.Conn) {
		_, _ = io.CopyN(io.Discard, conn, int64(len(negotiation)))
		_, _ = conn.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(offer))), offer...))
	})
	return strings.TrimPrefix(uri, "hdfs://")
}

func TestPrincipalIsTheNameNodes(t *testing.T) {
	for _, tt := range []struct{ method, host, setting, refusal string }{
		{"KERBEROS", "localhost", "=nn/_HOST@R", ""}, // the address is a number
		{"KERBEROS", "shared.example", "=nn/shared.example@R", ""},
		{"KERBEROS", "nn.example", ".pattern=*", ""},
		{"KERBEROS", "nn.example", ".pattern={nn,hdfs}/*@R", ""},
		{"KERBEROS", "nn.example", ".pattern=hdfs/*", "does not match"},
		{"KERBEROS", "nn.example", "=nn/_HOST@R", "is nn/nn.example"},
		{"KERBEROS", "localhost", "=hdfs/_HOST@R", "is nn/localhost"},
		{"KERBEROS", "localhost", "=", "neither"},
		{"SIMPLE", "", ".pattern=*", "does not offer Kerberos"},
	} {
		down, _ := listen(t, hangUp)
		address := offering(t, offerOf(tt.method, "nn", tt.host))
		c := newCluster(New(Options{Conf: site(principalKey + tt.setting)}).options, []string{strings.TrimPrefix(down, "hdfs://"), address}, "me")
		var options hdfs.ClientOptions
		err := errors.Join(c.usePrincipals(&options, "R"), c.Close())
		switch {
		case tt.refusal != "":
			if err == nil || !strings.Contains(err.Error(), tt.refusal) {
				t.Errorf("%+v: got %v", tt, err)
			}
		case err != nil || options.KerberosServicePrincipleName != "nn/_HOST" || len(options.Addresses) != 1 ||
			!strings.HasPrefix(options.Addresses[0], tt.host+":") || c.aliases[options.Addresses[0]] != address:
			t.Errorf("%+v: got %+v (%v)", tt, options, err)
		}
	}
}

func TestLeastProtection(t *testing.T) {
	for value, want := range map[string]string{"": "", "privacy": "privacy", "authentication,privacy": "authentication", "Privacy, Integrity": "integrity"} {
		if got := (Options{Conf: site(protectionKey + "=" + value)}).weakestProtection(); got != want {
			t.Errorf("%q: got %q", value, got)
		}
	}
}

func TestKerberosConfigurationIncludes(t *testing.T) {
	dir := t.TempDir()
	realm := func(name, kdc string) string { return "[realms]\r\n " + name + " = {\r\n  kdc = " + kdc + "\r\n }\r\n" }
	for name, text := range map[string]string{
		"krb5.conf":   "includedir $DIR/d\n[libdefaults]\ndefault_realm = LATE\ninclude $DIR/more\ndns_lookup_kdc = false\n" + realm("A", "a"),
		"more":        realm("B", "b"),
		"d/site.conf": "[libdefaults]\ndefault_realm = C\n" + realm("C", "c"),
		"d/site.bak":  realm("D", "d"),
		"loop":        "include $DIR/loop",
		"dangling":    "include $DIR/absent",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(strings.ReplaceAll(text, "$DIR", dir)), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	realms, err := loadRealms(dir + "/absent:" + dir + "/krb5.conf")
	if err != nil {
		t.Fatal(err)
	}
	kdcs := map[string][]string{}
	for _, r := range realms.Realms {
		kdcs[r.Realm] = r.KDC
	}
	if got := fmt.Sprint(realms.LibDefaults.DefaultRealm, kdcs); got != "Cmap[A:[a:88] B:[b:88] C:[c:88]]" {
		t.Errorf("got %s", got)
	}
	for name, want := range map[string]string{"loop": "more than 64", "dangling": "absent", "absent": "absent"} {
		if _, err := loadRealms(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzOffer(f *testing.F) {
	f.Add(offerOf("KERBEROS", "nn", "host"))
	f.Fuzz(func(t *testing.T, packet []byte) {
		if p, err := parseOffer(packet); err == nil && !strings.Contains(string(packet), p.host) {
			t.Errorf("made up %s", p)
		}
	})
}

func FuzzKerberosConfiguration(f *testing.F) {
	f.Add("include a\n[libdefaults]\ndefault_realm = R\n[realms]\nR = {\nkdc = k\n}\n")
	f.Add("[realms]\n}\nR = {}\n")
	f.Fuzz(func(t *testing.T, text string) {
		var c krb5Conf
		_ = c.add(text, func(string, string) error { return nil })
		if realms, err := c.parse(); (realms == nil) == (err == nil) {
			t.Errorf("got %v and %v", realms, err)
		}
	})
}
