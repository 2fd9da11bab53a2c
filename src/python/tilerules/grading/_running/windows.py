"""Windows job objects, which the standard library does not wrap."""

import ctypes
import sys

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
_ACCOUNTING_INFORMATION = 1
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
# Without this a crash waits in a dialog box.
_DIE_ON_UNHANDLED_EXCEPTION = 0x400
_SET_QUOTA_AND_TERMINATE = 0x101

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class Job:
    """A set of processes, with all that they start. They end when the job is closed."""

    def __init__(self) -> None:
        self._handle = ctypes.c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        _checked(
            _kernel.SetInformationJobObject(
                self._handle,
                _EXTENDED_LIMIT_INFORMATION,
                ctypes.byref(limits),
                ctypes.sizeof(limits),
            )
        )

    def add(self, pid: int) -> None:
        process = ctypes.c_void_p(_checked(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, 0, pid)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel.CloseHandle(process)

    def cpu_seconds(self) -> float:
        """The processor seconds of all its processes, those that have ended too."""
        # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION begins with the user and the kernel time.
        times = (ctypes.c_int64 * 6)()
        _checked(
            _kernel.QueryInformationJobObject(
                self._handle, _ACCOUNTING_INFORMATION, times, ctypes.sizeof(times), None
            )
        )
        return float(times[0] + times[1]) / 10_000_000

    def close(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)
        _kernel.CloseHandle(self._handle)
