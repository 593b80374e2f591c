module jarscan

go 1.26
