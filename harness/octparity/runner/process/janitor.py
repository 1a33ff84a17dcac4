"""A tiny process that cleans up if the supervisor is killed, and so cannot.

The worker could not do it while a port holds the interpreter's lock. Each line of input is the
id of the worker that is now running, or 0 for none. The input ends when the supervisor does.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress


def kill_worker(pid: int) -> None:
    """With what its port started. Its Octave is in another group, and cleans up by itself."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    pids = [0, *map(int, sys.stdin)]
    if pids[-1]:
        kill_worker(pids[-1])
        time.sleep(0.2)  # for it to stop writing
    shutil.rmtree(sys.argv[1], ignore_errors=True)


if __name__ == "__main__":
    main()
