"""Users' text and files: reading what they type and save, and writing without loss."""

from .atomic import final_name, free_name, write_atomically, write_lines
from .files import check_format_in, open_text
from .values import MAX_UNITS, Setting, Value, read_count, read_pairs, whole_number
from .wording import counted, sentences, spell, spell_all

__all__ = [
    "MAX_UNITS",
    "Setting",
    "Value",
    "check_format_in",
    "counted",
    "final_name",
    "free_name",
    "open_text",
    "read_count",
    "read_pairs",
    "sentences",
    "spell",
    "spell_all",
    "whole_number",
    "write_atomically",
    "write_lines",
]
