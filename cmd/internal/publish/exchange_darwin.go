package publish

import "golang.org/x/sys/unix"

func atomicExchange(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }
