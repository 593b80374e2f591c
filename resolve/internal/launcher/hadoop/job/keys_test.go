package job_test

import _ "jarscan/resolve/internal/launcher/hadoop" // it declares the harmless keys
