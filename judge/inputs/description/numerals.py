"""Whole numbers and decimals as text, however long they are."""

from judge.inputs.description.model import Field

#: Python refuses to convert a number of over 4,300 digits in one step.
_DIGITS_AT_ONCE = 4000
_BITS_AT_ONCE = 13_000


def whole_from(digits: str) -> int:
    if len(digits) <= _DIGITS_AT_ONCE:
        return int(digits)
    if digits[0] == "-":
        return -whole_from(digits[1:])
    half = len(digits) // 2
    scale: int = 10**half
    return whole_from(digits[:-half]) * scale + whole_from(digits[-half:])


def digits_of(value: int) -> str:
    if value.bit_length() <= _BITS_AT_ONCE:
        return str(value)
    if value < 0:
        return "-" + digits_of(-value)
    half = value.bit_length() * 3 // 20
    high, low = divmod(value, 10**half)
    return digits_of(high) + digits_of(low).zfill(half)


def token_of(field: Field, value: int | str) -> str:
    """One stored value, as it stands in an input."""
    if isinstance(value, str):
        return value
    if not field.places:
        return digits_of(value)
    digits = digits_of(abs(value)).zfill(field.places + 1)
    text = f"{'-' * (value < 0)}{digits[: -field.places]}.{digits[-field.places :]}"
    return text if field.keeps_zeros else text.rstrip("0").rstrip(".")
