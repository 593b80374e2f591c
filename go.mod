module jarscan

go 1.26

require github.com/rogpeppe/go-internal v1.16.0 // indirect
