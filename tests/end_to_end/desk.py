"""A terminal and a display, to use the program as a person would."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

from support import APPL, HEADLESS, ProgramTest

BAR = 56
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z@]|\r")


class Terminal:
    def __init__(self, arguments, folder, env):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 200, 0, 0))
        self.process = subprocess.Popen(
            [APPL, *arguments],
            cwd=folder,
            env=env,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self.raw = b""
        self.seen = 0

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def type(self, text):
        os.write(self.master, text.encode())

    def expect(self, wanted):
        """Waits for the text, and returns all that was written before it."""
        deadline = time.monotonic() + 60
        while True:
            text = ESCAPES.sub("", self.raw.decode(errors="ignore"))
            at = text.find(wanted, self.seen)
            if at >= 0:
                before, self.seen = text[self.seen : at], at + len(wanted)
                return before
            if not select.select([self.master], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise AssertionError(f"no {wanted!r} in {text[self.seen:]!r}")
            self.raw += os.read(self.master, 65536)

    def enter(self, text):
        """Types or pastes lines, and waits until they have been echoed."""
        self.type(text + "\n")
        for _ in text.split("\n"):
            self.expect("\n")

    def say(self, text):
        """Returns the answer, once the console is free again."""
        self.enter(text)
        return self.expect("appl> ").replace(" run> ", "").strip()


class ConversationTest(ProgramTest):
    env = HEADLESS

    def converse(self, *arguments, **variables):
        env = {
            **self.env,
            "TERM": "xterm",
            "XDG_STATE_HOME": str(self.folder / "state"),
            "VISUAL": "",
            **variables,
        }
        terminal = Terminal(arguments, self.folder, env)
        self.addCleanup(terminal.close)
        terminal.expect("appl> ")
        return terminal


class DisplayTest(ConversationTest):
    """Places are in screen units, on a canvas that fills the window above the bar."""

    screen = (800, 600)
    bar = BAR

    def setUp(self):
        super().setUp()
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]
        self.server = server = subprocess.Popen(
            command + ["%dx%dx24" % self.screen], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.env = {
            **HEADLESS,
            "DISPLAY": ":" + server.stdout.readline().decode().strip(),
            "GDK_SCALE": "1",
        }

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def window(self):
        return self.xdotool("search", "--onlyvisible", "--name", "APPL")

    def geometry(self):
        text = self.wait_for(
            lambda: self.window() and self.xdotool("getwindowgeometry", "--shell", self.window())
        )
        values = dict(line.split("=") for line in text.split())
        return [int(values[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")]

    def on_screen(self, x, y):
        left, top, width, height = self.geometry()
        unit = (height - self.bar) / 2
        return round(left + width / 2 + x * unit), round(top + unit - y * unit)

    def point(self, x, y, *then):
        self.xdotool("mousemove", *self.on_screen(x, y), *then)

    def click(self, x, y):
        self.point(x, y, "click", 1)

    def scrub(self, share):
        left, top, width, height = self.geometry()
        self.xdotool(
            "mousemove",
            round(left + 14 + share * (width - 28)),
            top + height - BAR + 12,
            "click",
            1,
        )

    def press(self, *keys):
        self.geometry()
        self.xdotool("windowfocus", "--sync", self.window(), "key", *keys)

    def grab(self):
        """The window's rows of pixels."""
        left, top, width, height = self.geometry()
        command = [
            "ffmpeg",
            "-v",
            "error",
            "-f",
            "x11grab",
            "-draw_mouse",
            "0",
            "-video_size",
            f"{width}x{height}",
            "-i",
            f"{self.env['DISPLAY']}+{left},{top}",
            "-frames:v",
            "1",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
            "-",
        ]
        data = subprocess.run(command, capture_output=True, check=True).stdout
        return [data[3 * width * row : 3 * width * (row + 1)] for row in range(height)]

    def canvas(self):
        return b"".join(self.grab()[:-BAR])

    def colour(self, x, y):
        left, top, _, _ = self.geometry()
        column, row = self.on_screen(x, y)
        return tuple(self.grab()[row - top][3 * (column - left) :][:3])

    def wait_for_colour(self, x, y, colour):
        self.wait_for(lambda: self.colour(x, y) == colour)

    def frames_of(self, script, *flags):
        """Rendered, as RGB."""
        self.appl("render", script, "-o", "frames/%04d.png", *flags)
        rgb = bytearray(self.decode("frames/%04d.png"))
        del rgb[3::4]
        paths = list((self.folder / "frames").iterdir())
        size = len(rgb) // len(paths)
        for path in paths:
            path.unlink()
        return [bytes(rgb[at : at + size]) for at in range(0, len(rgb), size)]
