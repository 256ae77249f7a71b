package version

import "testing"

func TestGitRef(t *testing.T) {
	for version, want := range map[string]string{
		"v0.2.0": "v0.2.0", "v0.2.0+dirty": "v0.2.0", "v1.0.0-rc.1": "v1.0.0-rc.1", "(devel)": "", "": "",
		"v0.0.0-20270102150405-0123456789ab": "0123456789ab", "v0.1.1-0.20270102150405-0123456789ab+dirty": "0123456789ab",
	} {
		if got := GitRef(version); got != want {
			t.Errorf("%s gave %q, want %q", version, got, want)
		}
	}
}
