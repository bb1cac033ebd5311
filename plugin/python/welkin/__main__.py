"""Runs the `welkin` program that is installed inside the package."""

import os
import signal
import sys

from ._native import PREFIX


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(PREFIX / "bin/welkin", ["welkin", *sys.argv[1:]])


if __name__ == "__main__":
    main()
