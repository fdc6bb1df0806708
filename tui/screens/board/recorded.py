"""What the screens share that show a record, with no table behind it."""

from ....core.record import Record
from ....net.protocol.log import handovers_in
from ...present.drawings.log import Story
from ...present.drawings.scene import Person, people_in
from .base import BoardScreen


class RecordScreen(BoardScreen):
    def __init__(self, record: Record) -> None:
        super().__init__(record.start())
        self.record = record
        self.history.follow(record.events)

    def people(self) -> list[Person]:
        return people_in(self.record)

    def story(self) -> Story:
        return super().story()._replace(handovers=handovers_in(self.record))
