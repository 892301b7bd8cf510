"""No folder includes a header of one above it. docs/architecture.md explains the order."""

import re
import unittest

from support import ROOT

# From the bottom up. Folders that share a string are one layer.
LAYERS = [
    "lang/source",
    "lang/syntax",
    "lang/bytecode",
    "lang/bind",
    "lang/compile",
    "runtime/frame",
    "runtime/files",
    "runtime/values",
    "runtime/picture",
    "runtime/vm runtime/agenda",
    "runtime/media/svg",
    "runtime/media",
    "runtime/render",
    "runtime/export/png",
    "runtime/export/vector",
    "runtime/export",
    "stdlib",
    "stdlib/data",
    "stdlib/motion",
    "stdlib/database",
    "stdlib/native",
    "stdlib/engine",
    "stdlib/console",
    "stdlib/tools",
    "stdlib/c",
    "repl",
    "repl/take",
    "repl/window",
    "repl/console",
    "repl/commands",
]
HEIGHTS = {folder: height for height, layer in enumerate(LAYERS) for folder in layer.split()}


class Layers(unittest.TestCase):
    def test_no_folder_depends_on_one_above_it(self):
        upward = []
        for top in ("lang", "runtime", "stdlib", "repl"):
            for source in (ROOT / top).rglob("*.?pp"):
                folder = str(source.parent.relative_to(ROOT))
                if folder.startswith("runtime/include") or source == ROOT / "repl/main.cpp":
                    continue
                for header in re.findall(r'#include "(.*)"', source.read_text()):
                    path = f"repl/{header}" if top == "repl" else header
                    if HEIGHTS[path.rpartition("/")[0]] > HEIGHTS[folder]:
                        upward.append(f"{folder}/{source.name} includes {header}")
        self.assertEqual(upward, [])


if __name__ == "__main__":
    unittest.main()
