from .errors import InputError as InputError
from .errors import PlayerError as PlayerError
from .games import GAMES as GAMES
from .notation.narration import tell as tell
from .notation.replay import Replay as Replay
from .notation.replay import replay as replay
from .notation.writer import records as records
