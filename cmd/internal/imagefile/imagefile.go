// Package imagefile takes a PNG, JPEG, GIF or WebP file and returns the size at which browsers show it.
package imagefile

import (
	"bytes"
	"image"
	_ "image/gif" // for image.DecodeConfig, like the other formats
	_ "image/jpeg"
	_ "image/png"

	"github.com/bep/imagemeta"
	_ "golang.org/x/image/webp" // likewise
)

// turnedFormats are those whose EXIF orientation browsers obey. Chromium ignores that of a WebP file.
var turnedFormats = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG}

// Size is in pixels, and zero after an error. The error is [image.ErrFormat] for a file of no known format.
func Size(data []byte) (width, height int, err error) {
	config, name, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return 0, 0, err
	}
	if format, canTurn := turnedFormats[name]; canTurn && isSideways(data, format) {
		return config.Height, config.Width, nil
	}
	return config.Width, config.Height, nil
}

// isSideways reports whether the EXIF orientation has a quarter turn, which those from 5 to 8 do.
func isSideways(data []byte, format imagemeta.ImageFormat) bool {
	var orientation uint16
	// Browsers too show a picture with broken metadata as it is stored.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: format, Sources: imagemeta.EXIF,
		HandleTag: func(tag imagemeta.TagInfo) error {
			if tag.Namespace == "IFD0" && tag.Tag == "Orientation" {
				orientation, _ = tag.Value.(uint16)
			}
			return nil
		},
	})
	return 5 <= orientation && orientation <= 8
}
