"""Ends a child process when this program ends, even if this one is killed and runs no code of its own."""

import subprocess
import sys
from collections.abc import Callable

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set_limits", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priorities", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    def tether(pid: int) -> Callable[[], object]:
        """Puts the child in a job, which Windows ends with its last handle. Call the result once the child is gone."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits))
        child = wintypes.HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        kernel.AssignProcessToJobObject(job, child)  # it fails harmlessly if the child has ended already
        kernel.CloseHandle(child)
        return lambda: kernel.CloseHandle(job)

else:
    # The system closes a dead program's pipes, so `read` then fails. A line of input lets the child go instead.
    _WATCH = 'read line || kill -KILL "$0"'

    def tether(pid: int) -> Callable[[], object]:
        """Leaves a shell waiting on a pipe from this program. Call the result once the child is gone."""
        watcher = subprocess.Popen(["/bin/sh", "-c", _WATCH, str(pid)], stdin=subprocess.PIPE)
        return lambda: watcher.communicate(b"\n")
