"""Records and positions: writing, reading, replaying and telling them."""

from .positions import Position, assumptions, position_keys, read_position, typed_position
from .reader import read_records
from .writer import Record, Recording, RecordLines, new_record, write_deal

__all__ = [
    "Position",
    "Record",
    "RecordLines",
    "Recording",
    "assumptions",
    "new_record",
    "position_keys",
    "read_position",
    "read_records",
    "typed_position",
    "write_deal",
]
