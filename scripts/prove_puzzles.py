"""Prove the bundled puzzles, and rewrite their solutions: `python -m scripts.prove_puzzles [NAME...]`."""

import sys
import time

import msgspec

from game.bots.solver import Search, plain_commands
from game.puzzles.bundled import bundled_puzzles, solutions_file


def main(names: list[str]) -> int:
    listed = bundled_puzzles()
    if strangers := set(names) - set(listed):
        sys.exit(f"there is no puzzle called {', '.join(sorted(strangers))}")
    solutions, faults = {name: each.solution for name, each in listed.items()}, 0
    for name in names or listed:
        began, puzzle = time.process_time(), listed[name].open()
        plain = Search(puzzle.start, puzzle.goal, plain_commands).finish()
        search = Search(puzzle.start, puzzle.goal)
        answer = search.finish()
        if answer.result == "won" and plain.result == "none":
            solutions[name] = answer.line
            was = f" (was {puzzle.par})" * (puzzle.par != len(answer.line))
            seconds = time.process_time() - began
            print(f"{name:<14}par {len(answer.line):<3}{search.tried:>8,} positions {seconds:5.1f} s{was}")
        else:
            faults += 1
            print(f"{name:<14}BROKEN. With its kit: {answer.result}. By walking and hitting: {plain.result}.")
    rows = [f'  "{name}": {msgspec.json.encode(line).decode()}' for name, line in solutions.items()]
    solutions_file().write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
