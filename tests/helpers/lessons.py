"""Follows a lesson on the real screen, as a learner would."""

from istanbul.tui import routes
from istanbul.tui.present.keyboard import Mode
from istanbul.tui.present.lessons.fields import text_of_step
from istanbul.tui.present.targets import Spot, Zone
from istanbul.tui.screens.board.guide import GuideScreen
from tests.helpers.board import part, press_move, settled
from tests.helpers.pilot import at_rest, until
from tests.helpers.taps import tap, tap_move


async def opened(pilot, lesson):
    before = pilot.app.screen
    pilot.app.post(routes.ShowGuide(lesson=lesson.name))
    return await next_guide(pilot, before)


async def next_guide(pilot, before):
    app = pilot.app
    await until(pilot, lambda: isinstance(app.screen, GuideScreen) and app.screen is not before)
    await at_rest(pilot)
    return app.screen


def shows(screen, chapter, step):
    """Whether the step's text is on the screen, whole."""
    text = " ".join(text_of_step(chapter, step, screen.people()[0].letter).split())
    return any(text in part(screen, name) for name in ("log", "panel"))


async def follow(pilot, most=None):
    """Plays the open lesson, or so many moves of it. Yields each step before each of its moves."""
    screen, touch = pilot.app.screen, pilot.app.settings.touch
    chapters = screen.lesson.chapters
    for chapter in chapters:
        if chapter is not chapters[0]:
            screen = await next_guide(pilot, screen)
        for index, (event, step) in enumerate(chapter.steps, len(chapter.opening)):
            await settled(pilot, screen)
            rolls = screen.keyboard.mode is Mode.ROLLING
            if len(screen.history.events) != index:
                continue
            if most == 0:
                return
            most = most and most - 1
            yield screen, chapter, step
            if rolls:
                await (tap(pilot, Spot(Zone.MENU, 0), 2) if touch else pilot.press("enter"))
            else:
                await (tap_move if touch else press_move)(pilot, event)
    await settled(pilot, screen)
    yield screen, chapter, screen.lesson.farewell


async def play(pilot, most=None):
    async for _each in follow(pilot, most):
        pass
