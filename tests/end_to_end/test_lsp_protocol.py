"""appl lsp keeps to the protocol, survives anything, and works with a real editor."""

import json
import os
import random
import subprocess
import unittest

from lsp_support import EditorTest, Refused, applied, position_of, text_in
from support import APPL, ROOT


class Protocol(EditorTest):
    def code_of(self, client, method, params=None):
        with self.assertRaises(Refused) as refusal:
            client.request(method, params)
        return refusal.exception.code

    def test_its_life_and_its_exit_status(self):
        client = self.connect()
        self.assertEqual(self.code_of(client, "shutdown"), -32002)
        client.initialize(self.folder, {})
        self.assertEqual(self.code_of(client, "initialize", {}), -32600)
        self.assertEqual(self.code_of(client, "$/unheard"), -32601)
        self.assertEqual(self.code_of(client, "textDocument/hover", {"position": 1}), -32602)
        client.notify("$/cancelRequest", {"id": 1})
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(self.code_of(client, "textDocument/hover", {}), -32600)
        client.notify("exit")
        self.client.notify("exit")
        self.assertEqual((client.process.wait(60), self.client.process.wait(60)), (0, 1))

    def test_a_bad_message_is_answered_and_the_next_is_heard(self):
        for content, code in [
            (b"{", -32700),
            (b"\xff", -32700),
            (b"[" * 100_000, -32700),
            (b"[]", -32600),
        ]:
            self.client.write(content)
            answer = self.client.read()
            self.assertEqual((answer["id"], answer["error"]["code"]), (None, code))
        self.assertEqual(self.mistakes("PRINT 1"), [])

    def test_a_stream_that_is_not_the_protocols_ends_it(self):
        for stream, cause in [
            ("Length: 2\r\n\r\n{}", "no Content-Length"),
            ("x" * 5000, "has no end"),
            (f"Content-Length: {2**26 + 1}\r\n\r\n", "over 64 MiB"),
        ]:
            self.assertIn(cause, self.appl("lsp", "--stdio", input=stream, status=1).stderr)
        longest = json.dumps({"jsonrpc": "2.0", "id": "last", "method": "shutdown"}).encode()
        self.client.write(longest.ljust(2**26))
        self.assertEqual(self.client.read()["id"], "last")

    def test_positions_count_utf16_whatever_ends_the_lines(self):
        for end in ["\n", "\r\n", "\r"]:
            for start in ["\ufeff", "PRINT 1" + end, "// \ud83d" + end]:
                (mistake,) = self.mistakes(f"{start}PRINT 'é→😀', RADUIS of SCREEN{end}")
                self.assertEqual(text_in(self.text, mistake["range"]), "RADUIS")

    def test_changes_are_applied_in_order(self):
        dice = random.Random(1)
        self.type("PRINT 'a😀b'\r\nPRINT nobody\n")
        for version in range(2, 60):
            changes = []
            for _ in range(2):
                start, end = sorted(dice.randint(7, self.text.index("b'")) for _ in range(2))
                where = {
                    "start": position_of(self.text[:start]),
                    "end": position_of(self.text[:end]),
                }
                changes.append({"range": where, "text": dice.choice(["😀é", "x\ny", "→", ""])})
                self.text = applied(self.text, [{"range": where, "newText": changes[-1]["text"]}])
            self.client.change(self.uri, version, *changes)
            (mistake,) = self.client.diagnostics(self.uri, version)
            self.assertEqual(text_in(self.text, mistake["range"]), "nobody")

    def test_closing_clears_the_mistakes(self):
        self.assertEqual(len(self.mistakes("PRINT nobody")), 1)
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})
        self.assertEqual(self.client.diagnostics(self.uri), [])

    def test_a_client_gets_only_what_it_can_take(self):
        self.client = self.connect()
        self.assertIs(
            self.client.initialize(self.folder, {})["capabilities"]["renameProvider"], True
        )
        self.assertEqual(self.ask("hover", "PR|INT 1")["contents"]["kind"], "plaintext")
        self.assertIn("location", self.ask("documentSymbol", "x = 1")[0])

    def test_it_runs_nothing_and_waits_for_no_pipe(self):
        os.mkfifo(self.folder / "pipe.appl")
        (self.folder / "lib.appl").write_text("WRITETEXT 'a' to 'made'\nWHILE TRUE DO PRINT 1")
        self.assertEqual(self.mistakes("USE 'lib.appl'\nSAVE 'saved.json'\nPRINT 1"), [])
        for name in ["pipe.appl", "/dev/stdin", "/proc/self/fd/0"]:
            self.assertIn("not a plain file", self.mistakes(f"USE '{name}'")[0]["message"])
        self.assertEqual(self.files(), ["lib.appl", "pipe.appl"])

    def test_any_half_typed_text_is_answered(self):
        whole = (ROOT / "examples/bar_race.appl").read_text() + (
            ROOT / "examples/linkage.appl"
        ).read_text()
        dice = random.Random(2)
        for _ in range(60):
            cut = dice.randrange(len(whole))
            script = whole[:cut] + "|" + whole[cut + dice.choice([1, 5, 40, len(whole)]) :]
            place = self.type(script)
            for (
                method
            ) in "completion signatureHelp hover definition documentSymbol documentColor formatting".split():
                self.client.ask(method, self.uri, position=place)

    def test_with_neovim_as_the_client(self):
        (self.folder / "lib.appl").write_text(
            "// Says hello.\nDEFINE GREET name\n  PRINT name\nEND\n"
        )
        (self.folder / "film.appl").write_text(
            "USE 'lib.appl'\nPRINT '😀'; GREET 'you'\nBACKGROUND 'tomatoe'\n"
        )
        session = ROOT / "tests/end_to_end/neovim.lua"
        done = subprocess.run(
            [
                "nvim",
                "--headless",
                "--clean",
                "-n",
                "-i",
                "NONE",
                "film.appl",
                "-c",
                f"luafile {session}",
            ],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
            stdin=subprocess.DEVNULL,
            env={
                **os.environ,
                "APPL": APPL,
                "XDG_CACHE_HOME": str(self.folder),
                "XDG_STATE_HOME": str(self.folder),
            },
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(
            (self.folder / "film.appl").read_text(),
            "USE 'lib.appl'\nPRINT '😀'; WAVE 'you'\nBACKGROUND 'tomato'\n",
        )
        self.assertIn("DEFINE WAVE name", (self.folder / "lib.appl").read_text())


if __name__ == "__main__":
    unittest.main()
