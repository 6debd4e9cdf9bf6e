"""What `info` found, as text."""

from typing import Any

from game.core.errors import printable


def print_floor(record: dict[str, Any]) -> None:
    exits = " and ".join(f"a {name}" for name in ("hole", "geyser") if record[name]) or "no exit"
    print(printable(f"{record['name']}, {record['mode']} mode, with {exits}"))
    numbers = [f"{name} {value:g}" for name, value in record.items() if type(value) in (int, float)]
    print(", ".join(numbers[:3]), ", ".join(numbers[3:]), sep="\n")
    for heading, rows in record.items():
        if isinstance(rows, list) and rows:
            print()
            _print_table(heading, rows)


def print_caves(records: list[dict[str, Any]]) -> None:
    _print_table("file", records)


def _print_table(heading: str, rows: list[dict[str, Any]]) -> None:
    """A column that is empty in every row is left out."""
    if not rows:
        return
    columns = [[name, *(_cell(row[name]) for row in rows)] for name in rows[0]]
    columns[0][0] = heading
    columns = [column for column in columns if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    for line in zip(*columns, strict=True):
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{count} {name}" for name, count in value.items()]
    if isinstance(value, list):
        value = ", ".join(value)
    return "yes" if value is True else "" if value is None or value is False else printable(str(value))
