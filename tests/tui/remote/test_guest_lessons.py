"""A served guest has no home screen, and takes lessons all the same."""

from tests.helpers.guests import DOWN, ENTER, Served


async def test_a_guest_takes_a_lesson_in_the_lobby_and_the_game_starts_over_the_next():
    async with Served() as table:
        guest = await (await table.socket()).sit("Zoé")
        await guest.press("r", "l Lessons")
        await guest.press("l", "Done: 0 of")
        await guest.press(DOWN * 4 + ENTER, "Your stack is empty")
        for keys, then in (
            (ENTER, "Fetch from where?"),
            ("i" + ENTER, "The Post Office gives"),
            ("i" + ENTER * 2, "Each visit changes"),
            (ENTER * 2, "every kind of good"),
            (ENTER, "Your stack is empty again"),
            ("i" + ENTER * 2, "Back to the table"),
        ):
            await guest.press(keys, then)
        assert not guest.shows("real game")
        await guest.press(ENTER, "A meeting comes on top")
        await table.presence(1, "here")
        table.host.controls.move_seat(1, 0)
        table.host.controls.start()
        await guest.until("Round 1 ")
        await guest.press("d", "Fill up")


async def test_a_guest_who_has_no_seat_yet_comes_back_to_the_welcome_page():
    async with Served() as table:
        guest = await table.socket()
        await guest.until("Your name")
        await guest.press(DOWN * 2 + ENTER, "Done: 0 of")
        await guest.press(ENTER, "Welcome!")
        await guest.press("m", "Back to the table")
        await guest.press(DOWN * 3 + ENTER, "Your name")
