package mcpclient

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startFamily puts this very process into a job that dies with it. Each
// descendant is then born into the job, and none can slip out before it is added.
func startFamily(cmd *exec.Cmd) error {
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

// killFamily leaves it to the job.
func killFamily(*exec.Cmd) {}
