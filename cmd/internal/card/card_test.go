package card

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/sfnt"
)

func TestLinesBreakWithoutSpacesButNotBeforePunctuation(t *testing.T) {
	face := basicfont.Face7x13
	for text, want := range map[string][]string{
		"one two six": {"one", "two", "six"},
		"読み取り、書き込み":   {"読み取", "り、書き", "込み"},
	} {
		if got := wrap(face, text, 4*face.Advance); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyJoinedOrReorderedScriptsNeedShaping(t *testing.T) {
	for text, want := range map[string]bool{"48\u202f% d’outils": false, "271個のツール。": false, "도구": false, "أداة": true, "כלים": true, "उपकरण": true} {
		if NeedsShaping(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestACollectionGivesTheLanguagesFont(t *testing.T) {
	data, err := os.ReadFile("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("needs Debian's fonts-noto-cjk")
	}
	if err != nil {
		t.Fatal(err)
	}
	for code, region := range map[string]string{"ja": "JP", "zh": "SC", "zh-TW": "TC", "ko": "KR", "en": "JP"} {
		f, err := ParseFont(data, code)
		if err != nil {
			t.Fatal(err)
		}
		if name, _ := f.outlines.Name(nil, sfnt.NameIDFamily); name != "Noto Sans CJK "+region || f.Lacks("工具") != "" {
			t.Errorf("%s gets %s", code, name)
		}
	}
}
