"""Signals that come during slow built-in words. How soon they are heard is a benchmark."""

import signal
import subprocess
import unittest

from desk import ConversationTest

TANGLE = "[[RANDOM(), RANDOM()] FOREACH k in RANGE(1, 30000)]"
# Left alone, each of these would take many minutes.
SLOW = {
    "a union": (f"NEWPOLYGON P.a through {TANGLE}", "NEWUNION P.b from P.a and P.a"),
    "a loop of saves": ("A = RANGE(1, 2e6)", "WHILE TRUE DO SAVE 's.json'"),
    "a measure": (f"NEWCURVE P.a through {TANGLE}", "WHILE TRUE DO n = LENGTH of P.a"),
    "TeX": ("n = 1", r"TRY; NEWFORMULA P.0 as '\loop\iftrue\repeat'; END"),
}


class Interrupts(ConversationTest):
    def test_run_and_render_name_the_line(self):
        for name, (preparation, word) in SLOW.items():
            for command, stop in [
                ("run --headless", signal.SIGINT),
                ("render -o a.mp4", signal.SIGTERM),
            ]:
                with self.subTest(f"{name} in {command}"):
                    script = f"{preparation}\nWRITETEXT 'go' to '/dev/stdout'\n{word}"
                    (self.folder / "a.appl").write_text(script)
                    process = self.start(
                        *command.split(), "a.appl", stdout=subprocess.PIPE, stderr=subprocess.PIPE
                    )
                    process.stdout.read(2)
                    with self.assertRaises(subprocess.TimeoutExpired):
                        process.wait(0.3)
                    process.send_signal(stop)
                    message = process.communicate(timeout=15)[1].decode()
                    self.assertRegex(message, r"^a.appl:3:\d+: error: interrupted")
                    self.assertEqual(process.returncode, -stop)
                    self.assertLessEqual(set(self.files()), {"a.appl", "s.json"})

    def test_the_prompt_comes_back_and_can_still_go_back(self):
        for name, (preparation, word) in SLOW.items():
            with self.subTest(name):
                terminal = self.converse()
                terminal.say(preparation)
                terminal.enter("WRITETEXT 'go' + '!' to '/dev/stdout'; " + word)
                terminal.expect("go!")
                with self.assertRaises(subprocess.TimeoutExpired):
                    terminal.process.wait(0.3)
                terminal.type("\x03")
                terminal.expect("appl> ")
                for line in ("m = 1", "m = 2", "UNDO"):
                    terminal.say(line)
                self.assertEqual(terminal.say("m"), "1")
                terminal.process.kill()


if __name__ == "__main__":
    unittest.main()
