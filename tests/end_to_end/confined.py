"""Tries a limit on both sides, with 2 GB of address space."""

import resource

from support import ProgramTest

MIB = 1 << 20
DRAWN = {"command": ("render", "--format", "null", "--size", "32x18", "--threads", "1")}


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (2_000_000 * 1024,) * 2)


class LimitTest(ProgramTest):
    def attempt(self, script, *flags, status=0, command=("run", "--headless")):
        (self.folder / "a.appl").write_text(script)
        return self.appl(*command, "a.appl", *flags, status=status, preexec_fn=confine).stderr

    def refused(self, script, cause, *flags, **options):
        message = self.attempt(script, *flags, status=1, **options)
        self.assertRegex(message, r"^\S+\.appl:\d+:\d+: error: ")
        self.assertIn(cause, message.splitlines()[0])
        self.assertLess(len(message), 3000)
        return message

    def both_sides(self, script, limit, cause, past=1, **options):
        with self.subTest(cause):
            self.assertEqual(self.attempt(script(limit), **options), "")
            self.refused(script(limit + past), cause, **options)

    def with_file(self, statement, content):
        def script(size):
            data = content(size)
            (self.folder / "data").write_bytes(data if isinstance(data, bytes) else data.encode())
            return statement

        return script
