package echarts

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

const behaviourVariable = "TOOLCOUNT_TEST_NPM"

var fakeFiles = files{scriptFile: []byte("script"), licenseFile: []byte("licence"), noticeFile: []byte("notice")}

func TestMain(m *testing.M) {
	if behaviour := os.Getenv(behaviourVariable); behaviour != "" {
		os.Exit(actAsNpm(behaviour))
	}
	os.Exit(m.Run())
}

func actAsNpm(behaviour string) (status int) {
	for _, arg := range []string{"pack", "echarts@6.1.0", "--ignore-scripts", "--fetch-retries=0", "--fetch-timeout=20000"} {
		if !slices.Contains(os.Args, arg) {
			return 2
		}
	}
	packed := maps.Clone(fakeFiles)
	packed["package.json"] = []byte("{}")
	switch behaviour {
	case "fail":
		return 1
	case "hang":
		time.Sleep(time.Hour)
	case "write nothing":
		return 0
	case "omit a file":
		delete(packed, noticeFile)
	case "alter a file":
		packed[scriptFile] = []byte("altered")
	}
	if os.WriteFile("echarts-6.1.0.tgz", tarball(packed), 0o666) != nil {
		return 1
	}
	return 0
}

func tarball(packed files) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	for name, data := range packed {
		_ = archive.WriteHeader(&tar.Header{Name: "package/" + name, Size: int64(len(data))})
		_, _ = archive.Write(data)
	}
	archive.Close()
	zipped.Close()
	return out.Bytes()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// useFakeNpm makes the test binary the only program on PATH, pins the files that
// it packs, and returns a new cache folder.
func useFakeNpm(t *testing.T) (cache string) {
	self, err := os.Executable()
	must(t, err)
	program, err := os.ReadFile(self)
	must(t, err)
	bin, name := t.TempDir(), "npm"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	must(t, os.WriteFile(filepath.Join(bin, name), program, 0o777))
	t.Setenv("PATH", bin)
	t.Setenv(behaviourVariable, "work")

	pinned := maps.Clone(checksums)
	t.Cleanup(func() { checksums = pinned })
	for name, data := range fakeFiles {
		checksums[name] = fmt.Sprintf("%x", sha256.Sum256(data))
	}

	cache = filepath.Join(t.TempDir(), "cache")
	t.Setenv("TOOLCOUNT_CACHE", cache)
	return cache
}

func wantFakeLibrary(t *testing.T) {
	t.Helper()
	library, err := Load(t.Context())
	must(t, err)
	if got := fmt.Sprintf("%s", *library); got != "{script licence notice}" {
		t.Errorf("got %s", got)
	}
}

func wantError(ctx context.Context, t *testing.T, want string) {
	t.Helper()
	if _, err := Load(ctx); err == nil || err.Error() != want {
		t.Errorf("got error %v, want %s", err, want)
	}
}

func TestSecondUseNeedsNoNpm(t *testing.T) {
	useFakeNpm(t)
	wantFakeLibrary(t)
	t.Setenv("PATH", "")
	wantFakeLibrary(t)
}

func TestDamagedCacheIsNeverUsedAndIsMended(t *testing.T) {
	cache := useFakeNpm(t)
	wantFakeLibrary(t)
	must(t, os.WriteFile(filepath.Join(cache, "echarts-6.1.0", "echarts.common.min.js"), []byte("scr"), 0o666))

	t.Setenv(behaviourVariable, "fail")
	wantError(t.Context(), t, "npm could not fetch echarts@6.1.0")
	t.Setenv(behaviourVariable, "work")
	wantFakeLibrary(t)
	t.Setenv(behaviourVariable, "fail")
	wantFakeLibrary(t)
}

func TestUnwritableCache(t *testing.T) {
	cache := useFakeNpm(t)
	must(t, os.WriteFile(cache, []byte("a file in place of the folder"), 0o666))
	wantFakeLibrary(t)
}

func TestDefaultCacheFolder(t *testing.T) {
	t.Setenv("TOOLCOUNT_CACHE", "")
	userCache, err := os.UserCacheDir()
	if err != nil {
		t.Skip(err)
	}
	if got, _ := cacheFolder(); got != filepath.Join(userCache, "toolcount", "echarts-6.1.0") {
		t.Errorf("got %s", got)
	}
}

func TestErrorsLeaveNothingBehind(t *testing.T) {
	cache, temp := useFakeNpm(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	for behaviour, want := range map[string]string{
		"fail":          "npm could not fetch echarts@6.1.0",
		"write nothing": "npm gave an incomplete copy of echarts@6.1.0",
		"omit a file":   "npm gave an incomplete copy of echarts@6.1.0",
		"alter a file":  "dist/echarts.common.min.js of echarts@6.1.0 has the wrong checksum",
	} {
		t.Setenv(behaviourVariable, behaviour)
		wantError(t.Context(), t, want)
	}

	t.Setenv(behaviourVariable, "hang")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	wantError(ctx, t, "npm took too long to fetch echarts@6.1.0")

	t.Setenv("PATH", "")
	wantError(t.Context(), t, "npm is not installed")

	for _, dir := range []string{cache, temp} {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("left in %s: %v", dir, left)
		}
	}
}

func TestASlowLineHasTimeForThePackage(t *testing.T) {
	const packageBits, bitsPerSecond = 8 * 15e6, 256e3
	if needed := packageBits / bitsPerSecond; fetchTimeout.Seconds() < needed {
		t.Errorf("npm is ended after %v, but may need %.0f s", fetchTimeout, needed)
	}
}

func TestRealNpm(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	if _, err := exec.LookPath("npm"); err != nil && os.Getenv("CI") == "" {
		t.Skip("npm is not installed, so the pinned checksums go unchecked")
	}
	t.Setenv("TOOLCOUNT_CACHE", t.TempDir())
	library, err := Load(t.Context())
	must(t, err)
	if !strings.Contains(string(library.Script), `version="6.1.0"`) {
		t.Error("the script does not name its version")
	}
}
