"""A small cave in Pikmin 2's formats, written for these tests."""

FLOOR = """
{ {f002} 4 3  {f003} 4 1  {f004} 4 1  {f005} 4 2  {f014} 4 100
  {f008} -1 set.txt  # 部屋
  {_eof} }
{ 2  $1Mole_coin 21 0  Moss 2 6 }
{ 1  ring 10 }
{ 1  gate 100.0 1 }
{ 1  0 $Egg 20 0 }
"""
FILES = {
    "caveinfo/forest_4.txt": "{ {c000} 4 2 {_eof} }\n2" + FLOOR * 2,
    "units/set.txt": """2
{ 1 item_end 1 1 0 0 0 1   0 2 0 0 0 }
{ 1 room_pond 3 3 1 0 0 3
  0 0 1 0 2  510.0 1 1  360.0 2 1
  1 2 1 1 2  510.0 0 1  360.0 2 1
  2 1 1 2 2  360.0 0 1  360.0 1 1 }
""",
    "arc/room_pond/texts.d/layout.txt": """3
{ 7 0 0 0 0 0 1 1 }
{ 0 90 0 90 0 40 2 3 }
{ 6 -90 0 9 0 0 1 1 }
""",
    "arc/room_pond/texts.d/waterbox.txt": "0\n{ 1\n-50 -9 -50 50 0 50 }\n",
    # The middle of the room is the hub of its three doorways.
    "arc/room_pond/texts.d/route.txt": """4
{ 0 1 3  0 0 -255 50 }
{ 1 1 3  0 0 255 50 }
{ 2 1 3  255 0 0 50 }
{ 3 3 0 1 2  0 0 0 50 }
""",
    "arc/item_end/texts.d/route.txt": "1\n{ 0 0  0 0 85 60 }\n",
}


def folder(path, rename=str, edit=str, encoding="utf-8"):
    for name, text in FILES.items():
        (path / rename(name)).parent.mkdir(parents=True, exist_ok=True)
        (path / rename(name)).write_bytes(edit(text).encode(encoding))
    return str(path)
