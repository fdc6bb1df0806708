import asyncio

from istanbul.net import loop
from istanbul.net.watchers import Watchers


def test_a_watcher_that_fails_or_stops_another_does_not_silence_the_rest():
    watchers, heard, errors = Watchers(), [], []

    async def tell():
        asyncio.get_running_loop().set_exception_handler(lambda _, found: errors.append(found))
        watchers.tell(0)

    watchers.add(lambda number: 1 / number)
    watchers.add(lambda number: stop())
    stop = watchers.add(lambda number: heard.append("stopped"))
    watchers.add(heard.append)
    loop.run(tell())
    assert (heard, [type(error["exception"]) for error in errors]) == ([0], [ZeroDivisionError])
