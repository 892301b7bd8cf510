"""Draws pixels/plasma.appl in GLSL on llvmpipe, on one thread.

plasma.py FRAMES FILE prints the seconds, and writes the last frame.
"""

import sys
import time
from pathlib import Path

from llvmpipe import GL, Llvmpipe

VERTEX = """#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"""

FRAGMENT = """#version 330
uniform vec3 clock;
out vec4 pixel;
void main() {
  vec2 p = (gl_FragCoord.xy - vec2(960, 540))/540;
  float t = clock.x, hue = sin(6*p.x + t) + sin(7*p.y) + sin(11*length(p) - 2*t);
  vec3 roots = vec3(0.7, 0.1*cos(hue), 0.1*sin(hue))
    *mat3(1, 0.3963378, 0.2158038, 1, -0.1055613, -0.0638542, 1, -0.0894842, -1.2914855);
  vec3 light = clamp((roots*roots*roots)*mat3(4.0767417, -3.3077116, 0.2309699,
    -1.2684380, 2.6097574, -0.3413194, -0.0041961, -0.7034186, 1.7076147), 0, 1);
  pixel = vec4(mix(12.92*light, 1.055*pow(light, vec3(1/2.4)) - 0.055, step(0.0031308, light)), 1);
}"""


def draw(peer: Llvmpipe, frame: int) -> None:
    peer.set("clock", (6 * frame / 90, 0, 0))
    peer.gl("DrawArrays", GL.TRIANGLES, 0, 3)
    peer.gl("Finish")


def main() -> None:
    peer = Llvmpipe(1920, 1080)
    peer.use(VERTEX, FRAGMENT)
    peer.new("VertexArray")
    peer.gl("BindFramebuffer", GL.FRAMEBUFFER, peer.resolved)
    draw(peer, 0)  # This compiles the shaders.
    start = time.perf_counter()
    for frame in range(1, int(sys.argv[1]) + 1):
        draw(peer, frame)
    print(time.perf_counter() - start)
    peer.gl("ReadPixels", 0, 0, *peer.size, GL.RGBA, GL.UNSIGNED_BYTE, peer.pixels)
    Path(sys.argv[2]).write_bytes(peer.image())


if __name__ == "__main__":
    main()
