"""Draws lit triangles with Mesa's llvmpipe, on one thread and with four samples a pixel.

It is the peer of the benchmark of spaces, and the reference of their tests. As a program it draws
space/surface.appl: llvmpipe.py SIDES FRAMES FILE prints the seconds, and writes the last frame.
"""

import ctypes
import math
import os
import sys
import time
from array import array
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Sequence

Triple = Sequence[float]

VERTEX = """#version 330
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
uniform mat3 turn;
uniform vec3 shift, zoom;
out vec3 seen, facing;
void main() {
  seen = turn*point + shift;
  facing = turn*normal;
  gl_Position = vec4(zoom.xy*seen.xy, -seen.z - 2*zoom.z, -seen.z);
}"""

FRAGMENT = """#version 330
const vec3 ways[] = vec3[](%s), powers[] = vec3[](%s);
uniform vec3 colour, look;
in vec3 seen, facing;
out vec4 pixel;
void main() {
  vec3 normal = normalize(gl_FrontFacing ? facing : -facing), eye = normalize(-seen);
  vec3 lit = vec3(look.x), glint = vec3(0);
  for (int k = 0; k < ways.length(); ++k) {
    float share = max(dot(normal, ways[k]), 0);
    lit += powers[k]*share;
    glint += powers[k]*pow(max(dot(normal, normalize(ways[k] + eye)), 0), 64)*min(4*share, 1);
  }
  vec3 light = min(colour*lit + look.y*glint, 1);
  vec3 bright = 1.055*pow(light, vec3(1/2.4)) - 0.055;
  pixel = vec4(mix(12.92*light, bright, step(0.0031308, light)), 1);
}"""

# The lights that a space starts with.
STUDIO = [
    ((-0.5, 0.75, 0.62), (0.82, 0.79, 0.74)),
    ((0.75, -0.1, 0.5), (0.15, 0.17, 0.21)),
    ((0.55, 0.5, -0.75), (0.3, 0.3, 0.33)),
]
AMBIENT, SHINE = 0.14, 0.25


@dataclass
class Solid:
    colour: Triple  # In sRGB, from 0 to 1.
    vertices: "array[float]"  # A point and then its normal.
    faces: "array[int]"
    turn: Sequence[Triple] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))  # Rows, as the eye sees it.
    shift: Triple = (0, 0, -4)
    uploaded: ctypes.c_uint = field(default_factory=ctypes.c_uint)


def unit(way: Triple) -> Triple:
    return [part / math.hypot(*way) for part in way]


def turn_around(axis: Triple, angle: float) -> list[list[float]]:
    """By Rodrigues's formula."""
    x, y, z = way = unit(axis)
    skew = [[0, -z, y], [z, 0, -x], [-y, x, 0]]
    cos, sin = math.cos(angle), math.sin(angle)
    return [
        [cos * (i == j) + sin * skew[i][j] + (1 - cos) * way[i] * way[j] for j in range(3)]
        for i in range(3)
    ]


def product(a: Sequence[Triple], b: Sequence[Triple]) -> list[list[float]]:
    return [[sum(p * q for p, q in zip(row, column)) for column in zip(*b)] for row in a]


class Llvmpipe:
    def __init__(self, width: int, height: int) -> None:
        os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe", LP_NUM_THREADS="0")
        os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
        self.size = (width, height)
        self.egl = egl = ctypes.CDLL("libEGL.so.1")
        egl.eglGetProcAddress.restype = ctypes.c_void_p
        egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = ctypes.c_void_p
        surfaceless, opengl = 0x31DD, 0x30A2
        display = ctypes.c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
        assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(opengl), "no llvmpipe"
        version = (ctypes.c_int * 5)(0x3098, 3, 0x30FB, 3, 0x3038)
        context = ctypes.c_void_p(egl.eglCreateContext(display, None, None, version))
        assert egl.eglMakeCurrent(display, None, None, context), "no OpenGL 3.3"
        self.sampled = self.framebuffer(4, {GL.COLOR: GL.RGBA8, GL.DEPTH: GL.DEPTH24})
        self.resolved = self.framebuffer(0, {GL.COLOR: GL.RGBA8})
        self.gl("Viewport", 0, 0, width, height)
        self.gl("Enable", GL.DEPTH_TEST)
        self.pixels = ctypes.create_string_buffer(4 * width * height)

    def gl(self, name: str, *arguments: object) -> Any:
        address = self.egl.eglGetProcAddress(f"gl{name}".encode())
        return ctypes.CFUNCTYPE(ctypes.c_int)(address)(*arguments)

    def new(self, sort: str, *target: int) -> ctypes.c_uint:
        name = ctypes.c_uint()
        self.gl(f"Gen{sort}s", 1, ctypes.byref(name))
        self.gl(f"Bind{sort}", *target, name)
        return name

    def framebuffer(self, samples: int, parts: dict[int, int]) -> ctypes.c_uint:
        whole = self.new("Framebuffer", GL.FRAMEBUFFER)
        for use, layout in parts.items():
            part = self.new("Renderbuffer", GL.RENDERBUFFER)
            self.gl("RenderbufferStorageMultisample", GL.RENDERBUFFER, samples, layout, *self.size)
            self.gl("FramebufferRenderbuffer", GL.FRAMEBUFFER, use, GL.RENDERBUFFER, part)
        return whole

    def set(self, name: str, triple: Triple) -> None:
        place = self.gl("GetUniformLocation", self.program, name.encode())
        self.gl("Uniform3f", place, *map(ctypes.c_float, triple))

    def use(self, vertex: str, fragment: str) -> None:
        self.program = self.gl("CreateProgram")
        for stage, source in ((GL.VERTEX, vertex), (GL.FRAGMENT, fragment)):
            shader = self.gl("CreateShader", stage)
            self.gl("ShaderSource", shader, 1, ctypes.byref(ctypes.c_char_p(source.encode())), None)
            self.gl("CompileShader", shader)
            self.gl("AttachShader", self.program, shader)
        self.gl("LinkProgram", self.program)
        self.gl("UseProgram", self.program)

    def prepare(self, lights: Sequence[tuple[Triple, Triple]], view: float, near: float) -> None:
        """The lights are distant: a way, as the eye sees it, and a power."""
        columns = ([unit(way) for way, _ in lights], [power for _, power in lights])
        lists = tuple(", ".join(f"vec3{tuple(each)}" for each in column) for column in columns)
        self.use(VERTEX, FRAGMENT % lists)
        focal = 1 / math.tan(view / 2)
        self.set("zoom", (focal * self.size[1] / self.size[0], focal, near))
        self.set("look", (AMBIENT, SHINE, 0))

    def upload(self, solid: Solid) -> None:
        solid.uploaded = self.new("VertexArray")
        for target, data in (
            (GL.ARRAY, solid.vertices.tobytes()),
            (GL.FACES, solid.faces.tobytes()),
        ):
            self.new("Buffer", target)
            self.gl("BufferData", target, ctypes.c_size_t(len(data)), data, GL.STATIC_DRAW)
        for index in (0, 1):
            self.gl("EnableVertexAttribArray", index)
            self.gl("VertexAttribPointer", index, 3, GL.FLOAT, 0, 24, ctypes.c_void_p(12 * index))

    def draw(self, solids: Sequence[Solid]) -> None:
        self.gl("BindFramebuffer", GL.FRAMEBUFFER, self.sampled)
        self.gl("ClearColor", *map(ctypes.c_float, (0, 0, 0, 1)))
        self.gl("Clear", GL.COLOR_BIT | GL.DEPTH_BIT)
        for solid in solids:
            if not solid.uploaded:
                self.upload(solid)
            self.gl("BindVertexArray", solid.uploaded)
            rows = (ctypes.c_float * 9)(*(entry for row in solid.turn for entry in row))
            place = self.gl("GetUniformLocation", self.program, b"turn")
            self.gl("UniformMatrix3fv", place, 1, 1, rows)
            self.set("shift", solid.shift)
            self.set("colour", [*map(light_of, solid.colour)])
            self.gl("DrawElements", GL.TRIANGLES, len(solid.faces), GL.UNSIGNED_INT, None)
        self.gl("BindFramebuffer", GL.DRAW_FRAMEBUFFER, self.resolved)
        self.gl("BlitFramebuffer", 0, 0, *self.size, 0, 0, *self.size, GL.COLOR_BIT, GL.NEAREST)
        self.gl("BindFramebuffer", GL.FRAMEBUFFER, self.resolved)
        self.gl("ReadPixels", 0, 0, *self.size, GL.RGBA, GL.UNSIGNED_BYTE, self.pixels)
        assert self.gl("GetError") == 0

    def image(self) -> bytes:
        """RGBA, from the top row down."""
        raw, stride = self.pixels.raw, 4 * self.size[0]
        return b"".join(raw[at - stride : at] for at in range(len(raw), 0, -stride))


class GL:
    ARRAY, FACES, STATIC_DRAW, TRIANGLES = 0x8892, 0x8893, 0x88E4, 4
    FRAMEBUFFER, DRAW_FRAMEBUFFER, RENDERBUFFER = 0x8D40, 0x8CA9, 0x8D41
    COLOR, DEPTH, COLOR_BIT, DEPTH_BIT, DEPTH_TEST = 0x8CE0, 0x8D00, 0x4000, 0x100, 0xB71
    RGBA, RGBA8, DEPTH24, NEAREST = 0x1908, 0x8058, 0x81A6, 0x2600
    UNSIGNED_BYTE, UNSIGNED_INT, FLOAT = 0x1401, 0x1405, 0x1406
    VERTEX, FRAGMENT = 0x8B31, 0x8B30


def light_of(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else math.pow((channel + 0.055) / 1.055, 2.4)


def wavy_sheet(sides: int, height: float, waves: float, colour: Triple) -> Solid:
    """z = height*sin(waves*x)*cos(waves*y), from -2 to 2."""
    sheet = Solid(colour, array("f"), array("I"))
    stops = [4 * at / sides - 2 for at in range(sides + 1)]
    for y in stops:
        for x in stops:
            a, b = waves * x, waves * y
            slope = (math.cos(a) * math.cos(b), -math.sin(a) * math.sin(b))
            normal = unit((-height * waves * slope[0], -height * waves * slope[1], 1))
            sheet.vertices.extend((x, y, height * math.sin(a) * math.cos(b), *normal))
    for row in range(sides):
        for at in range(row * (sides + 1), row * (sides + 1) + sides):
            above = at + sides + 1
            sheet.faces.extend((at, at + 1, above + 1, at, above + 1, above))
    return sheet


def main() -> None:
    sides, frames = map(int, sys.argv[1:3])
    peer = Llvmpipe(1920, 1080)
    peer.prepare(STUDIO, math.radians(53.13), 0.1)
    sheet = wavy_sheet(sides, 0.35, 3, (30 / 255, 144 / 255, 1))
    sheet.shift = (0, 0, -4.5)
    peer.draw([sheet])  # This compiles the shaders.
    start = time.perf_counter()
    for frame in range(1, frames + 1):
        spin = turn_around((0, math.sin(1), math.cos(1)), frame / 90)
        sheet.turn = product(spin, turn_around((1, 0, 0), -1))
        peer.draw([sheet])
    print(time.perf_counter() - start)
    Path(sys.argv[3]).write_bytes(peer.image())


if __name__ == "__main__":
    main()
