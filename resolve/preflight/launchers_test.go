package preflight

import "testing"

func TestLaunchersNameTheirProcessesApart(t *testing.T) {
	seen := map[string]bool{}
	for _, l := range launchers {
		for _, p := range l.Logs.Processes {
			if seen[p.Name] {
				t.Errorf("two dialects have a process named %s", p.Name)
			}
			seen[p.Name] = true
		}
	}
	if len(seen) == 0 {
		t.Error("no dialect has a process")
	}
}
