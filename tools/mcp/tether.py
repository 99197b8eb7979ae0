"""Run a server, and end it and its children once Surefoot is gone, even if Surefoot was killed.

Usage, as the leader of a new process group: tether.py PARENT_PID COMMAND [ARGUMENT...]
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def main(parent: str, *command: str) -> None:
    try:
        server = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"{command[0]}: {error.strerror}")
    os.closerange(0, 2)  # the pipes must close when the server ends
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while server.poll() is None and os.getppid() == int(parent):
        _wait(server, 0.1)
    os.killpg(os.getpid(), signal.SIGTERM)
    _wait(server, 2)
    os.killpg(os.getpid(), signal.SIGKILL)


def _wait(server: subprocess.Popen[bytes], seconds: float) -> None:
    with suppress(subprocess.TimeoutExpired):
        server.wait(seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
