"""Records and positions: writing, reading, replaying and telling them."""

from ..core.position import Position
from .narration import stages, tell_ending, tell_ply, tell_result
from .positions import match_position, position_keys, read_position, typed_position
from .reader import only_record, read_records
from .replay import open_record, read_match, record_fields, replay_deals
from .scores import assumptions, has_ended, read_standing, spell_score, with_score
from .seating import Seating
from .starts import StartLike, read_job, read_spec
from .writer import Record, Recording, RecordLines, cut, move_writer, new_record, write_cards, write_rounds
