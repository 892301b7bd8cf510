"""An editor for the tests of appl lsp. In their scripts, a | is the cursor."""

import re
import sys

from support import APPL, ROOT, ProgramTest

sys.path.append(str(ROOT / "tests/bench"))
from lsp_client import Client, Refused

__all__ = ["EditorTest", "Refused", "applied", "position_of", "text_in"]

ABLE = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "signatureHelp": {
            "signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}
        },
    }
}


def units(text):
    return text.encode("utf-16-le", "surrogatepass")


def position_of(before):
    lines = re.split("\r\n|\r|\n", before)
    return {"line": len(lines) - 1, "character": len(units(lines[-1])) // 2}


def offset_of(text, position):
    start = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", text))][position["line"]]
    return start + len(
        units(text[start:])[: 2 * position["character"]].decode("utf-16-le", "surrogatepass")
    )


def text_in(text, where):
    return text[offset_of(text, where["start"]) : offset_of(text, where["end"])]


def applied(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset_of(text, edit["range"]["start"])):
        start, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class EditorTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.client = self.connect()
        self.client.initialize(self.folder, ABLE)
        self.uri = (self.folder / "film.appl").as_uri()
        self.version = 0

    def connect(self):
        client = Client([APPL, "lsp"])
        self.addCleanup(client.close)
        return client

    def type(self, script):
        """Makes that the document's text, and gives the cursor's position."""
        self.text = script.replace("|", "")
        self.version += 1
        if self.version == 1:
            self.client.open(self.uri, self.text)
        else:
            self.client.change(self.uri, self.version, {"text": self.text})
        return position_of(script.partition("|")[0])

    def ask(self, method, script, **params):
        return self.client.ask(method, self.uri, position=self.type(script), **params)

    def mistakes(self, script):
        self.type(script)
        return self.client.diagnostics(self.uri, self.version)
