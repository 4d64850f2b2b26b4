"""Inside a worker: seeing that whatever the author's code starts can be ended with it."""

import ctypes
import os
import struct
import sys

# JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only its flags set.
_LIMITS = struct.Struct("qq I NN I N II 0q 6Q 4N")
_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000


def gather_offspring() -> None:
    """In a process group, which the supervisor ends; on Windows in a job, which ends with this process."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
    else:
        system = ctypes.WinDLL("kernel32")
        system.CreateJobObjectW.restype = system.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(system.CreateJobObjectW(None, None))
        limits = _LIMITS.pack(0, 0, _KILL_ON_JOB_CLOSE, *[0] * 16)
        system.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        system.AssignProcessToJobObject(job, ctypes.c_void_p(system.GetCurrentProcess()))
