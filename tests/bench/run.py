"""Times each case beside its peer, and prints medians: run.py APPL [TABLE or CASE ...]"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import editor
import lsp
import scaling
from detail import Detail
from timing import median, race, run, seconds_to_stop

HERE = Path(__file__).parent


class Bench:
    def __init__(self, appl: str, names: list[str], folder: Path) -> None:
        self.appl = appl
        self.names = names
        self.folder = folder
        self.wrong: list[str] = []

    def chosen(self, table: str, pattern: str) -> list[Path]:
        whole = not self.names or table in self.names
        return [each for each in sorted(HERE.glob(pattern)) if whole or each.stem in self.names]

    def check(self, right: bool, complaint: str) -> None:
        if not right:
            self.wrong.append(complaint)

    def vm(self) -> None:
        peers = [["lua5.4"]] + ([["luajit", "-joff"]] if shutil.which("luajit") else [])
        ratios: list[list[float]] = []
        for index, script in enumerate(self.chosen("vm", "vm/*.appl")):
            if index == 0:
                row("vm", "appl", *(cell for peer in peers for cell in (peer[0], "ratio")))
            twins = [[*peer, str(script.with_suffix(".lua"))] for peer in peers]
            ours, *theirs = race([[self.appl, "--headless", str(script)], *twins], 5)
            self.check(ours[0].printed == theirs[0][0].printed, f"{script.stem}: another answer")
            own = [median(ours) / median(runs) for runs in theirs]
            # Lua's coroutines are far slower than the rest of it, and would flatter the mean.
            if script.stem != "strands":
                ratios.append(own)
            cells = [(f"{median(runs):.2f}s", ratio) for runs, ratio in zip(theirs, own)]
            row(script.stem, f"{median(ours):.2f}s", *(cell for pair in cells for cell in pair))
        if ratios:
            means = [statistics.geometric_mean(column) for column in zip(*ratios)]
            row("geometric mean", "", *(cell for mean in means for cell in ("", mean)))

    def drawing(self) -> None:
        for index, script in enumerate(self.chosen("drawing", "films/*.appl")):
            if index == 0:
                row("drawing", "ms a frame", "by Cairo", "faster", "PSNR", "frames/s", "2 threads")
            render = [self.appl, "render", str(script), "--format", "null", "--stats", "--threads"]
            one, two, cairo = race(
                [[*render, "1"], [*render, "2"], [*render, "1", "--renderer", "cairo"]]
            )
            frames = one[0].stage("frames")
            fast, slow = (median(runs, lambda run: run.stage("draw")) for runs in (one, cairo))
            alone, paired = (median(runs, lambda run: run.stage("elapsed")) for runs in (one, two))
            times = (1000 * fast / frames, 1000 * slow / frames, slow / fast)
            row(script.stem, *times, self.agreement(script), frames / alone, alone / paired)

    def agreement(self, script: Path) -> float:
        """Of the two renderers on one frame."""
        inputs = []
        for renderer in ("fast", "cairo"):
            image = str(self.folder / f"{renderer}.png")
            options = ["--frames", "45", "--renderer", renderer, "-o", image]
            run([self.appl, "render", str(script), *options])
            inputs += ["-i", image]
        return self.compare(script.stem, inputs)

    def compare(self, name: str, inputs: list[str]) -> float:
        decibels = decibels_between(inputs)
        self.check(decibels >= 40, f"{name}: the renderers disagree")
        return decibels

    def manim(self) -> None:
        for index, twin in enumerate(self.chosen("manim", "*/*.manim")):
            if not shutil.which("manim"):
                return print("\nmanim is not on the PATH, so its table is left out")
            if index == 0:
                row("manim", "Manim", "best", "faster", "default", "faster", "x264 alone")
            scene = shutil.copy(twin, self.folder / f"{twin.stem}.py")
            options = ["--fps", "30", "--disable_caching", "--silent", "--progress_bar", "none"]
            manim = ["manim", "-qh", *options, "--media_dir", str(self.folder), str(scene)]
            film = str(self.folder / "film.mp4")
            render = [self.appl, "render", str(twin.with_suffix(".appl")), "--no-cache", "-o", film]
            commands = [manim, [*render, "--quality", "best"], render, self.encoder_alone(render)]
            theirs, best, default, floor = map(median, race(commands))
            films = [film, *map(str, self.folder.glob(f"videos/{twin.stem}/1080p30/*.mp4"))]
            self.check([*map(count_frames, films)] == [90, 90], f"{twin.stem}: not 90 frames")
            cells = (f"{best:.2f}s", theirs / best, f"{default:.2f}s", theirs / default)
            row(twin.stem, f"{theirs:.2f}s", *cells, f"{floor:.2f}s")

    def encoder_alone(self, render: list[str]) -> list[str]:
        """Encodes the film's finished frames with Manim's settings: the least that it can take."""
        frames, raw = str(self.folder / "frames/%d.png"), str(self.folder / "frames.y4m")
        run([*render[:-1], frames])
        ffmpeg = ["ffmpeg", "-nostdin", "-y"]
        run([*ffmpeg, "-framerate", "30", "-i", frames, "-pix_fmt", "yuv420p", raw])
        return [*ffmpeg, "-i", raw, "-preset", "medium", "-crf", "23", f"{raw}.mp4"]

    def editing(self) -> None:
        if self.names and "editing" not in self.names:
            return
        row("editing", "seconds", "of the first", "KB")
        film = self.folder / "film.mp4"
        render = [self.appl, "render", str(HERE / "editing/scenes.appl"), "-o", str(film)]
        edits = {"first render": "changed=0", "a scene changed": "changed=5"}
        edits |= {"a scene lengthened": "longer=2", "no edit": "changed=0"}
        times: dict[str, list[float]] = {name: [] for name in edits}
        sizes = {}
        for turn in range(3):
            cached = ["env", f"XDG_CACHE_HOME={self.folder}/cache{turn}", *render]
            for name, edit in edits.items():
                times[name].append(run([*cached, "--set", edit]).seconds)
                sizes[name] = film.stat().st_size // 1000
        first = statistics.median(times["first render"])
        for name, taken in times.items():
            row(name, statistics.median(taken), statistics.median(taken) / first, sizes[name])

    def space(self) -> None:
        if self.names and "space" not in self.names:
            return
        row("space", "ms a frame", "llvmpipe", "faster", "PSNR", "script ms", "MiB")
        film = [self.appl, "render", str(HERE / "space/surface.appl"), "--threads", "1"]
        image, raw = str(self.folder / "ours.png"), str(self.folder / "theirs.rgba")
        for sides, frames in ((128, 30), (700, 8)):
            render = [*film, "--set", f"n={sides}"]
            drawn = [*render, "--format", "null", "--stats", "--frames"]
            peer = [sys.executable, str(HERE / "llvmpipe.py"), str(sides), str(frames), raw]
            ours, theirs, whole = race([[*drawn, f"1-{frames}"], peer, [*drawn, "90"]])
            fast = 1000 * median(ours, lambda run: run.stage("draw")) / frames
            slow = 1000 * median(theirs, lambda run: float(run.printed)) / frames
            run([*render, "--frames", str(frames), "-o", image])
            layout = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", "1920x1080"]
            decibels = self.compare("surface", ["-i", image, *layout, "-i", raw])
            few, many = (median(runs, lambda run: run.stage("script")) for runs in (ours, whole))
            script = 1000 * max(many - few, 0) / (90 - frames)
            row(
                f"{2 * sides**2:,} triangles",
                fast,
                slow,
                slow / fast,
                decibels,
                script,
                ours[0].mebibytes,
            )

    def pixels(self) -> None:
        if self.names and "pixels" not in self.names:
            return
        image, raw = str(self.folder / "ours.png"), str(self.folder / "theirs.rgba")
        timed = ["--format", "null", "--stats", "--threads", "1"]
        plasma = [self.appl, "render", str(HERE / "pixels/plasma.appl")]
        machine = [self.appl, "--headless", str(HERE / "pixels/plasma_by_machine.appl")]
        peer = [sys.executable, str(HERE / "plasma.py"), "90", raw]
        ours, by_machine, theirs = race([[*plasma, *timed], machine, peer])
        fast = 1000 * median(ours, lambda run: run.stage("elapsed")) / 90
        slow = 1000 * median(by_machine)
        glsl = 1000 * median(theirs, lambda run: float(run.printed)) / 90
        run([*plasma, "--frames", "90", "-o", image])
        layout = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", "1920x1080"]
        decibels = self.compare("plasma", ["-i", image, *layout, "-i", raw])
        row("pixels", "ms a frame", "by the VM", "faster", "llvmpipe", "faster", "PSNR")
        row("plasma", fast, slow, slow / fast, glsl, glsl / fast, decibels)

        strokes = [self.appl, "render", str(HERE / "pixels/strokes.appl"), *timed]
        stamped, drawn = (
            1000 * median(runs, lambda run: run.stage("elapsed")) / 90
            for runs in race([[*strokes, "--set", "stamped=TRUE"], strokes])
        )
        row("", "stamped", "drawn", "ratio")
        row("10,000 strokes", stamped, drawn, stamped / drawn)

    def lsp(self) -> None:
        if not self.names or "lsp" in self.names:
            lsp.report(self.appl, self.folder)

    def editor(self) -> None:
        if self.names and "editor" not in self.names:
            return
        row("editor", "opens in s", "frames/s", "% shown", "pen ms", "95% ms", "worst ms")
        for name, classes, cels in (("one stroke", 0, 0), ("200 cels", 12, 200)):
            row(name, *editor.measure(os.path.abspath(self.appl), self.folder, classes, cels))

    def detail(self) -> None:
        if self.names and "detail" not in self.names:
            return
        detail = Detail(self.appl, self.folder, row)
        for table in (detail.table, detail.flight, detail.walkers, detail.zoom):
            table()
        detail.cards(decibels_between)

    def growth(self) -> None:
        for index, script in enumerate(self.chosen("growth", "growth/*.appl")):
            if index == 0:
                row("growth", "usual", "ten times", "ratio", "MiB", "ten times")
            render = [self.appl, "render", str(script), "--format", "null", "--threads", "1"]
            usual, more = race([render, [*render, "--set", "times=10"]])
            seconds = (f"{median(runs):.2f}s" for runs in (usual, more))
            ratio = median(more) / median(usual)
            row(script.stem, *seconds, ratio, usual[0].mebibytes, more[0].mebibytes)

    def scaling(self) -> None:
        self.wrong += scaling.table(self.appl, self.names, self.folder, row)

    def motion(self) -> None:
        for index, script in enumerate(self.chosen("motion", "motion/*.appl")):
            if index == 0:
                row("motion", "frames/s", "1 thread", "by Cairo", "script ms", "four times")
            render = [self.appl, "render", str(script), "--format", "null", "--stats", "--threads"]
            extras = (["2"], ["1"], ["2", "--renderer", "cairo"], ["1", "--set", "times=4"])
            *usual, more = race([[*render, *extra] for extra in extras])
            frames = more[0].stage("frames")
            rates = (frames / median(runs, lambda run: run.stage("elapsed")) for runs in usual)
            few, many = (median(runs, lambda run: run.stage("script")) for runs in (usual[1], more))
            row(script.stem, *rates, 1000 * few / frames, many / few)

    def stopping(self) -> None:
        for index, script in enumerate(self.chosen("stopping", "stopping/*.appl")):
            if index == 0:
                row("stopping", "median ms", "worst")
            command = [self.appl, "--headless", shutil.copy(script, self.folder)]
            waits = [1000 * seconds_to_stop(command, 0.17 * turn) for turn in range(1, 8)]
            row(script.stem, statistics.median(waits), max(waits))

    def footprint(self) -> None:
        if self.names and "footprint" not in self.names:
            return
        row("footprint", "")
        (starts,) = race([[self.appl, "-e", "PRINT 1"]], 21)
        row("PRINT 1, ms", 1000 * median(starts))
        paused = "DEFINE NAP n\nPAUSE for n\nEND\nFOR i = 1 to 100000 DO SCHEDULE NAP 9\nGO"
        row("100,000 strands, MiB", run([self.appl, "--headless", "-e", paused]).mebibytes)
        options = [
            "--size",
            "640x360",
            "--quality",
            "draft",
            "--no-cache",
            "-o",
            str(self.folder / "long.mp4"),
        ]
        render = [self.appl, "render", str(HERE / "growth/frames.appl"), *options]
        for minutes in (1, 10):
            peak = run([*render, "--set", f"times={minutes}"]).mebibytes
            row(f"{minutes} min to MP4, MiB", peak)


def decibels_between(inputs: list[str]) -> float:
    """The PSNR of two films, as ffmpeg measures it."""
    graph = "[0]format=rgb24[a];[1]format=rgb24[b];[a][b]psnr"
    report = run(["ffmpeg", "-nostdin", *inputs, "-lavfi", graph, "-f", "null", "-"]).messages
    return float(report.split("average:")[1].split()[0])


def count_frames(film: str) -> int:
    query = ["-v", "error", "-show_entries", "stream=nb_frames", "-of", "csv=p=0"]
    return int(subprocess.check_output(["ffprobe", *query, film]))


def row(name: str, *cells: object) -> None:
    texts = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"{name:22}" + "".join(f"{text:>11}" for text in texts), flush=True)


def main() -> int:
    appl, *names = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(appl, names, Path(folder))
        for table in [
            bench.vm,
            bench.drawing,
            bench.space,
            bench.pixels,
            bench.detail,
            bench.editor,
            bench.lsp,
            bench.editing,
            bench.manim,
            bench.motion,
            bench.growth,
            bench.scaling,
            bench.stopping,
            bench.footprint,
        ]:
            table()
    for complaint in bench.wrong:
        print(f"WRONG: {complaint}")
    return 1 if bench.wrong else 0


if __name__ == "__main__":
    sys.exit(main())
