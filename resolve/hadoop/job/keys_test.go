package job_test

import _ "jarscan/resolve/hadoop" // it declares the harmless keys
