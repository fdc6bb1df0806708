import asyncio
import contextlib
import itertools
import re
from pathlib import Path

from istanbul.net.loop import in_thread
from tests.helpers.sessions import live, play_turn, public, table_of

PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"


@live
async def test_the_client_in_the_manual_follows_a_game():
    example = {}
    exec(re.search("```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1], example)
    ada, ben = await table_of("Ben")

    def follow():
        with contextlib.closing(example["follow"](ada.addresses[0])) as events:
            return list(itertools.islice(events, 10))

    following = asyncio.ensure_future(in_thread(follow))
    await ada.until(lambda: ada.table.spectators)
    for player in (ada, ben):
        await play_turn(player)
    assert await following == [str(event) for event in public(ada)]
