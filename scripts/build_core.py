"""Compile the core with mypyc, for run.py and for setup.py: `build_core.py [FOLDER OF BUILDS]`."""

import ast
import compileall
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager, suppress
from functools import partial
from importlib.util import source_hash
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[1]
# Read by its path: importing `game` would settle, too early, whether the compiled core is used.
core = SimpleNamespace(**runpy.run_path(str(ROOT / "game" / "core" / "compiled.py")))

LOG = core.CHECKOUT_BUILDS / "log.txt"
LONGEST_WAIT = 55  # Seconds. A build that takes longer finishes in the background.
BUILDS_KEPT = 4  # A running game may yet import from an older one.

_QUICK_ENOUGH = ("play", "watch", "replay", "puzzle", "--help", "-h", "--version")  # Even interpreted.

# tcod's types take seconds to read, and no hot loop gains from them.
_MYPY_CONFIG = "[mypy]\nfollow_imports = silent\n[mypy-tcod.*]\nfollow_imports = skip\n"
_MYPY_CONFIG += "ignore_missing_imports = True\n"

# Windows has no sessions. Without a console of its own, Ctrl-C or a closed window would end the build.
if sys.platform == "win32":
    _OWN_CONSOLE = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_CONSOLE = 0


def has_compiler() -> bool:
    if sys.platform == "win32":  # setuptools finds Visual Studio the same way.
        return Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio", "Installer").is_dir()
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    return bool(shutil.which(compiler)) and Path(sysconfig.get_path("include"), "Python.h").is_file()


def is_wanted() -> bool:
    """Is there a build to make that has not already failed, and the means to make it?"""
    missing = (
        [] if core.is_switched_off() else [group for group in core.GROUPS if not core.current_build(group)]
    )
    return (
        any(not core.matches(_failure(core.CHECKOUT_BUILDS, group)) for group in missing) and has_compiler()
    )


def start(arguments: list[str]) -> bool:
    """Build in a process that outlives this one, and say whether the build is ready.

    Tests wait a while for it, and so does a checkout's first command, unless it opens a screen.
    """
    command = arguments[0] if arguments else "play"
    patient = command == "test" or not (command in _QUICK_ENOUGH or LOG.exists())
    try:
        LOG.parent.mkdir(parents=True, exist_ok=True)
        with _lock(LOG.parent, wait=False) as alone:
            if not alone:
                return False
        with LOG.open("wb") as log:
            builder = subprocess.Popen(
                [sys.executable, __file__],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=_OWN_CONSOLE,
            )
    except OSError:
        return False  # A checkout that cannot be written to runs interpreted.
    if not patient:
        _say("Compiling the core in the background. Until that is done it runs interpreted.")
        return False
    _say(f"Compiling the core, once. This waits {LONGEST_WAIT} s at most; Ctrl-C goes on without it.")
    try:
        if builder.wait(LONGEST_WAIT):
            _say(f"That failed, so the core runs interpreted: slower, with the same results. See {LOG}")
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        _say("Going on interpreted. The build will finish in the background, for the next launch.")
    return all(map(core.current_build, core.GROUPS))


def build(builds: Path) -> None:
    """Add a build of the sources as they are now to `builds`, unless it is there. Exit if it fails."""
    builds.mkdir(parents=True, exist_ok=True)
    with _lock(builds, wait=True):
        for leftover in builds.glob("work-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        with ProcessPoolExecutor(min(len(core.GROUPS), os.cpu_count() or 1)) as pool:
            list(pool.map(partial(_build_group, builds), core.GROUPS))


def _build_group(builds: Path, group: str) -> None:
    sources = read_sources(group)
    listing = "".join(core.fingerprint(name, sources[name]) + "\n" for name in sorted(sources))
    folder = builds / f"{core.runtime()}-{group}-{source_hash(listing.encode()).hex()}"
    if core.matches(folder / "sources"):
        return
    with tempfile.TemporaryDirectory(prefix="work-", dir=builds) as work:
        try:
            made = _compile(group, sources, Path(work))
        except (Exception, SystemExit):
            _failure(builds, group).write_text(listing, encoding="utf-8")
            raise
        (made / "sources").write_text(listing, encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        made.rename(folder)  # At one stroke, so that no launch sees half a build.
    _failure(builds, group).unlink(missing_ok=True)
    for older in sorted(builds.glob(f"{core.runtime()}-{group}-*"), key=os.path.getmtime)[:-BUILDS_KEPT]:
        shutil.rmtree(older, ignore_errors=True)


def read_sources(group: str) -> dict[str, bytes]:
    """Return the compiled modules and all that they import: mypyc copies in their constants and types."""
    missing = [module for module in core.GROUPS[group] if not _path(module)]
    if missing:
        sys.exit(f"game/core/compiled.py names {missing[0]}, which does not exist")
    sources: dict[str, bytes] = {}
    waiting = ["game.core.compiled", *core.GROUPS[group]]
    while waiting:
        name = _path(waiting.pop())
        if name and name not in sources:
            sources[name] = (ROOT / name).read_bytes()
            with suppress(SyntaxError):  # mypy will report it.
                waiting += [module for module in _imports(sources[name]) if module.startswith("game.")]
    return sources


def _path(module: str) -> str | None:
    stem = module.replace(".", "/")
    return next((name for name in (f"{stem}.py", f"{stem}/__init__.py") if (ROOT / name).is_file()), None)


def _imports(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _compile(group: str, sources: dict[str, bytes], work: Path) -> Path:
    """Compile a copy, so that an edit made meanwhile cannot pass for part of the build."""
    from mypyc.build import mypycify
    from setuptools import setup

    for name, source in sources.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_bytes(source)
        for package in Path(name).parents[:-1]:
            (work / package / "__init__.py").touch()
    (work / "mypy.ini").write_text(_MYPY_CONFIG, encoding="utf-8")
    with chdir(work):
        paths = [module.replace(".", "/") + ".py" for module in core.GROUPS[group]]
        extensions = mypycify(
            ["--config-file=mypy.ini", *paths],
            group_name=core.library(group),
            opt_level="3" if group == "core" else "2",  # The others gain nothing by 3 but a longer build.
            debug_level="0",
        )
        for extension in extensions:
            # A fused multiply and add rounds once where Python rounds twice, and seeds would differ.
            exact = "/fp:precise" if sys.platform == "win32" else "-ffp-contract=off"
            # Each allocation is a call into Python, and the caves' many small helpers are worth inlining.
            # mypyc marks only its error paths as unlikely, so gcc can keep those out of the way.
            tuned = ["-finline-limit=1000", "--param=builtin-expect-probability=100"] * (group == "core")
            quick = ["-fno-plt", "-ftree-vectorize", *tuned] if sys.platform == "linux" else []
            lenient = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
            extension.extra_compile_args = [*lenient, exact, *quick]
        arguments = ["--quiet", "build_ext", "--build-lib=made", "--parallel=2"]
        setup(name=core.library(group), packages=[], ext_modules=extensions, script_args=arguments)
    return work / "made"


def _failure(builds: Path, group: str) -> Path:
    return builds / f"failed-{core.runtime()}-{group}"


@contextmanager
def _lock(builds: Path, wait: bool) -> Iterator[bool]:
    """Say whether no other build is under way. Where there are no locks, a second one only wastes time."""
    with (builds / "lock").open("wb") as file:
        alone = True
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                alone = False
        yield alone


def _say(message: str) -> None:
    print(message, file=sys.stderr)


if __name__ == "__main__":
    if not sys.argv[1:]:
        compileall.compile_dir(ROOT / "game", quiet=2)  # Bytecode for the rest, as an installer would make.
    if not has_compiler():
        sys.exit("There is no C compiler here, or no headers for this Python, so the core stays interpreted.")
    build(Path(sys.argv[1]).resolve() if sys.argv[1:] else core.CHECKOUT_BUILDS)
