"""Lines that take more than one character, or other than one column, to a letter."""

import re

SAMPLES = [
    "नमस्ते, क्षत्रिय किताब",
    "สวัสดี น้ำแข็ง",
    "می\u200cخواهم",
    "cafe\u0301\xa0!",
    "やあ\u3000元気",
    "👩\u200d👩\u200d👧 ❤\ufe0f 🇮🇳 👍🏽",
    "\U0001fae8 \U0001fae9",
]


def drawn(output):
    """What was written, without escape sequences or plain spaces."""
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b[78]| ", "", output)
