package maven_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"jarscan/resolve/internal/maven"
)

func readSettings(t testing.TB, folder, text string) (*maven.Settings, error) {
	write(t, folder, map[string]string{"ivysettings.xml": text})
	getenv := func(name string) string { return map[string]string{"PASSWORD": "p@ss"}[name] }
	return maven.ReadSettings(filepath.Join(folder, "ivysettings.xml"), map[string]string{"user.home": folder}, getenv)
}

func settingsWith(parts string) string {
	return `<ivysettings><settings defaultResolver="main"/>` + parts + "</ivysettings>"
}

func TestSettings(t *testing.T) {
	private, folder := serve(t, leaves.files(), refusesStrangers), t.TempDir()
	write(t, folder, map[string]string{
		"site.properties":    "root=" + private.root(),
		"more.xml":           `<ivysettings><resolvers><ibiblio name="private" m2compatible="true" root="${root}"/></resolvers></ivysettings>`,
		"own/g/a/ivy-1.xml":  `<ivy-module><dependencies><dependency org="g" name="x" rev="2" conf="compile->default(compile)"/></dependencies></ivy-module>`,
		"own/jars/a-1.jar":   "a",
		"unused/g/b/b-1.jar": "b",
	})
	text := settingsWith(`<properties environment="env"/><properties file="site.properties"/><property name="user" value="me"/>
		<credentials host="127.0.0.1" realm="any" username="${user}" passwd="${env.PASSWORD}"/><include file="more.xml"/><resolvers>
		<filesystem name="unused"><artifact pattern="${user.home}/unused/[organisation]/[module]/[artifact]-[revision].[ext]"/></filesystem>
		<chain name="main"><resolver ref="private"/><filesystem name="own">
			<ivy pattern="${ivy.settings.dir}/own/[organisation]/[module]/ivy-[revision].xml"/>
			<artifact pattern="${user.home}/own/[type]s/[artifact]-[revision](-[classifier]).[ext]"/>
		</filesystem></chain></resolvers>`)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide} {
		settings, err := readSettings(t, folder, saved)
		if err != nil || settings.Unfollowed != nil {
			t.Fatal(err, settings)
		}
		r := maven.Resolver{Repositories: settings.Repositories, Fetch: true, Cache: t.TempDir()}
		expect(t, r, "a:1", "a-1 x-2")
		expect(t, r, "b:1", "fail")
	}
}

func TestUnfollowedSettings(t *testing.T) {
	for parts, want := range map[string]string{
		``: "does not define",
		`<resolvers><sftp name="main"/></resolvers>`:                                                    "<sftp>",
		`<resolvers><ibiblio name="main" m2compatible="true" root="${` + token + `}"/></resolvers>`:     "not set",
		`<resolvers><ibiblio name="main" m2compatible="true" root="s3://` + token + `@b"/></resolvers>`: "no http",
		`<resolvers><chain name="main"><resolver ref="main"/></chain></resolvers>`:                      "after 200",
		`<include file="ivysettings.xml"/><include file="ivysettings.xml"/>`:                            "after 200",
		`<include file="absent.xml"/>`:                                                                  "absent.xml",
		`<credentials passwd="a&` + token + `"/>`:                                                       "ivysettings.xml: line 1 is not well-formed",
	} {
		settings, err := readSettings(t, t.TempDir(), settingsWith(parts))
		if err == nil {
			err = settings.Unfollowed
		}
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, token) {
			t.Errorf("%s: got %q, want %q", parts, got, want)
		}
	}
}

// FuzzSettings only reads: the repositories that it finds are never asked.
func FuzzSettings(f *testing.F) {
	f.Add(settingsWith(`<property name="a" value="${a}${a}"/><resolvers><chain name="main"><url><ivy pattern="file:/${a}/[module]"/></url></chain></resolvers>`))
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "file=") {
			t.Skip("it could name any file of this machine")
		}
		if settings, err := readSettings(t, t.TempDir(), text); err == nil && len(settings.Repositories) > 200*len(text) {
			t.Errorf("there are %d repositories", len(settings.Repositories))
		}
	})
}
