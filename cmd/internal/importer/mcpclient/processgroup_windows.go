package mcpclient

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startProcessGroup puts toolcount itself into a job object that is killed when it exits.
// Child processes inherit the job, so none can start outside it.
func startProcessGroup(cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	if err := windows.AssignProcessToJobObject(job, windows.CurrentProcess()); err != nil {
		return err
	}
	return cmd.Start()
}

// killProcessGroup does nothing: Windows kills the job when toolcount exits.
func killProcessGroup(*exec.Cmd) {}
