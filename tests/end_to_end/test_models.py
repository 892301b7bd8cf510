"""glTF, OBJ and STL files, made here, beside what their specifications say that they hold."""

import base64
import json
import math
import struct
import unittest
import zlib

from support import ProgramTest

OPENING = "USE space; FRAMERATE 20; NEWSPACE P.world WITH PERSPECTIVE 0; SETCONTEXT P.world\n"
SQUARE = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]
OBJ_SQUARE = "".join(f"v {x} {y} {z}\n" for x, y, z in SQUARE)
OBJ_TEXTURED = f"{OBJ_SQUARE}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl oak\nf 1/1 2/2 3/3 4/4\n"
QUARTERS = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]  # In reading order.
CORNERS = [0, 0, 0], [2, 0, 0], [0, 3, 0], [0, 0, 4]
TETRAHEDRON = [[CORNERS[int(at)] for at in face] for face in ("021", "013", "032", "123")]
HALF = math.sqrt(0.5)
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}


def flat(value):
    return [x for item in value for x in flat(item)] if isinstance(value, list) else [value]


def binary_stl(header=b""):
    faces = (struct.pack("<12x9f2x", *flat(face)) for face in TETRAHEDRON)
    return struct.pack("<80sI", header, 4) + b"".join(faces)


def text_stl():
    loops = ("".join(f"vertex {x:e} {y} {z}\n" for x, y, z in face) for face in TETRAHEDRON)
    facets = (f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    return f"solid a b\n{''.join(facets)}endsolid a b\n"


class Gltf(dict):
    """It starts as one node, 'a', with a mesh of the given points."""

    def __init__(self, points=SQUARE, indices=(0, 1, 2, 0, 2, 3), **more):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[])
        self.bytes = b""
        self.attributes = {"POSITION": self.add(points)}
        self.primitive = {"attributes": self.attributes}
        if indices:
            self.primitive["indices"] = self.add([[at] for at in indices], "H")
        self.update(meshes=[{"primitives": [self.primitive]}], nodes=[{"name": "a", "mesh": 0}])
        self.update({"scenes": [{"nodes": [0]}], **more})

    def view(self, data):
        place = {"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(data)}
        self["bufferViews"].append(place)
        self.bytes += data + bytes(-len(data) % 4)
        return len(self["bufferViews"]) - 1

    def add(self, rows, code="f", **more):
        view = self.view(struct.pack(f"<{len(flat(rows))}{code}", *flat(rows)))
        more["type"] = {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")
        more["componentType"] = {"B": 5121, "H": 5123, "f": 5126}[code]
        more.update(min=[*map(min, zip(*rows))], max=[*map(max, zip(*rows))])
        self["accessors"].append({"bufferView": view, "count": len(rows), **more})
        return len(self["accessors"]) - 1

    def animate(self, name, path, values, manner="LINEAR"):
        """Its keys are at 0 and 2 seconds."""
        sampler = {"input": self.add([[0], [2]]), "output": self.add(values)}
        channels = [{"sampler": 0, "target": {"node": 0, "path": path}}]
        animation = dict(
            name=name, channels=channels, samplers=[dict(sampler, interpolation=manner)]
        )
        self.setdefault("animations", []).append(animation)
        return self

    def dress(self, **look):
        self.primitive["material"] = 0
        self["materials"] = [{"pbrMetallicRoughness": look, **UNLIT}]
        return self

    def wrap(self, **image):
        self.attributes["TEXCOORD_0"] = self.add([[0, 1], [1, 1], [1, 0], [0, 0]])
        self.update(images=[image], textures=[{"source": 0}])
        return self.dress(baseColorTexture={"index": 0})

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.bytes).decode()
        return json.dumps({**self, "buffers": [{"byteLength": len(self.bytes), "uri": uri}]})

    def packed(self):
        text = json.dumps({**self, "buffers": [{"byteLength": len(self.bytes)}]}).encode()
        chunks = {b"JSON": text + b" " * (-len(text) % 4), b"BIN": self.bytes}
        body = b"".join(struct.pack("<I4s", len(data), tag) + data for tag, data in chunks.items())
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


class ModelTest(ProgramTest):
    def write(self, name, content):
        content = content.text() if isinstance(content, Gltf) else content
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def model(self, name, content):
        """A script that opens it at the size that it gives."""
        self.write(name, content)
        return f"{OPENING}NEWMODEL P.m from '{name}'; UNIT of P.m = 1\n"

    def texture(self):
        pixels = [QUARTERS[y // 8 * 2 + x // 8] for y in range(16) for x in range(16)]
        self.write("t.ppm", b"P6 16 16 255\n" + bytes(flat(pixels)))
        return self.tool(*"ffmpeg -i t.ppm -c:v png -f image2pipe -".split())

    def assert_prints(self, script, *wanted):
        result = self.appl("--headless", "-e", script)
        self.assertEqual(result.stderr, "")
        got = [json.loads(line) for line in result.stdout.splitlines()]
        self.assert_near(flat(got), flat(list(wanted)), 1e-4)

    def assert_quarters(self, script, wanted=QUARTERS):
        self.assertEqual(self.render(script, "a.png", size="64x64").stderr, "")
        pixels = self.decode("a.png")
        got = [pixels[4 * (64 * y + x) + k] for y in (16, 48) for x in (16, 48) for k in range(3)]
        self.assert_near(got, flat(list(wanted)))


class GltfFiles(ModelTest):
    def test_nodes_are_placed_in_their_parents(self):
        # Scaled first, then turned a quarter about z, then moved.
        steps = {"translation": [1, 2, 3], "rotation": [0, 0, HALF, HALF], "scale": [2, 3, 4]}
        matrix = {"matrix": [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1]}
        mirror = {"matrix": [0, -2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1]}
        for placing, y in (steps, 2), (matrix, 2), (mirror, -2):
            hand = {"name": "tête d'or", "mesh": 0, "translation": [1, 1, 1]}
            nodes = [{"name": "a", "children": [1]}, {"children": [2], **placing}, hand]
            for name, form in ("a.gltf", Gltf.text), ("a.glb", Gltf.packed):
                script = self.model(name, form(Gltf(nodes=nodes)))
                script += """PRINT SPACEPOSITION of FIND(P.m, "tête d'or")
                    PRINT SPACEPOSITION of FIND(P.m, 'a'); PRINT EXTENT of P.m"""
                self.assert_prints(script, [0, 0, 0], [2, -2 - y, -7], [[-3, -2, 0], [3, 2, 0]])

    def test_strips_fans_and_sparse_accessors(self):
        strip, fan = Gltf(indices=[0, 1, 3, 2]), Gltf(indices=None)
        strip.primitive["mode"], fan.primitive["mode"] = 5, 6
        sparse = Gltf()
        sparse["accessors"][0]["sparse"] = {
            "count": 1,
            "indices": {"bufferView": sparse.view(b"\2"), "componentType": 5121},
            "values": {"bufferView": sparse.view(struct.pack("<3f", 1, 4, 0))},
        }
        for file, area in (strip, 4), (fan, 4), (sparse, 2 * (2 + 5) / 2):
            self.assert_prints(self.model("a.gltf", file) + "PRINT SURFACEAREA of P.m", area)

    def test_buffers_are_found_beside_it_by_their_uris(self):
        # A plus means a space only in a query.
        for name, uri in ("é b/c.bin", "%C3%A9%20b/c.bin"), ("a+b.bin", "a+b.bin"):
            with self.subTest(uri):
                self.write(f"in/{name}", Gltf().bytes)
                script = self.model("in/a.gltf", Gltf().text(uri))
                self.assert_prints(script + "PRINT SURFACEAREA of P.m", 4)

    def test_colours_are_linear_and_multiply(self):
        for base, corner in ([0.5, 0.2, 1], None), ([1, 1, 1], [51, 255, 0]), ([0.5] * 3, [51] * 3):
            file = Gltf().dress(baseColorFactor=[*base, 1])
            if corner:
                file.attributes["COLOR_0"] = file.add([[*corner, 255]] * 4, "B", normalized=True)
            light = [a * b / 255 for a, b in zip(base, corner or [255] * 3)]
            colour = [255 * max(1.055 * share ** (1 / 2.4) - 0.055, 0) for share in light]
            with self.subTest(base=base, corner=corner):
                self.assert_quarters(self.model("a.gltf", file), [colour] * 4)

    def test_a_texture_starts_at_its_top_left(self):
        png, packed = self.texture(), Gltf()
        self.write("a b.png", png)
        for uri in "a%20b.png", "data:image/png;base64," + base64.b64encode(png).decode():
            self.assert_quarters(self.model("a.gltf", Gltf().wrap(uri=uri)))
        packed.wrap(bufferView=packed.view(png), mimeType="image/png")
        self.assert_quarters(self.model("a.glb", packed.packed()))

    def tiles(self, side, alphas):
        """A square with the four quarters as its texture."""
        places = [2 * y // side * 2 + 2 * x // side for y in range(side) for x in range(side)]
        self.write("t.raw", bytes(flat([[*QUARTERS[at], alphas[at]] for at in places])))
        self.tool(*f"ffmpeg -y -f rawvideo -pix_fmt rgba -s {side}x{side} -i t.raw t.png".split())
        return Gltf().wrap(uri="t.png")

    def test_a_mask_is_solid_from_its_cutoff_up_and_clear_below(self):
        red, black = QUARTERS[0], [0, 0, 0]
        for alpha, colour in (0.4, black), (0.5, red), (0.6, red):
            file = Gltf().dress(baseColorFactor=[1, 0, 0, alpha])
            file["materials"][0]["alphaMode"] = "MASK"
            self.assert_quarters(self.model("a.gltf", file), [colour] * 4)
        file = self.tiles(16, [0, 100, 160, 255])
        file["materials"][0].update(alphaMode="MASK", alphaCutoff=0.3)
        file["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [1, 1, 1, 0.5]
        self.assert_quarters(self.model("a.gltf", file), [black, black, *QUARTERS[2:]])

    def test_the_nearest_filter_keeps_pixels_square(self):
        file = self.tiles(2, [255] * 4)
        file.update(samplers=[{"magFilter": 9728}], textures=[{"source": 0, "sampler": 0}])
        self.assert_quarters(self.model("a.gltf", file) + "MOVE P.m by 0.3,0.3")

    def assert_quarters_last(self, file, wanted):
        """Both as it is read, and after it is saved and restored."""
        script = self.model("a.gltf", file)
        self.assert_quarters(script, wanted)
        self.assert_prints(script + "SAVE 's.json'")
        self.assert_quarters("USE space; RESTORE 's.json'", wanted)

    def test_an_opaque_material_ignores_the_alpha_of_its_texture(self):
        file = self.tiles(16, [0, 1, 160, 255])
        self.assert_quarters_last(file, QUARTERS)
        file["materials"][0].update(alphaMode="MASK", alphaCutoff=0)
        self.assert_quarters(self.model("a.gltf", file))

    def test_a_texture_is_neither_turned_nor_corrected(self):
        self.write("t.ppm", b"P6 2 1 255\n" + bytes([128, 64, 32, 32, 64, 128]))
        png = self.tool(*"ffmpeg -i t.ppm -s 16x16 -sws_flags neighbor -f apng -".split())
        upside_down = b"eXIfMM\0*" + struct.pack(">IHHHIH6x", 8, 1, 0x112, 3, 1, 3)
        for note in upside_down, b"gAMA" + struct.pack(">I", 100_000):
            chunk = struct.pack(">I", len(note) - 4) + note + struct.pack(">I", zlib.crc32(note))
            self.write("t.png", png[:33] + chunk + png[33:])
            self.assert_quarters_last(Gltf().wrap(uri="t.png"), [[128, 64, 32], [32, 64, 128]] * 2)

    def test_a_texture_is_clamped_or_mirrored(self):
        clamp, mirror, repeat = 33071, 33648, 10497
        for across, down, wanted in (clamp, mirror, (3, 3, 1, 1)), (mirror, repeat, (1, 0, 3, 2)):
            file = self.tiles(16, [255] * 4)
            file.attributes["TEXCOORD_0"] = file.add([[1, 2], [2, 2], [2, 1], [1, 1]])
            file["samplers"] = [{"wrapS": across, "wrapT": down}]
            file["textures"][0]["sampler"] = 0
            self.assert_quarters_last(file, [QUARTERS[at] for at in wanted])
        file.attributes["TEXCOORD_0"] = file.add([[0, 0]] * 4)
        file["samplers"] = [{"wrapS": clamp, "wrapT": mirror}]
        self.assert_quarters(self.model("a.gltf", file), [QUARTERS[0]] * 4)

    def test_a_back_face_shows_only_if_it_is_double_sided(self):
        red, black = QUARTERS[0], [0, 0, 0]
        for scale, is_double, colour in (
            ([-1, 1, -1], False, black),
            ([-1, 1, -1], True, red),
            ([-1, 1, 1], False, red),
            ([1, 1, -1], False, black),
        ):
            file = Gltf(nodes=[{"mesh": 0, "scale": scale}]).dress(baseColorFactor=[1, 0, 0, 1])
            file["materials"][0]["doubleSided"] = is_double
            with self.subTest(scale=scale, is_double=is_double):
                self.assert_quarters(self.model("a.gltf", file), [colour] * 4)

    def test_an_inverted_shell_does_not_hide_its_model(self):
        file = Gltf().dress(baseColorFactor=[1, 0, 0, 1])
        shell = {"POSITION": file.add([[x, y, 0.1] for x, y, _ in SQUARE[::-1]])}
        shell["NORMAL"] = file.add([[0, 0, 1]] * 4)
        file["meshes"][0]["primitives"].append({"attributes": shell, "indices": 1})
        self.assert_quarters_last(file, [QUARTERS[0]] * 4)

    def test_vertex_colours_blend_as_light(self):
        file = Gltf().dress()
        file.attributes["COLOR_0"] = file.add([[(x + 1) / 2] * 3 for x, _, _ in SQUARE])
        greys = [[255 * (1.055 * (x / 64) ** (1 / 2.4) - 0.055)] * 3 for x in (16.5, 48.5)]
        self.assert_quarters_last(file, greys * 2)

    def test_indices_may_be_sparse_with_no_view(self):
        file = Gltf()
        del file["accessors"][1]["bufferView"]
        file["accessors"][1]["sparse"] = {
            "count": 4,
            "indices": {"bufferView": file.view(bytes([1, 2, 4, 5])), "componentType": 5121},
            "values": {"bufferView": file.view(struct.pack("<4H", 1, 2, 2, 3))},
        }
        self.assert_prints(self.model("a.gltf", file) + "PRINT SURFACEAREA of P.m", 4)

    def test_a_skin_ignores_the_scale_of_its_own_node(self):
        for scale in [0, 0, 0], [0, 1, 1]:
            nodes = [{"mesh": 0, "skin": 0, "scale": scale}, {}]
            file = Gltf(nodes=nodes, scenes=[{"nodes": [0, 1]}], skins=[{"joints": [1]}])
            file.attributes["JOINTS_0"] = file.add([[0, 0, 0, 0]] * 4, "B")
            file.attributes["WEIGHTS_0"] = file.add([[1, 0, 0, 0]] * 4)
            file.dress(baseColorFactor=[1, 0, 0, 1]).animate("go", "scale", [[1, 1, 1], scale])
            for more in "", "PLAYHEAD of P.m = 40":
                self.assert_quarters(self.model("a.gltf", file) + more, [QUARTERS[0]] * 4)

    def test_a_texture_transform_may_name_other_coordinates(self):
        file = self.tiles(16, [255] * 4)
        file.attributes["TEXCOORD_1"] = file.add([[1, 1], [0, 1], [0, 0], [1, 0]])
        other = {"KHR_texture_transform": {"texCoord": 1}}
        file.dress(baseColorTexture={"index": 0, "extensions": other})
        self.assert_quarters(self.model("a.gltf", file), [QUARTERS[at] for at in (1, 0, 3, 2)])

    def test_an_extension_has_its_own_meanings_for_keys(self):
        file = Gltf(extensions={"EXT_own": {"node": -1, "mode": "loop"}})
        self.assert_prints(self.model("a.gltf", file) + "PRINT SURFACEAREA of P.m", 4)

    def test_animations_of_one_name_can_each_be_played(self):
        file = Gltf()
        for x in 3, 8:
            file.animate("go", "translation", [[0, 0, 0], [x, 0, 0]])
        script = "FOREACH name in ANIMATIONS of P.m DO\n"
        script += "PLAY P.m as name; PRINT X of FIND(P.m, 'a')\nEND"
        self.assert_prints(self.model("a.gltf", file) + script, 3, 8)

    def test_a_long_animation_ends_on_its_last_key(self):
        for frames in 1601, 1602, 1603, 1604:
            file = Gltf().animate("go", "translation", [[0, 0, 0], [8, 0, 0]], "STEP")
            file["animations"][0]["samplers"][0]["input"] = file.add([[0], [frames / 20]])
            script = f"ASSERT DURATION of P.m = {frames}; PLAY P.m; PRINT X of FIND(P.m, 'a')"
            self.assert_prints(self.model("a.gltf", file) + script, 8)

    def test_only_some_of_a_mesh_may_have_morph_targets(self):
        for mode, area in (4, 4 + 16), (1, 4):
            file = Gltf().animate("grow", "weights", [[0], [1]])
            growing = dict(file.primitive, mode=mode, targets=[{"POSITION": file.add(SQUARE)}])
            file["meshes"][0]["primitives"].append(growing)
            script = self.model("a.gltf", file) + "PLAY P.m; PRINT SURFACEAREA of P.m"
            self.assert_near([float(self.appl("--headless", "-e", script).stdout)], [area], 1e-4)

    def test_keys_are_interpolated_on_movie_time(self):
        def hermite(t):  # From 0 to 8, with slopes of 3 and -1 a second, over 2 seconds.
            return (
                2 * 3 * (t**3 - 2 * t**2 + t)
                + 8 * (3 * t**2 - 2 * t**3)
                - 2 * (t**3 - t**2)
            )

        for manner, keys, curve in (
            ("LINEAR", [0, 8], lambda t: 8 * t),
            ("STEP", [0, 8], lambda t: 8 * (t == 1)),
            ("CUBICSPLINE", [9, 0, 3, -1, 8, 9], hermite),
        ):
            file = Gltf().animate("go", "translation", [[x, 0, 0] for x in keys], manner)
            script = self.model("a.gltf", file) + "PRINT DURATION of P.m\n"
            show = "PRINT X of FIND(P.m, 'a')\n"
            script += f"PLAYHEAD of P.m = 10; {show}PLAY P.m; {show}PLAY P.m for 3.5s; {show}"
            with self.subTest(manner):
                self.assert_prints(script, 40, *map(curve, (0.25, 1, 0.75)))
                self.assert_prints(
                    script.replace("RATE 20", "RATE 50"), 100, *map(curve, (0.1, 1, 0.75))
                )

    def test_a_named_animation_turns_evenly_by_the_shortest_way(self):
        file = Gltf().animate("go", "translation", [[0, 0, 0], [8, 0, 0]])
        file.animate("turn", "rotation", [[0, 0, 0, 1], [0, 0, -HALF, -HALF]])
        script = self.model("a.gltf", file) + "ASSERT ANIMATIONS of P.m = ['go', 'turn']\n"
        script += "PLAY P.m as 'turn' for 0.5s; PRINT EXTENT of P.m"
        reach = math.cos(math.pi / 8) + math.sin(math.pi / 8)
        self.assert_prints(script, [-reach, -reach, 0], [reach, reach, 0])

    def test_a_skin_follows_its_joints_by_their_weights(self):
        joints = [{"name": "hip", "children": [2]}, {"name": "knee", "translation": [0, 1, 0]}]
        file = Gltf(nodes=[{"mesh": 0, "skin": 0}, *joints], scenes=[{"nodes": [0, 1]}])
        file.attributes["JOINTS_0"] = file.add([[0, 1, 0, 0]] * 4, "B")
        file.attributes["WEIGHTS_0"] = file.add([[1, 0, 0, 0]] * 2 + [[0.25, 0.75, 0, 0]] * 2)
        unbind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1] for y in (0, -1)]
        file["skins"] = [{"joints": [1, 2], "inverseBindMatrices": file.add(unbind)}]
        script = self.model("a.glb", file.packed()) + "PRINT EXTENT of P.m\n"
        script += "ROTATE FIND(P.m, 'knee') by 90deg around 0,1,0; PRINT EXTENT of P.m"
        self.assert_prints(script, SQUARE[0], SQUARE[2], [-1, -1, -0.75], [1, 1, 0.75])

    def test_morph_targets_add_up(self):
        file = Gltf().animate("grow", "weights", [[0], [0], [1], [2]])
        wider, taller = [[x, 0, 0] for x, _, _ in SQUARE], [[0, y, 0] for _, y, _ in SQUARE]
        file.primitive["targets"] = [{"POSITION": file.add(shift)} for shift in (wider, taller)]
        file["meshes"][0]["weights"] = [0.5, 0]
        show = "PRINT SURFACEAREA of P.m\n"
        script = f"{show}WEIGHTS of FIND(P.m, 'a') = [1, 3]; {show}PLAY P.m for 1s; {show}"
        self.assert_prints(self.model("a.gltf", file) + script, 3 * 2, 4 * 8, 3 * 4)

    def test_it_is_saved_whole_and_a_copy_plays_apart(self):
        self.write("t.png", self.texture())
        file = Gltf().wrap(uri="t.png").animate("go", "translation", [[0, 0, 0], [8, 0, 0]])
        self.assert_prints(self.model("a.gltf", file) + "SAVE 's.json'")
        for name in "a.gltf", "t.png":
            (self.folder / name).unlink()
        script = "USE space; FRAMERATE 20; RESTORE 's.json'\n"
        self.assert_quarters(script)
        script += "P.m -> P.copy; PLAY P.copy for 1s; PLAY P.m for 0.5s\n"
        self.assert_prints(script + "PRINT [X of FIND(P.m, 'a'), X of FIND(P.copy, 'a')]", 2, 4)


class ObjAndStlFiles(ModelTest):
    def test_polygons_in_named_parts_however_the_text_is_saved(self):
        # A fan from the first corner of the U would cover its gap.
        u = (0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)
        text = f"{OBJ_SQUARE}o all\ng my quad\nf 1 2 \\\n3 # half\ng big u\n"
        text += "".join(f"v {x} 0 {z}\n" for x, z in u) + "f -8 -7 -6 -5 -4 -3 -2 -1\n"
        text += "g my quad\nf 1 3 4\n"
        script = (
            "PRINT [SURFACEAREA of FIND(P.m, name) FOREACH name in ['my quad', 'big u', 'all']]"
        )
        forms = {"LF": text, "CRLF": text.replace("\n", "\r\n"), "BOM": "\ufeff" + text}
        forms["spaces at the ends"] = text.replace("\n", " \n")
        for name, content in forms.items():
            with self.subTest(name):
                self.assert_prints(self.model("a.obj", content) + script, 4, 9 - 2, 11)

    def test_kd_is_the_colour(self):
        for name in "oak", "old oak":
            with self.subTest(name):
                self.write("a.mtl", f"newmtl other\nKd 0 1 0\nnewmtl {name}\nKd 1 0.6 0.2\n")
                script = self.model("a.obj", "mtllib a.mtl\n" + OBJ_TEXTURED.replace("oak", name))
                self.assert_quarters(script + "SHADING of P.m = 'none'", [[255, 153, 51]] * 4)

    def test_a_texture_starts_at_its_bottom_left_however_it_is_named(self):
        png = self.texture()
        for library, image, end in (
            ("a.mtl", "a.png", "\n"),
            ("b.mtl", "b.png", "\r\n"),
            ("c.mtl", "my maps\\old oak.png", "\n"),
            ("my chair.mtl", "d.png", "\n"),
            (".\\e.mtl", "e.png", "\n"),
        ):
            with self.subTest(library=library, image=image, end=end):
                self.write("in/" + image.replace("\\", "/"), png)
                material = f"\ufeffnewmtl oak{end}map_Kd {image}{end}"
                self.write("in/" + library.replace("\\", "/"), material)
                text = f"mtllib {library}\n{OBJ_TEXTURED}".replace("\n", end)
                self.assert_quarters(self.model("in/a.obj", text) + "SHADING of P.m = 'none'")

    def test_stl_is_binary_or_text(self):
        area = (2 * 3 + 3 * 4 + 4 * 2 + math.hypot(2 * 3, 3 * 4, 4 * 2)) / 2
        script = "PRINT [VOLUME of P.m, SURFACEAREA of P.m, EXTENT of P.m]"
        windows = text_stl().upper().replace("\n", "\r\n")
        for content in binary_stl(), binary_stl(b"solid a\n"), text_stl(), windows:
            wanted = 2 * 3 * 4 / 6, area, [-1, -1.5, -2], [1, 1.5, 2]
            self.assert_prints(self.model("a.STL", content) + script, *wanted)


class Refusals(ModelTest):
    def assert_says(self, cases, status):
        for name, content, words in cases:
            with self.subTest(name):
                result = self.appl("--headless", "-e", self.model(name, content), status=status)
                # The lines after the first quote the script, which names the file too.
                self.assertRegex(result.stderr.partition("\n")[0], f"{name}.*{words}")

    def test_what_is_left_out_is_named(self):
        camera = {"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}
        square = OBJ_SQUARE + "f 1 2 3 4\n"
        cases = [
            ("camera.gltf", Gltf(cameras=[camera]), "cameras"),
            ("lamp.gltf", Gltf(extensionsUsed=["KHR_lights_punctual"]), "KHR_lights_punctual"),
            ("bare.gltf", Gltf().wrap(uri="lost.png"), "lost.png"),
            ("bare.obj", f"mtllib lost.mtl\n{OBJ_TEXTURED}", "lost.mtl"),
            ("plain.obj", OBJ_TEXTURED, "oak"),
            ("line.obj", square + "l 1 2\n", "lines"),
            ("curve.obj", square + "cstype bezier\ndeg 3\ncurv 0 1 1 2 3 4\nend\n", "curves"),
            ("red.stl", binary_stl()[:-2] + struct.pack("<H", 0xFC00), "colours"),
        ]
        self.assert_says(cases, status=0)

    def test_damage_is_an_error(self):
        draco = ["KHR_draco_mesh_compression"]
        cases = [
            ("draco.gltf", Gltf(extensionsUsed=draco, extensionsRequired=draco), draco[0]),
            ("cut.gltf", Gltf().text()[:-9], "not glTF"),
            ("cut.glb", Gltf().packed()[:-9], "stops short"),
            ("cut.stl", binary_stl(b"solid")[:-9], "4 triangles"),
            ("cut-text.stl", text_stl().partition("endfacet")[0], "stops short"),
            ("cut.obj", OBJ_SQUARE + "v 1 2", "line 5"),
            ("cut-face.obj", OBJ_SQUARE + "f 1 2 3\nf 1 3", "(face|line 6)"),
            ("empty.obj", "", "no faces"),
            ("lost.gltf", Gltf().text("lost.bin"), "lost.bin"),
            ("nan.gltf", Gltf([[math.nan] * 3] * 4).text().replace("NaN", "0"), "not finite"),
            ("point.gltf", Gltf(indices=[0, 1, 4]), "point 4"),
            ("mesh.gltf", Gltf(nodes=[{"mesh": 7}]), "mesh 7"),
            ("long.gltf", Gltf().text().replace('"count": 4', '"count": 5'), "past the end"),
            ("ring.gltf", Gltf(nodes=[{"children": [1]}, {"children": [0]}]), "inside itself"),
            ("vertex.obj", OBJ_SQUARE + "f 1 2 5\n", "vertex 5"),
            ("typo.obj", OBJ_SQUARE + "f 1 2 3x4\n", "line 5.*3x4"),
            ("normal.obj", OBJ_SQUARE + "f 1//1 2//1 3//1\n", "normal 1"),
            ("latin.obj", b"# caf\xe9\n", "name its encoding"),
            ("before.obj", OBJ_SQUARE + "f -1 -2 -5\n", "(vertex -5|line 5)"),
        ]
        self.assert_says(cases, status=1)

    def test_limits(self):
        def chain(depth):
            return Gltf(nodes=[{"children": [at]} for at in range(1, depth)] + [{"mesh": 0}])

        def crowd(count, node, **more):
            return Gltf(nodes=[node] * count, scenes=[{"nodes": [*range(count)]}], **more)

        self.assert_prints(self.model("a.gltf", chain(80)) + "PRINT SURFACEAREA of P.m", 4)
        zeros = Gltf()
        zeros["accessors"][0] = {"type": "VEC3", "componentType": 5126, "count": 20_000_001}
        cases = [
            ("deep.gltf", chain(81), "80 deep"),
            ("parts.gltf", crowd(100_001, {}), "100,?000"),
            ("faces.gltf", crowd(2001, {"mesh": 0}, indices=[0, 1, 2] * 10_000), "triangles"),
            ("numbers.gltf", zeros, "numbers"),
        ]
        self.assert_says(cases, status=1)

    def test_safe_keeps_a_model_to_the_scripts_folder(self):
        self.write("out.bin", Gltf().bytes)
        self.write("out.png", self.texture())
        self.write("out.mtl", "newmtl oak\nKd 1 0 0\n")
        (self.folder / "own").mkdir()
        (self.folder / "own/link").symlink_to(self.folder)
        for way in "..", self.folder, "link":
            self.write("own/a.mtl", f"newmtl oak\nmap_Kd {way}/out.png\n")
            for name, content, status in (
                ("buffer.gltf", Gltf().text(f"{way}/out.bin"), 1),
                ("texture.gltf", Gltf().wrap(uri=f"{way}/out.png"), 0),
                ("library.obj", f"mtllib {way}/out.mtl\n{OBJ_TEXTURED}", 0),
                ("texture.obj", f"mtllib a.mtl\n{OBJ_TEXTURED}", 0),
            ):
                with self.subTest(name, way=way):
                    self.write(f"own/{name}", content)
                    self.write("own/a.appl", f"{OPENING}NEWMODEL P.m from '{name}'")
                    self.assertEqual(self.appl("--headless", "own/a.appl").stderr, "")
                    result = self.appl("--headless", "--safe", "own/a.appl", status=status)
                    self.assertIn("--safe lets no script", result.stderr)


if __name__ == "__main__":
    unittest.main()
