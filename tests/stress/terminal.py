"""A command on a real pseudo-terminal."""

import os
import select
import signal
import subprocess
from time import monotonic

PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, command, **settings):
        import pty

        self.ours, self.theirs = pty.openpty()
        self._open = [self.ours, self.theirs]
        self.seen, self.process = b"", None
        self.resize(120, 40)
        settings = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")} | settings
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        self.process = subprocess.Popen(command, env=settings | {"TERM": "xterm-256color"}, **streams)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """It is not the process's controlling terminal, so no SIGHUP is sent."""
        while self._open:
            os.close(self._open.pop())

    def resize(self, columns, lines):
        import termios

        termios.tcsetwinsize(self.ours, (lines, columns))
        if self.process:
            self.process.send_signal(signal.SIGWINCH)

    def type(self, keys):
        os.write(self.ours, keys)

    def read(self, seconds):
        if ready := select.select([self.ours], [], [], seconds)[0]:
            self.seen += os.read(self.ours, 1 << 16)
        return ready

    def until(self, sign):
        self._wait(lambda: sign in self.seen)

    def finish(self):
        self._wait(lambda: self.process.poll() is not None and not self.read(0))
        return self.process.returncode

    def _wait(self, done):
        deadline = monotonic() + PATIENCE_SECONDS
        while not done():
            if monotonic() > deadline:
                raise TimeoutError(f"The last output was {self.seen[-500:]!r}")
            self.read(0.05)
