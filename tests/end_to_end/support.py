"""Drives the real program, and reads what it writes with ffmpeg."""

import array
import ctypes
import json
import math
import os
import subprocess
import tempfile
import time
import unittest
import wave
from pathlib import Path

APPL = os.environ["APPL"]
ROOT = Path(__file__).resolve().parents[2]
HEADLESS = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
}

RATE = 48000
BOUNCE = "NEWCIRCLE P.ball at -1,0 WITH RADIUS 0.3, FILL 'tomato'\nMOVE P.ball to 1,0 over 12"


def lottie_frames(file, frames, width, height):
    """As rlottie draws them, in RGBA."""
    rlottie = ctypes.CDLL("librlottie.so.0-1")
    rlottie.lottie_animation_from_file.restype = ctypes.c_void_p
    film = rlottie.lottie_animation_from_file(bytes(file))
    assert film, f"rlottie cannot read {file}"
    for frame in frames:
        pixels = ctypes.create_string_buffer(4 * width * height)
        sizes = map(ctypes.c_size_t, (width, height, 4 * width))
        rlottie.lottie_animation_render(
            ctypes.c_void_p(film), ctypes.c_size_t(frame - 1), pixels, *sizes
        )
        rgba = bytearray(pixels.raw)
        rgba[0::4], rgba[2::4] = rgba[2::4], rgba[0::4]
        yield rgba


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def appl(self, *arguments, status=0, **options):
        options.setdefault("env", HEADLESS)
        result = subprocess.run(
            [APPL, *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
            **options,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start(self, *arguments, **options):
        options.setdefault("env", HEADLESS)
        process = subprocess.Popen([APPL, *arguments], cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def render(self, script, output, *flags, size="320x180", **options):
        return self.appl("render", "-e", script, "--size", size, "-o", output, *flags, **options)

    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def probe(self, name, entries="stream"):
        command = [
            "ffprobe",
            "-v",
            "error",
            "-count_frames",
            "-show_entries",
            entries,
            "-of",
            "json",
            f"file:{self.folder / name}",
        ]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def decode(self, name, *flags):
        """Every frame, as RGBA."""
        command = [
            "ffmpeg",
            "-v",
            "error",
            "-i",
            f"file:{self.folder / name}",
            *flags,
            "-fps_mode",
            "passthrough",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgba",
            "-",
        ]
        return subprocess.run(command, capture_output=True, check=True).stdout

    def decibels(self, ours, theirs):
        """PSNR of two RGBA frames, over their colours."""
        self.assertEqual(len(ours), len(theirs))
        error = sum((a - b) ** 2 for a, b in zip(ours, theirs)) / (0.75 * len(ours))
        return 10 * math.log10(255**2 / max(error, 1e-9))

    def tool(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=True).stdout

    def write_wave(self, name, seconds, signal, rate=RATE):
        with wave.open(str(self.folder / name), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            samples = (round(32000 * signal(at / rate)) for at in range(round(seconds * rate)))
            file.writeframes(array.array("h", samples).tobytes())

    def listen(self, name):
        """The left channel, from -1 to 1."""
        flags = "-af pan=mono|c0=c0 -f f32le -".split()
        return array.array("f", self.tool("ffmpeg", "-i", f"file:{name}", *flags))

    def assert_near(self, got, wanted, margin=3):
        for at, (a, b) in enumerate(zip(got, wanted, strict=True)):
            self.assertLessEqual(abs(a - b), margin, f"number {at} is {a}, not {b}")

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, "gave up waiting")
            time.sleep(0.02)
        return result
