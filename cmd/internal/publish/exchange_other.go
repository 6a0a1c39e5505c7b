//go:build !linux && !darwin

package publish

import "errors"

func atomicExchange(_, _ string) error { return errors.ErrUnsupported }
