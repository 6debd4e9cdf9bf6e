"""Python for the browser: Pyodide and the game's dependencies, fetched by npm and pip and packed."""

import gzip
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

from game.core.errors import InputError

PYODIDE, PYTHON, PLATFORM = "pyodide@314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = ("click==8.5.1", "librt==0.17.0", "msgspec==0.23.0", "mypy-extensions==1.2.0", "numpy==2.6.0")
SITE_PACKAGES = f"lib/python{PYTHON}/site-packages"

HERE = Path(__file__).resolve().parent
CACHE = HERE.parents[1] / "build" / "web-packages"

_SHOW_LICENCE = "import builtins; builtins.input = lambda prompt: ''; license()"

# The larger parts that the game never imports.
_UNUSED = re.compile(
    r"numpy/(f2py|fft|random|polynomial|testing|_pyinstaller|_core/include|_core/lib)/|.*/tests/"
    r"|.*(_tests\.cpython.*|\.pyi|\.pxd|\.h|\.c)$|.*lapack_lite\.cpython"
    r"|(_pyrepl|unittest|email|http|xml|xmlrpc|multiprocessing|wsgiref|sqlite3)/|(pdb|pydoc|doctest)\.py"
    r"|(ftplib|imaplib|mailbox|poplib|smtplib|optparse|pickletools|plistlib|pstats|wave)\.py"
    r"|encodings/(cp(?!437)|mac_|iso8859|iso2022|koi8)"
)


def runtime() -> Path:
    """Return a folder with `package`, as npm gives it; `site`, for the browser; and `licences.txt`."""
    recipe = Path(__file__).read_bytes() + (HERE / "bytecode.mjs").read_bytes()
    folder = CACHE / f"python-{sha256(recipe).hexdigest()[:10]}"
    if not folder.is_dir():
        print(f"Fetching and packing Python for the browser, once, into {CACHE}", file=sys.stderr)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            _make(Path(work), made := Path(work, "made"))
            if not folder.is_dir():  # Another build may have finished first.
                made.rename(folder)
        for older in set(CACHE.glob("python-*")) - {folder}:
            shutil.rmtree(older, ignore_errors=True)
    return folder


def _make(work: Path, made: Path) -> None:
    _call("npm", "pack", "--loglevel=error", PYODIDE, cwd=work)
    wanted = ("--no-deps", "--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}")
    _call(sys.executable, "-m", "pip", "download", "--quiet", *wanted, *WHEELS, cwd=work)
    (package := made / "package").mkdir(parents=True)
    with tarfile.open(next(work.glob("*.tgz"))) as tar:
        for member in tar:
            if file := tar.extractfile(member):
                (package / Path(member.name).name).write_bytes(file.read())
    wheels = {name: data for wheel in sorted(work.glob("*.whl")) for name, data in _unzipped(wheel).items()}
    (made / "licences.txt").write_text(_licences(package, wheels), encoding="utf-8")

    with zipfile.ZipFile(stdlib := io.BytesIO(), "w") as archive:
        for name, data in with_bytecode(package, _used(_unzipped(package / "python_stdlib.zip"))).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    lock = json.loads((package / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {
        "pyodide.asm.wasm": (package / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": stdlib.getvalue(),
        **{f"{SITE_PACKAGES}/{name}": data for name, data in with_bytecode(package, _used(wheels)).items()},
    }
    (made / "site").mkdir()
    (made / "site" / "python.bin").write_bytes(packed(files))
    for name in ("pyodide", "pyodide.asm"):  # Some hosts do not know that `.mjs` is JavaScript.
        shutil.copy(package / f"{name}.mjs", made / "site" / f"{name}.js")


def with_bytecode(package: Path, files: dict[str, bytes], optimize: int = 2) -> dict[str, bytes]:
    """Return the files with bytecode in place of sources. Compiling them would take seconds at every load."""
    with tempfile.TemporaryDirectory() as work:
        sources = [name for name in files if name.endswith(".py")]
        for name in sources:
            Path(work, name).parent.mkdir(parents=True, exist_ok=True)
            Path(work, name).write_bytes(files[name])
        _call("node", str(HERE / "bytecode.mjs"), str(package), work, str(optimize))
        compiled = {f"{name}c": Path(work, f"{name}c").read_bytes() for name in sources}
    return {name: data for name, data in files.items() if not name.endswith(".py")} | compiled


def packed(files: dict[str, bytes]) -> bytes:
    with tarfile.open(fileobj=(whole := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return gzip.compress(whole.getvalue(), mtime=0)


def _licences(package: Path, wheels: dict[str, bytes]) -> str:
    about = json.loads((package / "package.json").read_bytes())
    texts = {
        f"Pyodide {about['version']}": (
            "Pyodide is under the Mozilla Public License 2.0, which is at https://mozilla.org/MPL/2.0/.\n"
            f"Its source, with the notices of all that is built into it, is at {about['homepage']}.\n"
            "Here its Python is compiled to bytecode, and modules that the game does not use are left out."
        ),
        # Pyodide's package has no copy of this, so it is the one that `license()` shows here.
        "Python": subprocess.check_output([sys.executable, "-Xutf8", "-c", _SHOW_LICENCE], encoding="utf-8"),
        **{name: data.decode() for name, data in wheels.items() if ".dist-info/licenses/" in name},
    }
    return "".join(f"==== {name} ====\n\n{text}\n\n" for name, text in texts.items())


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _used(files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if not (_UNUSED.match(name) or ".dist-info/" in name)}


def _call(program: str, *arguments: str, cwd: Path | None = None) -> None:
    if not (path := shutil.which(program)):
        raise InputError(
            f"building the site needs Node.js 18 or later with npm, and there is no {program} here"
        )
    if subprocess.call([path, *arguments], cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise InputError(f"{Path(program).name} failed, as it says above; the first build needs the network")
