"""Records and positions: writing, reading, replaying and telling them."""

from .positions import position_keys, read_position, typed_position
from .reader import read_records
from .replay import open_record, positions_in, trace_deals
from .scores import Position, assumptions, has_ended, read_standing, spell_score, with_score
from .writer import Record, Recording, RecordLines, new_record, write_deal

__all__ = [
    "Position",
    "Record",
    "RecordLines",
    "Recording",
    "assumptions",
    "has_ended",
    "new_record",
    "open_record",
    "position_keys",
    "positions_in",
    "read_position",
    "read_records",
    "read_standing",
    "spell_score",
    "trace_deals",
    "typed_position",
    "with_score",
    "write_deal",
]
