"""Pictures of generated maps, drawn by `hollowstep gen`."""

import subprocess
import sys
from pathlib import Path

PICTURES = {
    "rooms-classic.png": "rooms --seed 5 --size 40x40 --route"
    " --set max_room_count=2 --set max_room_size=4 --set cross_road_ratio=9",
    "rooms.png": "rooms --seed 3 --route --heat",
    "maze.png": "maze --seed 1 --size 45x25 --route --heat",
}


def draw(folder: Path) -> None:
    for name, arguments in PICTURES.items():
        command = [
            sys.executable,
            "-m",
            "game",
            "gen",
            *arguments.split(),
            "-o",
            str(folder.resolve() / name),
        ]
        subprocess.run(command, check=True, capture_output=True, cwd=Path(__file__).parents[2])
