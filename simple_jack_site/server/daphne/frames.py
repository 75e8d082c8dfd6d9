"""The one kind of frame that we read ourselves. With autobahn reading it, `house` costs 8% more CPU."""


def wire_size(payload_size: int) -> int:
    """Of a frame from a client. Autobahn refuses a length that is not in its shortest form."""
    return payload_size + (6 if payload_size < 126 else 8 if payload_size < 2**16 else 14)


def lone_text(data: bytes) -> str | None:
    """The text, if these bytes are exactly one sound, unfragmented text frame from a client."""
    if len(data) < 6 or data[0] != 0x81:
        return None
    size, start = data[1] - 0x80, 6  # negative if it has no mask
    if size == 126:
        size, start = int.from_bytes(data[2:4]), 8
        if size < 126:
            return None
    elif not 0 <= size < 126:
        return None
    if len(data) != start + size:
        return None
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    try:
        return (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(size).decode()
    except UnicodeDecodeError:
        return None
