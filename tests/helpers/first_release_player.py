"""A person on the first release. Run with that on the path: ADDRESS NAME.

It carries out each line of its input, and answers with what it then has, as JSON.
"""

import asyncio
import json
import sys

from istanbul.net.address import parse_address
from istanbul.net.io import loop, openers


async def obey(session, command, text):
    if command == "say":
        session.say(text)
    elif command == "play":
        await session.until(lambda: session.can_play)
        session.play(next(move for move in session.game.legal_moves() if "idle" in move.args))
        session.play("end")
    elif command == "take_over":
        await session.until(lambda: session.can_take_over)
        session.take_over()


async def main(address, name):
    session = await openers.join(parse_address(address), name)
    while line := await asyncio.to_thread(sys.stdin.readline):
        await obey(session, *line.strip().partition(" ")[::2])
        has = {"events": len(session.events), "chat": " ".join(each.text for each in session.chat)}
        print(json.dumps(has | {"status": session.status}), flush=True)
    await session.close()


if __name__ == "__main__":
    loop.run(main(*sys.argv[1:]))
