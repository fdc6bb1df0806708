from typing import Final, final

LAYERS: Final[tuple[int, int, int, int, int]]
SCALE: Final[int]
CEILING: Final[float]
SIZE: Final[int]

@final
class Network:
    def __new__(cls, data: bytes) -> Network: ...
