//go:build unix

package mcpclient

import (
	"os/exec"
	"syscall"
)

// startProcessGroup starts a program in a process group of its own, so that a signal reaches its children too.
func startProcessGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	return cmd.Start()
}

func killProcessGroup(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails if none is left
}
