from carddoor.terminal.cp437 import GLYPHS, decode, encode

OBEYED = {0x00, *range(0x07, 0x10), 0x11, 0x13, 0x18, 0x1A, 0x1B, 0x7F, 0xFF}


def test_every_byte_decodes_to_one_visible_glyph():
    assert decode(bytes(range(256))) == GLYPHS
    assert len(GLYPHS) == 256
    assert GLYPHS[:255].isprintable()
    assert decode(b"\x01\x1b\x1f\x7f\xdb") == "☺←▼⌂█"


def test_suits_go_both_ways():
    assert encode("♥♦♣♠") == b"\x03\x04\x05\x06"
    assert decode(b"\x03\x04\x05\x06") == "♥♦♣♠"


def test_letters_and_blocks_agree_with_pythons_codec():
    data = bytes([*range(0x20, 0x7F), *range(0x80, 0xFF)])
    assert encode(data.decode("cp437")) == data


def test_control_characters_pass_through():
    assert encode("\x1b[0m\r\n\a\b") == b"\x1b[0m\r\n\a\b"


def test_no_picture_becomes_a_byte_that_a_terminal_obeys():
    data = encode(GLYPHS)
    assert len(data) == 256
    assert not OBEYED & set(data)
    assert encode("←→↑↓") == b"<>^v"


def test_each_missing_character_is_one_question_mark():
    assert encode("a€漢🂡\ud800é") == b"a????\x82"
