"""Putting the site together. Its folders are named by their content, so a cache can never mix two builds."""

import re
import shutil
from hashlib import sha256
from pathlib import Path
from string import Template

from game.core.errors import InputError, printable
from game.core.files import assets, write_file, writing
from scripts.web.packages import CACHE, HERE, SITE_PACKAGES, packed, runtime, with_bytecode

ROOT = HERE.parents[1]
_OURS = re.compile(r"(game|python)-[0-9a-f]{10}")
_MARK = b'<meta name="generator" content="Hollowstep">'


def build(site: Path) -> None:
    """Write the site. Of what is in the folder, only an earlier build is replaced."""
    page, licences = site / "index.html", site / "licences.txt"
    with writing(str(site)):
        rebuilding = page.is_file() and _MARK in page.read_bytes()
        if taken := [path for path in (page, licences) if path.exists() and not rebuilding]:
            raise InputError(f"{printable(str(taken[0]))} is not ours to replace; give -o another folder")
        site.mkdir(parents=True, exist_ok=True)
    with writing(str(CACHE)):
        python = runtime()
    web = {path.name: path.read_bytes() for path in sorted((assets() / "web").iterdir())}
    template, sources = Template(web.pop("index.html").decode()), _sources()
    web["font.bdf"] = (assets() / "font" / "fixed-10x20.bdf").read_bytes()
    digest = sha256(repr((python.name, web, sources)).encode() + Path(__file__).read_bytes())
    game = site / f"game-{digest.hexdigest()[:10]}"
    web["game.bin"] = _game_archive(python, sources, game.name)
    ours = "".join(
        f"==== {name} ====\n\n{path.read_text(encoding='utf-8')}\n"
        for name, path in (("Hollowstep", ROOT / "LICENSE"), ("The font", assets() / "font" / "NOTICE"))
    )
    size = len(web["game.bin"]) + (python / "site" / "python.bin").stat().st_size
    with writing(str(site)):
        shutil.copytree(python / "site", site / python.name, dirs_exist_ok=True)
        game.mkdir(exist_ok=True)
        for name, data in web.items():
            (game / name).write_bytes(data)
        page.write_bytes(template.substitute(app=game.name, runtime=python.name, bytes=size).encode())
        licences.write_bytes(ours.encode() + (python / "licences.txt").read_bytes())
        for old in site.iterdir() if rebuilding else ():
            if _OURS.fullmatch(old.name) and old.name not in (game.name, python.name):
                shutil.rmtree(old)


def _sources() -> dict[str, bytes]:
    """Return the package as a wheel holds it, less the assets that only other front ends use."""
    code = {path.relative_to(ROOT).as_posix(): path for path in (ROOT / "game").rglob("*.py")}
    data = {
        f"game/{path.relative_to(ROOT).as_posix()}": path
        for path in assets().rglob("*")
        if path.is_file() and path.relative_to(assets()).parts[0] not in ("export", "font", "web")
    }
    return {name: path.read_bytes() for name, path in sorted((code | data).items())}


def _game_archive(python: Path, sources: dict[str, bytes], name: str) -> bytes:
    cached = python / f"{name}.bin"
    if not cached.exists():
        files = with_bytecode(python / "package", sources, optimize=0)
        write_file(cached, [packed({f"{SITE_PACKAGES}/{path}": data for path, data in files.items()})])
        for older in set(python.glob("game-*.bin")) - {cached}:
            older.unlink(missing_ok=True)
    return cached.read_bytes()
