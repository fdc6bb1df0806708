"""The page of an analysis that sets luck apart from skill."""

from ... import keymap
from ...i18n import _
from ...present.drawings.scene import people_in
from ...present.drawings.summary import report
from ...present.study import Study
from ...present.text import Line
from ...present.words.coach import percent
from ...widgets.drawing import Scroll
from .reading import Reading

_LOOKS = 0.4  # seconds apart, while the analysis runs


class SummaryPage(Reading):
    DEFAULT_CSS = "SummaryPage #body { max-width: 82; }"

    def __init__(self, study: Study) -> None:
        super().__init__(keymap.SUMMARY.key, Scroll(self.lines))
        self._study, self._progress = study, study.analysis.progress

    def on_mount(self) -> None:
        self.set_interval(_LOOKS, self._look)

    def caption(self) -> str:
        if self._study.is_done:
            return _("Luck and skill")
        return _("Analysing… {done}").format(done=percent(self._progress))

    def lines(self, width: int) -> list[Line]:
        study = self._study
        return report(people_in(study.record), study.summaries(), study.analysis.dice(), width)

    def _look(self) -> None:
        if self._progress != self._study.analysis.progress:
            self._progress = self._study.analysis.progress
            self.show()
