"""Just enough of an editor to talk to a language server. The tests use it too."""

import json
import subprocess
from pathlib import Path
from typing import Any

Json = Any


class Refused(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


class Client:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.notices: list[Json] = []
        self.serial = 0

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def write(self, content: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.process.stdin.flush()

    def read(self) -> Json:
        assert self.process.stdout
        header = {}
        while line := self.process.stdout.readline().strip():
            name, _, value = line.partition(b":")
            header[name] = value
        return json.loads(self.process.stdout.read(int(header[b"Content-Length"])))

    def notify(self, method: str, params: Json = None, **more: Json) -> None:
        message = {"jsonrpc": "2.0", "method": method, **more}
        self.write(
            json.dumps(message if params is None else {**message, "params": params}).encode()
        )

    def request(self, method: str, params: Json = None) -> Json:
        self.serial += 1
        self.notify(method, params, id=self.serial)
        while (message := self.read()).get("id") != self.serial or "method" in message:
            self.notices.append(message)
        if "error" in message:
            raise Refused(message["error"])
        return message["result"]

    def initialize(self, folder: Path, capabilities: Json) -> Json:
        params = {"processId": None, "rootUri": folder.as_uri(), "capabilities": capabilities}
        result = self.request("initialize", params)
        self.notify("initialized", {})
        return result

    def open(self, uri: str, text: str, language: str = "appl") -> None:
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, version: int, *changes: Json) -> None:
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
        self.notify("textDocument/didChange", params)

    def ask(self, method: str, uri: str, **params: Json) -> Json:
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})

    def diagnostics(self, uri: str, version: int | None = None) -> Json:
        """The next that come for this document, or for this version of it."""
        while True:
            message = self.notices.pop(0) if self.notices else self.read()
            params = message.get("params", {})
            is_wanted = params.get("uri") == uri and version in (None, params.get("version"))
            if message.get("method") == "textDocument/publishDiagnostics" and is_wanted:
                return params["diagnostics"]
