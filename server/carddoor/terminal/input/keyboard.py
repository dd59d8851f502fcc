"""Where keys are commands and not text, another layout's key counts as the one in its place."""

import unicodedata

from prompt_toolkit.key_binding import KeyPress

_LETTERS = "qwertyuiopasdfghjklzxcvbnm"
_IN_PLACE = {
    **dict(zip("йцукенгшщзфывапролдячсмить", _LETTERS, strict=True)),
    "і": "s",  # Ukrainian and Belarusian differ from Russian in two places
    "ў": "o",
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", _LETTERS[1:], strict=True)),
}

# AZERTY's digits need Shift. Half of what those keys type without it is on every other keyboard,
# in other places, so that half counts only once the rest has shown which keyboard this is.
_ONLY_AZERTY = {"é": "2", "è": "7", "ç": "9", "à": "0"}
_AZERTY = _ONLY_AZERTY | {"&": "1", '"': "3", "'": "4", "(": "5", "-": "6", "_": "8"}


class Keyboard:
    def __init__(self) -> None:
        self._digits = _ONLY_AZERTY

    def as_command(self, key: KeyPress) -> KeyPress:
        typed = key.key
        if typed in self._digits:
            self._digits = _AZERTY
            return KeyPress(_AZERTY[typed])
        if typed.isascii():
            return key
        narrow = unicodedata.normalize("NFKC", typed)  # an input method's full-width characters
        if len(narrow) == 1 and narrow.isascii() and unicodedata.east_asian_width(typed) == "F":
            return KeyPress(narrow)
        return KeyPress(_IN_PLACE[typed.lower()]) if typed.lower() in _IN_PLACE else key
