import re

LEAKED_VALUE = re.compile(r"\b(nan|inf|None(?! of the))\b")
