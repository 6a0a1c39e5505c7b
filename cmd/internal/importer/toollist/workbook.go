package toollist

import "io"

// readWorkbook reads a zip file, as an .xlsx is. The input has no limit of size yet.
func (f *file) readWorkbook(io.Reader) {
	f.errorf(1, "this is a workbook or another zip file; save it as CSV in UTF-8")
}
