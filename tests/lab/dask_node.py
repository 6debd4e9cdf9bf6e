"""A part of the tests' cluster: `scheduler`, `worker ADDRESS`, or the command's own arguments.

Each is held to loopback, and has no dashboard.
"""

import asyncio
import os
import sys


def keep_to_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and address[0] != "127.0.0.1":
            print(f"stopped before {event} to {address}", file=sys.stderr, flush=True)
            os._exit(70)


async def serve(role, *address):
    from distributed import Scheduler, Worker

    quiet = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    node = Scheduler(**quiet) if role == "scheduler" else Worker(*address, nthreads=1, **quiet)
    async with node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    sys.addaudithook(keep_to_loopback)
    if sys.argv[1] in ("scheduler", "worker"):
        asyncio.run(serve(*sys.argv[1:]))
    else:
        from game.cli.main import main

        main()
