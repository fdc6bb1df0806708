"""The guided first game and the short lessons that follow it."""

from .course import COURSE
from .first_game import FIRST_GAME
from .lesson import Lesson

LESSONS = (FIRST_GAME, *COURSE)
LEARNING = "-learning"  # a class of the screens that list or show them


def lesson_named(name: str) -> Lesson:
    """With no name, the first."""
    return next(lesson for lesson in LESSONS if name in ("", lesson.name))


def lesson_after(lesson: Lesson) -> Lesson | None:
    return next(iter(LESSONS[LESSONS.index(lesson) + 1 :]), None)
