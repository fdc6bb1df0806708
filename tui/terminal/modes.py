"""The sequences that give a terminal to the screen, and give it back."""

# The alternate screen, no cursor, no wrapping, the mouse, and pastes that are marked as such.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
LEAVE = b"\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"

KEEP_TITLE, RESTORE_TITLE = b"\x1b[22;2t", b"\x1b[23;2t"

# Kitty's keyboard protocol, in which Escape needs no pause after it. Each screen has its own.
PLAIN_ESCAPE, USUAL_ESCAPE = b"\x1b[>1u", b"\x1b[<u"

ASK_FOR_WHOLE_FRAMES = b"\x1b[?2026$p"  # whether it can hold a repaint back until it is complete
