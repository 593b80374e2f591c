package jar

import "jarscan/resolve/internal/launch"

// Launcher describes a jar or a folder given as the target. It claims any, so it is asked last.
var Launcher = launch.Define(launch.Launcher{Claims: claims, Open: open})
