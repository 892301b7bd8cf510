"""Each folder includes only those that it is allowed. docs/architecture.md explains the layers."""

import graphlib
import re
import unittest

from support import ROOT

LANG = "lang/source lang/syntax lang/bytecode lang/bind lang/compile"
MACHINE = f"{LANG} runtime/frame runtime/values runtime/picture runtime/input runtime/vm"
FEATURE = f"{MACHINE} runtime/agenda stdlib/formats stdlib/natives"
# A * stands for any one topic or module.
MAY_INCLUDE = {
    "lang/source": "",
    "lang/syntax": "lang/source",
    "lang/bytecode": "lang/source",
    "lang/bind": "lang/source lang/syntax lang/bytecode",
    "lang/compile": LANG,
    "runtime/frame": "",
    "runtime/values": "lang/source lang/bytecode lang/bind runtime/frame",
    "runtime/picture": "lang/source lang/bind runtime/frame runtime/values",
    "runtime/input": "lang/source",
    "runtime/vm": f"{MACHINE} runtime/agenda",
    "runtime/agenda": MACHINE,
    "runtime/saving": f"{MACHINE} runtime/agenda",
    "runtime/engine": f"{MACHINE} runtime/agenda runtime/saving",
    "runtime/engine/c": "",
    "runtime/host/files": "runtime/frame",
    "runtime/host/media/svg": "lang/source runtime/frame",
    "runtime/host/media/tex": "lang/source runtime/frame runtime/host/files runtime/host/media/svg",
    "runtime/host/media": "lang/source runtime/frame runtime/host/files runtime/host/media/svg "
    "runtime/host/media/tex runtime/render runtime/render/shading",
    "runtime/render/space": "runtime/frame",
    "runtime/render/shading": "runtime/frame",
    "runtime/render": "runtime/frame runtime/render/shading runtime/render/space",
    "runtime/export/png": "",
    "runtime/export/vector": "runtime/frame runtime/render runtime/export/png",
    "runtime/export": "runtime/frame runtime/host/files runtime/render runtime/export/png"
    " runtime/export/vector",
    "stdlib/formats": "lang/source runtime/frame",
    "stdlib/natives": f"{MACHINE} runtime/agenda",
    "stdlib/prelude/*": f"{FEATURE} runtime/saving stdlib/prelude/*",
    "stdlib/modules/*": f"{FEATURE} stdlib/prelude/*",
    "stdlib": f"{MACHINE} runtime/engine stdlib/natives",
    "stdlib/manual": f"{MACHINE} runtime/engine stdlib",
    "stdlib/study": f"{MACHINE} runtime/engine stdlib stdlib/natives stdlib/manual",
    "repl": "",
    "repl/lsp": "",
    "repl/replay": "repl",
    "repl/window": "repl repl/replay",
    "repl/conversation": "repl repl/replay repl/window",
    "repl/commands": "repl repl/replay repl/window repl/conversation repl/page repl/lsp",
    "repl/page": "repl lang/source runtime/frame runtime/host/files runtime/host/media"
    " runtime/export/png",
    "repl/web/engine": "repl repl/replay repl/window repl/page lang/source runtime/frame"
    " runtime/agenda runtime/host/media runtime/host/media/tex runtime/render"
    " runtime/render/shading runtime/export/png",
    "repl/web/engine/flavours": "repl/page repl/web/engine runtime/host/media/svg",
}


def general(folder):
    return re.sub(r"^(stdlib/(prelude|modules))/[^/]+$", r"\1/*", folder)


def includes():
    """Each source file, with its folder and the other folders whose headers it includes."""
    for top in ("lang", "runtime", "stdlib", "repl"):
        for source in sorted((ROOT / top).rglob("*.?pp")):
            name = str(source.relative_to(ROOT))
            if name.startswith("runtime/include") or name == "repl/main.cpp":
                continue
            own = name.rpartition("/")[0]
            headers = re.findall(r'#include "(.*)"', source.read_text())
            paths = [each if (ROOT / each).exists() else f"repl/{each}" for each in headers]
            yield name, own, {path.rpartition("/")[0] for path in paths} - {own}


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_what_it_is_allowed(self):
        strays = [
            f"{name} includes {other}"
            for name, own, others in includes()
            for other in others
            if general(other) not in MAY_INCLUDE[general(own)].split()
        ]
        self.assertEqual(strays, [])

    def test_no_folders_include_each_other_but_the_vm_and_the_agenda(self):
        def joined(folder):
            return folder.replace("runtime/agenda", "runtime/vm")

        order = graphlib.TopologicalSorter()
        for _, own, others in includes():
            order.add(joined(own), *{joined(other) for other in others} - {joined(own)})
        try:
            order.prepare()
        except graphlib.CycleError as cycle:
            self.fail(" is included by ".join(cycle.args[1]))

    def test_no_private_header_is_reached_another_way(self):
        for top in ("lang", "runtime", "stdlib", "repl"):
            for source in (ROOT / top).rglob("*.?pp"):
                stray = r'#include (<(lang|runtime|stdlib|repl)/|"[^"]*\.\./)'
                self.assertNotRegex(source.read_text(), stray, source)


if __name__ == "__main__":
    unittest.main()
