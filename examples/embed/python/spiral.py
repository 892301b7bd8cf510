"""APPL from Python, by ctypes. A script asks Python for primes, and the last frame is spiral.ppm.

Usage: python3 spiral.py [path/to/libappl.so]
"""

import ctypes
import sys
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

SCRIPT = b"""
BACKGROUND '#141a2e'
primes = 0
FOR n = 2 to 3000 DO
  IF NOT PRIME(n) THEN SKIP
  primes = primes + 1
  NEWCIRCLE P.dot WITH RADIUS 0.004 + n/150000, FILL OKLCH(0.8, 0.14, n/500)
  SCHEDULE MOVE P.dot to n/1600*COS(n),n/1600*SIN(n) over 1s
END
GO
"""
WIDTH, HEIGHT = 640, 360
FUNCTION, DRAW_RGBA = 1, 1


class Error(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", c_char_p), ("report", c_char_p)]


Callback = ctypes.CFUNCTYPE(
    c_int, c_void_p, POINTER(c_void_p), c_size_t, POINTER(c_void_p), c_void_p
)

appl = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libappl.so.0")
signatures: dict[str, list[Any]] = {
    "new": [c_void_p],
    "free": [None, c_void_p],
    "last_error": [POINTER(Error), c_void_p],
    "define": [c_int, c_void_p, c_int, c_char_p, Callback, c_void_p],
    "load": [c_int, c_void_p, c_char_p, c_char_p],
    "advance": [c_int, c_void_p],
    "has_ended": [c_int, c_void_p],
    "get_number": [c_int, c_void_p, c_char_p, POINTER(c_double)],
    "truth": [c_void_p, c_int],
    "to_number": [c_double, c_void_p],
    "frame_of": [c_void_p, c_void_p],
    "frame_free": [None, c_void_p],
    "draw": [c_int, c_void_p, c_void_p, c_int, c_int, c_int, c_int],
}
for name, (returned, *arguments) in signatures.items():
    function = getattr(appl, "appl_" + name)
    function.restype, function.argtypes = returned, arguments


def prime(engine: int, values: Any, count: int, result: Any, user: int) -> int:
    n = int(appl.appl_to_number(values[0]))
    result[0] = appl.appl_truth(all(n % k for k in range(2, int(n**0.5) + 1)))
    return 0


def main() -> None:
    engine = appl.appl_new()

    def check(status: int) -> None:
        if status != 0:
            sys.exit(appl.appl_last_error(engine).contents.report.decode())

    callback = Callback(prime)  # It must live as long as the engine does.
    check(appl.appl_define(engine, FUNCTION, b"PRIME(n)", callback, None))
    check(appl.appl_load(engine, SCRIPT, b"spiral"))
    while not appl.appl_has_ended(engine):
        check(appl.appl_advance(engine))
    primes = c_double()
    check(appl.appl_get_number(engine, b"primes", primes))
    print(f"{primes.value:.0f} primes")

    frame = appl.appl_frame_of(engine)
    pixels = (ctypes.c_uint32 * (WIDTH * HEIGHT))()
    check(appl.appl_draw(frame, pixels, WIDTH, HEIGHT, 0, DRAW_RGBA))
    rgb = bytearray(pixels)
    del rgb[3::4]
    Path("spiral.ppm").write_bytes(b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + rgb)
    appl.appl_frame_free(frame)
    appl.appl_free(engine)


if __name__ == "__main__":
    main()
