"""Small pieces of English that the rules and the screens both need."""


def with_article(name: str) -> str:
    if not name.islower():
        return f"the {name}"
    if (
        name.endswith(("oil", "dust", "bait", "meat", "fire", "s"))
        and " of " not in name
        and name != "hourglass"
    ):
        return name
    return f"an {name}" if name.startswith((*"aeiou", "hour")) else f"a {name}"


def listed(names: list[str]) -> str:
    """Join names as a sentence would, without repeats."""
    distinct = list(dict.fromkeys(names))
    return " and ".join(filter(None, (", ".join(distinct[:-1]), *distinct[-1:])))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(name: str) -> str:
    if name.endswith(("ly", "ry", "gy")):
        return f"{name[:-1]}ies"
    if name.endswith(("sman", "dman")):
        return f"{name[:-3]}men"
    return name if name.endswith("s") else f"{name}es" if name.endswith(("ch", "sh", "x")) else f"{name}s"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
