package request_test

import (
	"strings"
	"testing"

	"jarscan/resolve/request"
)

func TestLooksSecret(t *testing.T) {
	for setting, want := range map[[2]string]bool{
		{"db.password", "1234"}:                                         true,
		{"db.pw", "x"}:                                                  true,
		{"", "-Ddb.adminpwd=x"}:                                         true,
		{"--creds", "x"}:                                                true,
		{"feed.upward", "x"}:                                            false,
		{"feed.apiKey", "x"}:                                            true,
		{"fs.s3a.access.key", "x"}:                                      true,
		{"--auth-token", "x"}:                                           true,
		{"url", "jdbc:mysql://db/feed?password=x"}:                      true,
		{"url", "jdbc:oracle:thin:me/x@db:1521:feed"}:                   true,
		{"source", "ftp://me:x@host/"}:                                  true,
		{"", "-Dfs.s3a.secret.key=x"}:                                   true,
		{"-D", "db.pwd=x"}:                                              true,
		{"mapreduce.map.env", "TZ=UTC,DB_PASS=x"}:                       true,
		{"mapreduce.map.java.opts", "-Xmx1g -Dapi.key=x"}:               true,
		{"feed.command", "load --password x"}:                           true,
		{"feed.settings", `{"token": "x"}`}:                             true,
		{"mapreduce.map.env", "TZ=UTC"}:                                 false,
		{"mapreduce.map.java.opts", "-Xmx1g -Duse.token=true"}:          false,
		{"feed.tokenizer", "simple"}:                                    false,
		{"feed.passes", "3"}:                                            false,
		{"feed.use.password", "true"}:                                   false,
		{"mapreduce.job.output.key.class", "org.apache.hadoop.io.Text"}: false,
		{"mapreduce.job.map.class", "feed.PasswordStrength$Rate"}:       false,
	} {
		if got := request.LooksSecret(setting[0], setting[1]); got != want {
			t.Errorf("%q: got %t", setting, got)
		}
	}
}

func TestSecretsInText(t *testing.T) {
	for _, test := range []struct{ command, text, want string }{
		{"-D password=a/b", "no class password=a.b: check it", "no class password=***: check it"},
		{"-D db.login=me/x", "no class db.login=me.x", "no class db.login=***"},
		{"--password sesame", "no class sesame, nor open.sesame.Door", "no class ***, nor open.sesame.Door"},
		{"-Dpassword = x7Yz", "/tmp/x7Yz/a", "/tmp/***/a"},
		{"https://me:open,up#now@host/a", "https://me:open and up#now@host/a", "https://me:*** and ***#***@host/a"},
		{"s3a://KEY:12/x7Yz@bucket/a", "no class s3a:..KEY:12.x7Yz@bucket.a", "no class s3a:..KEY:***@bucket.a"},
		{"ftp://me:123456/x7Yz@host/a", "/tmp/ftp:/me:123456/x7Yz@host/a", "/tmp/ftp:/host/a"},
		{"", "no class db.token=x.", "no class db.token=***."},
		{"--secret-key /wJal/K7MD/bPxR", "no file /wJal/K7MD/bPxR", "no file ***"},
		{"-Durl=odbc:UID=me;PWD=/x7Yz", "no file x7Yz", "no file ***"},
		{"--password open-sesame,door", "no file open-sesame, nor door", "no file ***-***, nor ***"},

		// What is no secret stays, even if it is spelt like one.
		{"DB_PASSWORD=mysql jdbc:mysql://root:mysql@db", "mysql: com.mysql.jdbc.Driver", "mysql: com.mysql.jdbc.Driver"},
		{"--credentials conf/class-path/error.json", "conf/class-path/error.json", "conf/class-path/error.json"},
		{"-Dgoogle.credentials=/tmp/Job7/sa.json", "-cp /tmp/Job7/etl.jar", "-cp /tmp/Job7/etl.jar"},
		{"--token /run/secrets/db1", "/run/secrets/a.jar", "/run/secrets/a.jar"},
		{"PWD=/Job7 java", "/Job7/etl.jar", "/Job7/etl.jar"},
		{"-Dtoken=etl-1.0", "dep-1.0.jar", "dep-1.0.jar"},
		{"--stop-token java", "java -cp a.jar", "java -cp a.jar"},
		{"--password never-found", "is never loaded, nor found", "is never loaded, nor found"},
		{"-Ddb.password= app.Main", "app.Main.main", "app.Main.main"},
		{"-Dfs.s3a.aws.credentials.provider=a.MyKeys -Dpassword.file=/etc/db1x", "a.MyKeys /etc/db1x", "a.MyKeys /etc/db1x"},
		{"CLASSPATH=a.jar hdfs://nn:8020/user/me@REALM", "CLASSPATH=a.jar:b.jar nn:8020/user", "CLASSPATH=a.jar:b.jar nn:8020/user"},
	} {
		if got := request.FindSecrets(strings.Fields(test.command)).Text(test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.command, got, test.want)
		}
	}
}

func TestHideCopiesAndKeepsNamedTypes(t *testing.T) {
	type verdict string
	type result struct {
		Verdict  verdict
		Subjects []string
	}
	original := &result{"doubt", []string{"doubt"}}
	got := request.Hide(request.FindSecrets([]string{"--password", "doubt"}), original)
	if got.Verdict != "doubt" || got.Subjects[0] != request.Hidden || original.Subjects[0] != "doubt" {
		t.Errorf("got %v of %v", got, original)
	}
}

func FuzzSecrets(f *testing.F) {
	f.Add(`-D|a.password="x y"|--token|=z|ftp://me:a,b@host|java -Dopts={"pwd":'x'}`)
	f.Fuzz(func(t *testing.T, line string) {
		const planted = "Pl4nted"
		words := append(strings.Split(line, "|"), "--password", planted)
		if got := request.FindSecrets(words).Text(strings.Join(words, " ")); strings.HasSuffix(got, " "+planted) {
			t.Errorf("got %q", got)
		}
	})
}
